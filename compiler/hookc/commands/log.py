import json
from collections import deque
from datetime import datetime
from itertools import chain
from pathlib import Path

import click

from hookc.build.targets import likely_project
from hookc.commands.shared import agent_choice
from hookc.insight.logs import Filter, moment, read_log
from hookc.language.model import Json
from hookc.terminal import DECISION_COLOURS, count, one_line, say


@click.command("log")
@click.option("--rule", metavar="NAME", help="Only runs where this rule, or this pack, fired.")
@click.option("--agent", type=agent_choice, help="Only this agent.")
@click.option("--event", metavar="EVENT", help="Only this event.")
@click.option(
    "--decision", type=click.Choice([*DECISION_COLOURS, "none"]), help="Only this decision."
)
@click.option(
    "--conversation", "--session", metavar="ID", help="Only this conversation, or its id's start."
)
@click.option("--since", metavar="TIME", help="From this long ago (10m, 2h, 7d), or this date.")
@click.option("--until", metavar="TIME", help="Up to this long ago, or this date.")
@click.option("-n", "--limit", type=click.IntRange(0), help="Only the last so many.")
@click.option("--all", "everywhere", is_flag=True, help="Every project, not just this one.")
@click.option("-f", "--follow", is_flag=True, help="Keep printing new runs.")
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print the runs that the runtime decided, as the log has them.",
)
@click.option(
    "--settled",
    "with_settled",
    is_flag=True,
    help="Also show the counts of runs that the launcher settled.",
)
def command(
    rule: str | None,
    agent: str | None,
    event: str | None,
    decision: str | None,
    conversation: str | None,
    since: str | None,
    until: str | None,
    limit: int | None,
    everywhere: bool,
    follow: bool,
    as_json: bool,
    with_settled: bool,
) -> None:
    """Show what the hooks decided."""
    project = None if everywhere else likely_project(Path.cwd())
    wanted = Filter(
        project, rule, event, decision, conversation, moment(since), moment(until), agent
    )
    held: deque[Json] = deque(maxlen=limit)
    settled = shown = 0
    show = _show_json if as_json else _show
    for record in chain(read_log(wanted, follow), [None]):
        if record and record["kind"] != "run" and not with_settled:
            settled += record["count"]
        elif record:
            held.append(record)
        if record is None or limit is None:
            shown += sum(one.get("count", 1) for one in held)
            for one in held:
                show(one)
            held, limit = deque(), None
    if not as_json:
        more = f" The launcher settled {count(settled, 'more run')} alone." if settled else ""
        say((f"{count(shown, 'run')}.{more}", "dim"), err=True)


def _show_json(record: Json) -> None:
    click.echo(json.dumps(record))


def _named(rule: Json) -> str:
    why = ": ".join(str(rule[key]) for key in ("spared", "reason") if key in rule)
    return str(rule["name"]) + (f" (would {rule.get('would')}; {one_line(why)})" if why else "")


def _show(record: Json) -> None:
    when = datetime.fromisoformat(record["time"].replace("Z", "+00:00")).astimezone()
    if record["kind"] != "run":
        settled = f"{count(record['count'], 'run')} of {record['event']} settled by the launcher"
        return say((f"{when:%Y-%m-%d %H:%M:%S} {settled}", "dim"))
    rules = ", ".join(
        [*map(_named, record["rules"]), *(f"{n} (approved)" for n in record.get("approved", []))]
    )
    decision = record["decision"]
    say(
        (f"{when:%Y-%m-%d %H:%M:%S} {one_line(record['conversation'][:8]):8} ", "dim"),
        (f"{'-' if decision == 'none' else decision:5}", DECISION_COLOURS.get(decision, "")),
        " "
        + one_line(
            " ".join(filter(None, (record["event"], record["tool"], record["subject"]))), 140
        ),
        (f"  [{one_line(rules, 1000)}]" if rules else "", "cyan"),
        (f"  {one_line(str(record['agent']))}, {record['ms']:.0f} ms", "dim"),
    )
    for error in record["errors"]:
        say((f"    error: {one_line(str(error), 300)}", "red"))
