"""The `matcher` of a settings entry."""

import re

EXACT_LIST = re.compile(r"[A-Za-z0-9_\-, |]+")
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_-]+")


def matcher_for(globs: list[str] | None) -> str | None:
    """A matcher that lets at least these names through. None lets everything through."""
    if not globs or "*" in globs:
        return None
    names = sorted(set(globs))
    if all(_PLAIN_NAME.fullmatch(name.removesuffix("*")) for name in names):
        return "|".join(names).replace("*", ".*")  # Cursor translates each name between the bars
    escaped = (re.sub(r"[.+?^${}()|\[\]\\]", r"\\\g<0>", name).replace("*", ".*") for name in names)
    return f"^({'|'.join(escaped)})$"


def names_in(matcher: str) -> list[str] | None:
    """The names in a matcher that is a list of exact names. None for a regular expression."""
    if not EXACT_LIST.fullmatch(matcher):
        return None
    return [name.strip() for name in re.split(r"[|,]", matcher) if name.strip()]


def python_spelling(expression: str) -> str:
    """Of a JavaScript expression, whose named groups are written differently."""
    return re.sub(r"\(\?<(?=\w)", "(?P<", expression)
