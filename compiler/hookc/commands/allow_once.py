import click

from hookc.failure import Failure
from hookc_runtime.verbs import allow_once


@click.command("allow-once")
@click.argument("rule")
@click.option("--reason", required=True, metavar="TEXT", help="Why. It goes into the log.")
def command(rule: str, reason: str) -> None:
    """Let the call that this rule last stopped through, one time."""
    try:
        click.echo(allow_once(rule, reason))
    except ValueError as error:
        raise Failure(str(error)) from None
