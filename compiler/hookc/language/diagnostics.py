"""Problems in a user's file, each with its place."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import field, frozen


@frozen
class Pack:
    name: str  # its rules are called name/rule
    origin: str = "built in"
    root: Path | None = None  # of the copy of one from git, which it may not reach out of


@frozen
class Source:
    shown: str  # as named in messages
    path: Path
    base: str = ""  # the folder that its path patterns are relative to, from the project's root
    pack: Pack | None = None
    lines: tuple[str, ...] = field(default=(), eq=False, repr=False)


@frozen
class Position:
    source: Source
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.source.shown}:{self.line}:{self.column}"


@frozen
class Problem:
    at: Position
    message: str
    code: str
    is_error: bool = True

    @property
    def headline(self) -> str:
        return f"{self.at}: {'' if self.is_error else 'warning: '}{self.message} [{self.code}]"

    @property
    def excerpt(self) -> list[str]:
        """The source line, and a caret under the place."""
        lines, number = self.at.source.lines, self.at.line
        if number > len(lines):
            return []
        start = max(self.at.column - 80, 0)
        text = lines[number - 1].replace("\t", " ")[start : start + 160]
        margin = " " * len(str(number))
        return [f"  {number} | {text}", f"  {margin} | {' ' * (self.at.column - 1 - start)}^"]


class Invalid(Exception):
    """Raised where one value cannot be read. `Problems.collecting` turns it into a Problem."""

    def __init__(self, at: Position, message: str, code: str) -> None:
        self.problem = Problem(at, message, code)


class Problems:
    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self.errors = 0  # repeats included

    def error(self, at: Position, message: str, code: str) -> None:
        self.add(Problem(at, message, code))

    def warn(self, at: Position, message: str, code: str) -> None:
        self.add(Problem(at, message, code, is_error=False))

    def add(self, problem: Problem) -> None:
        self._found[problem] = None
        self.errors += problem.is_error

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except Invalid as invalid:
            self.add(invalid.problem)

    @property
    def warnings(self) -> int:
        return sum(not problem.is_error for problem in self._found)

    def sorted(self) -> list[Problem]:
        return sorted(self._found, key=lambda p: (p.at.source.shown, p.at.line, p.at.column))


# Words that people bring from other tools.
_MEANT = {
    "matcher": "match", "when": "match", "if": "match", "on": "event", "block": "deny",
    "hooks": "rules", "message": "reason", "suggestion": "suggest", "path": "writes",
    "file": "writes", "files": "writes", "enabled": "disabled", "packs": "use",
}  # fmt: skip


def nearest(word: str, choices: Iterable[str]) -> str:
    """A sentence, with its leading full stop, that names the nearest choice or lists a few."""
    by_case = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower()[:100], by_case, 1, 0.6)
    close = [_MEANT[word]] if _MEANT.get(word) in by_case else close
    if close:
        return f". Did you mean `{by_case[close[0]]}`?"
    return f". Expected one of: {', '.join(by_case.values())}" if 0 < len(by_case) <= 24 else ""
