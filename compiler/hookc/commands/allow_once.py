import click

from hookc.failure import Failure
from hookc_runtime.verbs import allow_once


@click.command("allow-once")
@click.argument("rule")
@click.option("--reason", required=True, metavar="TEXT", help="Why. It goes into the log.")
@click.option("--call", default="", metavar="ID", help="Which call, if several are waiting.")
def command(rule: str, reason: str, call: str) -> None:
    """Let a call that this rule stopped through, one time."""
    try:
        click.echo(allow_once(rule, reason, call))
    except ValueError as error:
        raise Failure(str(error)) from None
