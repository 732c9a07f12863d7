"""`no_more`: the file has no more such lines than it had."""

from __future__ import annotations

from hookc_runtime.matching.line_conditions import Picked, growth, lines_condition
from hookc_runtime.repo.diffs import Found

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def find(patterns: list[TextPattern], picked: Picked) -> list[Found]:
    steady = [one.path for one in picked.changes.values() if growth(patterns, [one]) <= 0]
    return [Found(path, 0, "") for path in steady]


CONDITION = lines_condition(find)
