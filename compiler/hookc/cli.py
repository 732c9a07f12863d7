"""The `hookc` command. Each verb's module is imported when it is used."""

import gc
import importlib
import io
import sys

import click

from hookc import __version__
from hookc.commands.folder_option import folder_option
from hookc.failure import Failure
from hookc.terminal import say

VERBS = (
    "init plan apply check verify explain try list schema remove add import export show log "
    "stats doctor update allow-once transcript undo snapshots cache serve"
).split()


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return VERBS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            from hookc.language.diagnostics import nearest

            ctx.fail(f"there is no verb `{cmd_name}`{nearest(cmd_name, VERBS)}")
        is_reserved = cmd_name in ("import", "list", "try")
        module = cmd_name + "_" if is_reserved else cmd_name.replace("-", "_")
        command: click.Command = importlib.import_module(f"hookc.commands.{module}").command
        return folder_option(command)


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hookc", message="%(prog)s %(version)s")
@folder_option
def hookc() -> None:
    """Hooks as code for coding agents: write hooks.yaml, then `hookc plan` and `hookc apply`."""


def main() -> None:
    gc.set_threshold(50_000)  # what the imports and the compiler make mostly lives to the end
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = hookc(prog_name="hookc", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = 1  # not click's 2, which `plan --detailed-exitcode` uses for "changes"
    except click.Abort:
        status = 130
    except Failure as error:
        say(("error: ", "red"), str(error), err=True)
        status = 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(("error: ", "red"), f"{where}{error.strerror or error}", err=True)
        status = 1
    gc.freeze()  # spares the collections that Python makes as it ends
    sys.exit(status or 0)
