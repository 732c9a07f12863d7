"""The two ways to print a page: for a terminal, and as Markdown. Others' text stays text."""

from __future__ import annotations

import re

from hookc_runtime.base.text import printable, printable_line

_LONGEST = 160
_COLOURS = {"diff": 1, "+++": 1, "---": 1, "@@": 36, "+": 32, "-": 31}


class Plain:
    def __init__(self, has_colour: bool = False) -> None:
        self._has_colour = has_colour

    def _painted(self, text: str, code: int) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._has_colour and code else text

    def name(self, text: str) -> str:
        """Something that a person or an agent wrote, inside a line."""
        return printable_line(text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…")

    def command(self, text: str) -> str:
        return printable_line(text)

    def title(self, text: str, is_alarming: bool = False) -> list[str]:
        return ["", self._painted(text, 31 if is_alarming else 1)]

    def item(self, text: str, details: list[str] | None = None) -> list[str]:
        return ["  " + text, *["    " + one for one in details or ()]]

    def quote(self, text: str) -> list[str]:
        return ["> " + line for line in printable(text).split("\n")]

    def diff(self, lines: list[str]) -> list[str]:
        return ["", *[self._painted(line, _colour_of(line)) for line in lines]]


def _colour_of(line: str) -> int:
    return next((code for start, code in _COLOURS.items() if line.startswith(start)), 0)


class Markdown(Plain):
    def name(self, text: str) -> str:
        return self.command(super().name(text))

    def command(self, text: str) -> str:
        fence, space = _fence(text, 1), " " * ("`" in text or text != text.strip())
        return fence + space + (printable_line(text) or " ") + space + fence

    def title(self, text: str, is_alarming: bool = False) -> list[str]:
        return ["", "### " + text, ""]

    def item(self, text: str, details: list[str] | None = None) -> list[str]:
        return ["- " + text, *["  - " + one for one in details or ()]]

    def quote(self, text: str) -> list[str]:
        return _block("text", printable(text).split("\n"))

    def diff(self, lines: list[str]) -> list[str]:
        return _block("diff", [line.removesuffix("\r") for line in lines])


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *[len(run) + 1 for run in re.findall("`+", text)]])


def _block(language: str, lines: list[str]) -> list[str]:
    fence = _fence("\n".join(lines), 3)
    return ["", fence + language, *lines, fence]
