"""Printing. Users' text stays text: its terminal escapes are shown, never obeyed."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from hookc_runtime.base.text import printable, printable_line

T = TypeVar("T")
Piece = str | tuple[str, str]  # text, or text and its colour
DECISION_COLOURS = {"deny": "red", "ask": "yellow", "allow": "green"}


def _styled(piece: Piece) -> str:
    if isinstance(piece, str):
        return printable(piece)
    text, style = printable(piece[0]), piece[1]
    if os.environ.get("NO_COLOR") or not style:
        return text
    colour = None if style in ("bold", "dim") else style
    return click.style(text, fg=colour, bold=style == "bold" or None, dim=style == "dim" or None)


def say(*pieces: Piece, err: bool = False) -> None:
    click.echo("".join(map(_styled, pieces)), err=err)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def say_diff(lines: Iterable[str]) -> None:
    for line in lines:
        say((line, {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], "")))


def listing(lines: list[str], most: int) -> str:
    """The first so many, each on a new and indented line."""
    more = [f"and {len(lines) - most} more"] if len(lines) > most else []
    return "".join(f"\n  {line}" for line in lines[:most] + more)


def one_line(text: str, width: int = 100) -> str:
    text = printable_line(text).replace("\t", " ")
    return text if len(text) <= width else text[: width - 1] + "…"


def count(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    listed = list(rows)
    grid = Table(
        box=None, pad_edge=False, header_style="" if os.environ.get("NO_COLOR") else "bold"
    )
    for index, heading in enumerate(headings):
        numeric = any(isinstance(row[index], int | float) for row in listed)
        grid.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    for row in listed:
        cells = [f"{cell:,}" if isinstance(cell, int | float) else str(cell) for cell in row]
        grid.add_row(*(Text(printable(one_line(cell, 160))) for cell in cells))
    console = Console(width=None if sys.stdout.isatty() else 1000)
    with console.capture() as capture:
        console.print(grid)
    click.echo("\n".join(line.rstrip() for line in capture.get().splitlines()))


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Shows a bar while the items are used, if there is a terminal to show it on."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(items, label, console=Console(stderr=True), transient=True)
