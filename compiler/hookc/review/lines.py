"""The difference between two plans, and where the lines of one are in the other."""

import difflib
from functools import lru_cache

from hookc.language.model import Json


def diff_lines(old: str, new: str) -> list[Json]:
    before, after, found = old.split("\n"), new.split("\n"), []
    for kind, a, b, c, d in difflib.SequenceMatcher(None, before, after).get_opcodes():
        found += [{"kind": "removed", "text": text} for text in before[a:b] if kind != "equal"]
        found += [{"kind": "same" if kind == "equal" else "added", "text": t} for t in after[c:d]]
    return found


@lru_cache(maxsize=2)
def _moved(old: str, new: str) -> dict[int, int]:
    """For each old line that is still there, perhaps reworded, its new number."""
    before, after, found = old.split("\n"), new.split("\n"), {}
    for kind, a, b, c, d in difflib.SequenceMatcher(None, before, after).get_opcodes():
        for line in range(a, b):
            close = (
                []
                if kind == "equal"
                else difflib.get_close_matches(before[line], after[c:d][:200], 1, 0.7)
            )
            if kind == "equal" or close:
                found[line + 1] = (after.index(close[0], c) if close else c + line - a) + 1
    return found


def moved_span(old: str, new: str, first: int, last: int) -> tuple[int, int] | None:
    kept = [number for line, number in _moved(old, new).items() if first <= line <= last]
    return (min(kept), max(kept)) if kept else None
