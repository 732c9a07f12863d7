"""Text on its way from a file, or to a terminal."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

# Control characters but tab and newline, and those that reorder or break a line.
_HARMFUL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"
_SHOWN_NAMES = 10


def printable(text: str) -> str:
    """The text with terminal escapes made harmless."""
    return regex(_HARMFUL).sub(lambda found: _escaped(ord(found[0])), text)


def printable_line(text: str) -> str:
    """As `printable`, for a name or a command that must not pass for several lines."""
    return printable(text).replace("\n", "\\n")


def _escaped(code: int) -> str:
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def listed(names: list[str]) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - _SHOWN_NAMES
    shown = ", ".join(map(printable_line, names[:_SHOWN_NAMES]))
    return f"{shown} and {more:,} more" if more > 0 else shown


def shell_word(text: str) -> str:
    """As `shlex.quote`, whose imports are slow."""
    is_plain = text and all(letter.isalnum() or letter in "/-_.:@=" for letter in text)
    return text if is_plain else "'" + text.replace("'", "'\\''") + "'"


def decoded(data: bytes) -> str:
    """By its byte order mark, or else as UTF-8."""
    is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    return data.decode("utf-16" if is_wide else "utf-8", "replace").removeprefix("\ufeff")
