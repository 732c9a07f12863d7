import click
from attrs import evolve

from hookc.adopt.starter import agents_in, starter
from hookc.agents.claude_code.transcripts import transcripts_of
from hookc.agents.known import PROFILES
from hookc.build.plan.apply import exclude_personal_files
from hookc.build.plan.emit import schema_file
from hookc.build.targets import Target
from hookc.commands.shared import compile_all, scope_option, target_to_edit
from hookc.failure import Failure
from hookc.insight.replay import replay_calls
from hookc.terminal import count, one_line, say
from hookc.writing import write_file


@click.command("init")
@scope_option
def command(scope: str | None) -> None:
    """Write a commented hooks.yaml for this project."""
    target = target_to_edit(scope)
    target = evolve(target, agents=agents_in(target))
    if target.source.exists():
        raise Failure(f"{target.source} exists already. See `hookc plan`")
    if target.scope == "local":
        exclude_personal_files(target.root)
    else:
        write_file(target.folder / "schema.json", schema_file())  # so that editors complete at once
    write_file(target.source, starter(target).encode())
    flag = target.flag
    say(f"Wrote {target.source}. Read it, then run `hookc plan{flag}` and `hookc apply{flag}`.")
    for settings in (path for name in target.agents for path in target.hook_files(PROFILES[name])):
        if b'"hooks"' in settings.read_bytes():
            say(f"{target.shown(settings)} has hooks already: `hookc import{flag}` adopts them.")
    if target.scope == "project" and transcripts_of(target.root):
        _show_interruptions(target)


def _show_interruptions(target: Target) -> None:
    replay = replay_calls(compile_all([target]))
    stops = [row for row in replay["rules"] if row["after"] in ("ask", "deny")]
    stopped = sum(replay["now"].get(decision, 0) for decision in ("ask", "deny"))
    calls = count(replay["calls"], "past call")
    say(f"\nOf {calls} here, these rules would have interrupted {stopped:,}.")
    for row in stops:
        say(
            (f"  {row['rule']}: {row['calls']:,}", "bold"),
            f", such as {one_line(row['samples'][0])}",
        )
        say(f"    To switch it off, add under `rules`:  {row['rule']}: {{disabled: true}}")
