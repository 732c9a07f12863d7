"""`lowers`: the number in such a setting is smaller, or the setting is gone."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.matching.line_conditions import Picked, lines_condition, matches_a_line
from hookc_runtime.repo.diffs import Found

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


_NUMBER = r"\d+(?:\.\d+)?"


def find(patterns: list[TextPattern], picked: Picked) -> list[Found]:
    gone = picked.matching(patterns, gone=True)
    return _lowered(patterns, gone, picked.matching(patterns, gone=False)) if gone else []


def _lowered(patterns: list[TextPattern], gone: list[Found], new: list[Found]) -> list[Found]:
    """Each setting that is gone needs a new one of its name, with a number at least as large."""

    def settings(lines: list[Found]) -> list[tuple[float, str, Found]]:
        pieces = [
            (piece[0], found)
            for found in lines
            for pattern in patterns
            if matches_a_line([pattern], found.text)
            for piece in regex(pattern.get("regex", ".+")).finditer(found.text)
        ]
        numbered = [(regex(_NUMBER).findall(text), text, found) for text, found in pieces]
        named = [(float(n[-1]), regex("[^A-Za-z]").sub("", t), f) for n, t, f in numbered if n]
        return sorted(named, key=lambda setting: -setting[0])

    heirs: dict[str, list[tuple[float, Found]]] = {}
    for number, name, found in reversed(settings(new)):
        heirs.setdefault(name, []).append((number, found))
    lowered = []
    for number, name, found in settings(gone):
        heir = heirs[name].pop() if heirs.get(name) else None
        lowered += [] if heir and heir[0] >= number else [heir[1] if heir else found]
    return lowered


CONDITION = lines_condition(find)
