import click

from hookc.review.server import serve


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default the last one used, or a free one."
)
@click.option(
    "--idle",
    type=click.FloatRange(0),
    default=0,
    metavar="SECONDS",
    help="End after this long without a request.",
)
def command(port: int | None, idle: float) -> None:
    """Serve the plan review page on this machine, and print each waiting plan's address."""
    serve(port, idle)
