from collections import Counter
from pathlib import Path

import click

from hookc.agents.claude_code.transcripts import transcripts_of
from hookc.build.lowering.compile import Stacks
from hookc.build.targets import every_target, likely_project
from hookc.commands.shared import agent_choice
from hookc.failure import Failure
from hookc.insight.logs import Filter, moment, read_files, read_log
from hookc.insight.report import show_stats, stats_page
from hookc.insight.stats import log_stats, transcript_stats
from hookc.language.diagnostics import Problems
from hookc.terminal import count, progress, say, say_json
from hookc_runtime.records.log import timestamp

_LOG = click.Path(exists=True, path_type=Path)


@click.command("stats")
@click.option(
    "--transcripts", is_flag=True, help="Also cover all hooks, from Claude Code's transcripts."
)
@click.argument("more", metavar="", nargs=-1, type=_LOG)
@click.option(
    "--from",
    "logs",
    metavar="FILE...",
    multiple=True,
    type=_LOG,
    help="Read these logs, or folders of them, in place of your own.",
)
@click.option("--by", type=click.Choice(["repo", "rule", "agent"]), help="Show only that table.")
@click.option("--agent", type=agent_choice, help="Only this agent.")
@click.option("--since", metavar="TIME", help="From this long ago (10m, 2h, 7d), or this date.")
@click.option("--all", "everywhere", is_flag=True, help="Every project, not just this one.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Write a page with charts."
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    transcripts: bool,
    more: tuple[Path, ...],
    logs: tuple[Path, ...],
    by: str | None,
    agent: str | None,
    since: str | None,
    everywhere: bool,
    html: Path | None,
    as_json: bool,
) -> None:
    """Show how often each rule fired, and what it cost."""
    root = likely_project(Path.cwd())
    project, start = None if everywhere else root, moment(since)
    loader = Stacks()
    stacks = [loader.of(t, Problems()) for t in every_target(root)]
    rules = {name: rule for stack in stacks for name, rule in stack.definitions.items()}
    names = [
        name for name, rule in rules.items() if not rule.disabled and rule.action_name != "native"
    ]
    if more and not logs:
        raise Failure(f"to read {more[0]}, put --from before it")
    wanted, damaged = Filter(None if logs else project, since=start, agent=agent), Counter[str]()
    records = read_files([*logs, *more], wanted, damaged) if logs else read_log(wanted)
    stats = {"format": 1, **({"by": by} if by else {}), **log_stats(records, [] if logs else names)}
    for name, number in (+damaged).items():
        say(
            (
                f"warning: {name}: skipped {count(number, 'line')} that no log of hookc has",
                "yellow",
            ),
            err=True,
        )
    if transcripts:
        files = [
            file for file in transcripts_of(project) if timestamp(file.stat().st_mtime) >= start
        ]
        extra = [pattern for stack in stacks for pattern in stack.options.redact or []]
        stats["transcripts"] = transcript_stats(progress(files, "Reading transcripts"), extra)
    if html:
        page = stats_page(stats, "all projects" if everywhere or logs else root.name)
        html.write_text(page, "utf-8", "backslashreplace")
        say(f"Wrote {html}.", err=as_json)
    if as_json:
        say_json(stats)
    elif not html:
        show_stats(stats)
