"""A file before and after, and the lines in which the two differ."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.text import decoded

MAX_TEXT = 32 * 2**20
_START = 8000  # bytes by which a file is told to be binary


def is_binary(data: bytes) -> bool:
    """A stray NUL does not make it so."""
    if b"\0" not in data[:_START]:
        return False
    start = decoded(data[:_START]).replace("\0", "")
    odd = sum([letter == "\ufffd" or (letter < " " and not letter.isspace()) for letter in start])
    return odd * 20 >= len(start)


def text_of(data: bytes) -> str | None:
    """None for binary data, and for more than MAX_TEXT."""
    return None if len(data) > MAX_TEXT or is_binary(data) else decoded(data).replace("\0", "")


def refuse_unreadable(path: str) -> None:
    """For a file that gave no text: raises, unless it has none to give."""
    if not system.is_file(path):
        return
    try:
        with open(path, "rb") as file:
            start = file.read(_START)
    except OSError as error:
        raise paths.TooLarge(f"{path} cannot be read: {error.strerror}") from None
    if system.size_of(path) > MAX_TEXT and not is_binary(start):
        raise paths.TooLarge(f"{path} is over {MAX_TEXT >> 20} MB, too large to read")


def text_at(path: str) -> str | None:
    """A file that is not there is empty."""
    if not system.is_file(path):
        return None if system.exists(path) else ""
    try:
        return None if system.size_of(path) > MAX_TEXT else text_of(system.read_bytes(path))
    except OSError:
        return None


def _lines(text: str) -> list[str]:
    lines = (text.replace("\r\n", "\n") if "\r" in text else text).split("\n")
    return lines if lines[-1] else lines[:-1]


class Change:
    """`old` and `new` are the part between the lines that both sides start and end with."""

    def __init__(self, path: str, before: str | None, after: str | None) -> None:
        self.path, self.is_known = path, after is not None  # with no text before, all is new
        is_short = after is not None and len(after) <= MAX_TEXT
        old, new = (
            _lines(text or "") if self.is_known and is_short else [] for text in (before, after)
        )
        self.texts, self.after = (before or "", after or ""), after
        start = _shared(old, new)
        end = _shared(old[start:][::-1], new[start:][::-1])
        self.first = start + 1  # the number of the first line of each
        self.old, self.new = old[start : len(old) - end], new[start : len(new) - end]


def _shared(one: list[str], other: list[str]) -> int:
    """How many lines they start with alike. Whole blocks compare much faster than single lines."""
    at, end = 0, min(len(one), len(other))
    for step in (256, 1):
        while at + step <= end and one[at : at + step] == other[at : at + step]:
            at += step
    return at


class Found:
    """A line, in the file as it was (if the line is gone) or as it is."""

    def __init__(self, path: str, number: int, text: str) -> None:
        self.path, self.number, self.text = path, number, text


def surplus(changes: list[Change], gone: bool) -> list[Found]:
    """The lines that are new, or gone. One that was moved or indented is neither."""
    sides = [(c, *((c.old, c.new) if gone else (c.new, c.old))) for c in changes]
    spare: dict[object, int] = {}
    for change, _, other in sides:
        for line, place in _places(change, other):
            spare[line], spare[place] = spare.get(line, 0) + 1, spare.get(place, 0) + 1
    # Of equal lines, first those are paired off that also have the same neighbours.
    unpaired = []
    for change, own, _ in sides:
        for at, (line, place) in enumerate(_places(change, own)):
            if spare.get(place):
                spare[line], spare[place] = spare[line] - 1, spare[place] - 1
            else:
                unpaired.append((line, Found(change.path, change.first + at, own[at])))
    found = []
    for line, one in unpaired:
        if spare.get(line):
            spare[line] -= 1
        else:
            found.append(one)
    return found


def _places(change: Change, lines: list[str]) -> list[tuple[str, object]]:
    bare = [line.strip() for line in lines]
    return [(line, (change.path, line, after)) for line, after in zip(bare, [*bare[1:], ""])]


def distance(change: Change, enough: int) -> int:
    """Lines added plus lines removed, as `git diff` counts. Past `enough`, just some more."""
    in_old, in_new = set(change.old), set(change.new)
    old, new = [x for x in change.old if x in in_new], [x for x in change.new if x in in_old]
    certain = len(change.old) - len(old) + len(change.new) - len(new)
    if certain + abs(len(old) - len(new)) > enough:
        return enough + 1
    furthest = {1: 0}  # Myers' algorithm: how far along `old` each diagonal has got
    for edits in range(enough - certain + 1):
        for diagonal in range(-edits, edits + 1, 2):
            x = max(furthest.get(diagonal + 1, -1), furthest.get(diagonal - 1, -2) + 1)
            while x < len(old) and x - diagonal < len(new) and old[x] == new[x - diagonal]:
                x += 1
            if x >= len(old) and x - diagonal >= len(new):
                return certain + edits
            furthest[diagonal] = x
    return enough + 1
