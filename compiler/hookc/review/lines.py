"""The difference between two plans, and where the lines of one are in the other."""

import difflib
import re
from functools import lru_cache

from hookc.language.model import Json
from hookc.review.styling import made_visible

_BULLET = re.compile(r"^\s*(?:\d+[.)]|[-*+])\s")


def diff_lines(old: str, new: str) -> list[Json]:
    before, after = (made_visible(text).split("\n") for text in (old, new))
    found: list[Json] = []
    for kind, a, b, c, d in difflib.SequenceMatcher(None, before, after).get_opcodes():
        found += [{"kind": "removed", "text": text} for text in before[a:b] if kind != "equal"]
        found += [{"kind": "same" if kind == "equal" else "added", "text": t} for t in after[c:d]]
    return found


@lru_cache(maxsize=2)
def _moved(old: str, new: str) -> dict[int, int]:
    """The new number of each old line that is all still there: renumbered, moved or lengthened.

    A line that is merely like it is another line.
    """
    before, after = ([_BULLET.sub("", line).strip() for line in t.split("\n")] for t in (old, new))
    changes = difflib.SequenceMatcher(None, before, after).get_opcodes()
    found = {a + n: c + n for kind, a, b, c, _ in changes if kind == "equal" for n in range(b - a)}
    kept, known = set(found.values()), set(before)
    unclaimed = {after[at]: at for at in range(len(after)) if at not in kept}
    for _, a, b, c, d in (change for change in changes if change[0] != "equal"):
        fresh = [at for at in range(c, d)[:200] if after[at] not in known]
        for line in range(a, b):
            longer = [at for at in fresh if _has_all_words(after[at], before[line])]
            if before[line] in unclaimed:
                found[line] = unclaimed[before[line]]
            elif len(longer) == 1:
                found[line] = longer[0]
    return {line + 1: at + 1 for line, at in found.items() if before[line]}


def _has_all_words(line: str, shorter: str) -> bool:
    words = iter(re.findall(r"\w+", line))
    return all(word in words for word in re.findall(r"\w+", shorter) or [None])


def moved_span(old: str, new: str, first: int, last: int) -> tuple[int, int] | None:
    if old == new:
        return first, last
    kept = [number for line, number in _moved(old, new).items() if first <= line <= last]
    return (min(kept), max(kept)) if kept else None


def merged(base: str, own: str, other: str) -> str:
    """Both edits of the base. Where they overlap, both versions stand between marks."""
    lines = base.split("\n")
    edits = sorted(
        (*edit, side) for side, text in enumerate((own, other)) for edit in _edits(lines, text)
    )
    groups: list[list[tuple[int, int, list[str], int]]] = []
    for edit in edits:
        if groups and (edit[0] < max(one[1] for one in groups[-1]) or edit[0] == groups[-1][-1][0]):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    for group in reversed(groups):
        start, end = group[0][0], max(one[1] for one in group)
        versions = [lines[start:end], lines[start:end]]
        for first, last, new, side in reversed(group):
            versions[side][first - start : last - start] = new
        if len({side for *_, side in group}) == 1 or versions[0] == versions[1]:
            lines[start:end] = versions[group[0][3]]
        else:
            marked = ["<<<<<<< this tab", *versions[0], "=======", *versions[1], ">>>>>>> saved"]
            lines[start:end] = marked
    return "\n".join(lines)


def _edits(lines: list[str], text: str) -> list[tuple[int, int, list[str]]]:
    new = text.split("\n")
    changes = difflib.SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
    return [(a, b, new[c:d]) for kind, a, b, c, d in changes if kind != "equal"]
