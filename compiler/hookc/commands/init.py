import click

from hookc.adopt.starter import starter
from hookc.build.apply import exclude_personal_files
from hookc.build.emit import schema_file
from hookc.commands.shared import scope_option, target_to_edit
from hookc.failure import Failure
from hookc.terminal import say
from hookc.writing import write_file


@click.command("init")
@scope_option
def command(scope: str | None) -> None:
    """Write a commented hooks.yaml for this project."""
    target = target_to_edit(scope)
    if target.source.exists():
        raise Failure(f"{target.source} exists already. See `hookc plan`")
    if target.scope == "local":
        exclude_personal_files(target.root)
    else:
        write_file(target.folder / "schema.json", schema_file())  # so that editors complete at once
    write_file(target.source, starter(target).encode())
    flag = target.flag
    say(f"Wrote {target.source}. Read it, then run `hookc plan{flag}` and `hookc apply{flag}`.")
    settings = target.root / target.settings
    if settings.is_file() and b'"hooks"' in settings.read_bytes():
        say(f"{target.shown(settings)} has hooks already: `hookc import{flag}` adopts them.")
