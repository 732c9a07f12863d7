"""Text on its way to a terminal."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"


def printable(text: str) -> str:
    """The text with terminal escapes made harmless."""
    return regex(_CONTROL).sub(lambda found: f"\\x{ord(found[0]):02x}", text)
