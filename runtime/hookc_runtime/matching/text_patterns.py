"""Text patterns, compiled to {"glob": ...}, {"regex": ...} or {"contains": ...}.

A regex may list what it `needs`: texts of which one is in every match, and quicker to look for.
"""

from __future__ import annotations

from hookc_runtime.base import jsonio
from hookc_runtime.base.paths import stars_match
from hookc_runtime.base.regex import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def as_text(value: object) -> str:
    return value if isinstance(value, str) else jsonio.dumps(value)


def text_matches(pattern: TextPattern, text: str) -> bool:
    if "glob" in pattern:
        return stars_match(pattern["glob"].split("*"), text)
    if "regex" in pattern:
        if "needs" in pattern and not any(word in text for word in pattern["needs"]):
            return False
        return regex(pattern["regex"]).search(text) is not None
    return pattern["contains"] in text


def any_matches(patterns: list[TextPattern], text: str) -> bool:
    return any(text_matches(pattern, text) for pattern in patterns)
