"""`-C DIR`, which every verb takes."""

import os

import click


def _enter(context: click.Context, parameter: click.Parameter, folder: str | None) -> None:
    if folder:
        os.chdir(folder)


folder_option = click.option(
    "-C",
    "folder",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    is_eager=True,
    expose_value=False,
    callback=_enter,
    help="Run as if started in DIR.",
)
