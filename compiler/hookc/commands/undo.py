import click

from hookc.failure import Failure
from hookc_runtime.verbs import list_undo, undo


@click.command("undo")
@click.argument("names", metavar="[ID] [PATH]...", nargs=-1)
@click.option("--turn", is_flag=True, help="Take back all that the latest turn changed.")
@click.option("--force", is_flag=True, help="With --turn: also files that have changed since.")
@click.option("--diff", is_flag=True, help="Show what it would do, and change nothing.")
@click.option("--list", "as_list", is_flag=True, help="List the turns, their calls and files.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    names: tuple[str, ...], turn: bool, force: bool, diff: bool, as_list: bool, as_json: bool
) -> None:
    """Put back the latest loss: what a call deleted or replaced."""
    try:
        if as_list:
            click.echo(list_undo([*names], as_json))
        else:
            click.echo(undo([*names], turn, force, diff, as_json))
    except ValueError as error:
        raise Failure(str(error)) from None
