import click

from hookc.failure import Failure
from hookc_runtime.verbs import undo


@click.command("undo")
@click.argument("names", metavar="[ID] [PATH]...", nargs=-1)
@click.option("--list", "as_list", is_flag=True, help="List the saves, the newest first.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(names: tuple[str, ...], as_list: bool, as_json: bool) -> None:
    """Put back what the latest call deleted or overwrote."""
    try:
        click.echo(undo(list(names), as_list, as_json))
    except ValueError as error:
        raise Failure(str(error)) from None
