"""`lines_changed`: more lines than that are added and removed."""

from __future__ import annotations

from hookc_runtime.matching.line_conditions import Picked, lines_condition
from hookc_runtime.repo.diffs import Found, distance


def find(most: int, picked: Picked) -> list[Found]:
    for change in picked.changes.values():
        most -= distance(change, most) if most >= 0 else 0
    return [Found(path, 0, "") for path in picked.changes] if most < 0 else []


CONDITION = lines_condition(find)
