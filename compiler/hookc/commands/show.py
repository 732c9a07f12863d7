import click

from hookc.failure import Failure
from hookc_runtime.show.command import FORMATS
from hookc_runtime.verbs import show


@click.command("show")
@click.argument("name", metavar="[ID]", default="")
@click.option("--diff", is_flag=True, help="Add the changes, as a unified diff.")
@click.option("--list", "as_list", is_flag=True, help="List the turns, with their ids.")
@click.option("--since", default="", metavar="TIME", help="All the turns since 2h or a date.")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
def command(name: str, diff: bool, as_list: bool, since: str, form: str, as_json: bool) -> None:
    """Tell what a turn did, by default the latest."""
    try:
        show("hookc", name, since, "json" if as_json else form, diff, as_list)
    except ValueError as error:
        raise Failure(str(error)) from None
