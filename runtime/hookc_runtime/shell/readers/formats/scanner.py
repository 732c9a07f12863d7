"""What the readers of TOML and YAML share. Every scalar is read as text that knows its line."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

MAX_DEPTH = 100
_ESCAPES = dict(zip("0abtnvfre", "\0\a\b\t\n\v\f\r\x1b"))


class Text(str):
    line = 1


class Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self._counted_to, self._line = 0, 1

    def peek(self, pattern: str) -> Match[str] | None:
        return regex(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> Match[str] | None:
        found = self.peek(pattern)
        if found:
            self.at = found.end()
        return found

    def need(self, pattern: str, what: str) -> Match[str]:
        found = self.take(pattern)
        if found is None:
            raise self.error(f"expected {what}")
        return found

    def line_at(self, place: int) -> int:
        """Places must be asked for in their order."""
        self._line += self.text.count("\n", self._counted_to, place)
        self._counted_to = max(place, self._counted_to)
        return self._line

    def located(self, value: str, place: int) -> Text:
        text = Text(value)
        text.line = self.line_at(place)
        return text

    def error(self, cause: str) -> ValueError:
        return ValueError(f"line {self.line_at(self.at)}: {cause}")

    def check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self.error(f"it is nested more than {MAX_DEPTH} deep")


def unescaped(text: str) -> str:
    """A backslash at the end of a line joins it to the next."""

    def meaning(found: Match[str]) -> str:
        rest = found[1]
        if len(rest) > 1 and rest[0] in "xuU":
            return chr(min(int(rest[1:], 16), 0x10FFFF))
        return "" if "\n" in rest else _ESCAPES.get(rest, rest)

    escape = r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*\n\s*|.)"
    return regex(escape).sub(meaning, text)
