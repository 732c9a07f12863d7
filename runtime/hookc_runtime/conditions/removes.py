"""`removes`: such a line is gone."""

from __future__ import annotations

from hookc_runtime.matching.line_conditions import Picked, lines_condition
from hookc_runtime.repo.diffs import Found

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def find(patterns: list[TextPattern], picked: Picked) -> list[Found]:
    return picked.matching(patterns, gone=True)


CONDITION = lines_condition(find)
