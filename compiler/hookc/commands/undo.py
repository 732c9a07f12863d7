import click

from hookc.failure import Failure
from hookc_runtime.verbs import list_undo, undo


@click.command("undo")
@click.argument("names", metavar="[ID] [PATH]...", nargs=-1)
@click.option("--turn", is_flag=True, help="Take back a whole turn, by default the latest.")
@click.option("--force", is_flag=True, help="Also replace files that others may have changed.")
@click.option("--diff", is_flag=True, help="Show what it would do, and change nothing.")
@click.option("--list", "as_list", is_flag=True, help="List the calls that can be taken back.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    names: tuple[str, ...], turn: bool, force: bool, diff: bool, as_list: bool, as_json: bool
) -> int:
    """Put back the latest loss, or take back the call or turn with that ID."""
    try:
        if as_list:
            click.echo(list_undo([*names], as_json))
            return 0
        return undo([*names], turn, force, diff, as_json)
    except ValueError as error:
        raise Failure(str(error)) from None
