"""`fewer`: the files together have fewer such lines."""

from __future__ import annotations

from hookc_runtime.matching.line_conditions import Picked, growth, lines_condition
from hookc_runtime.repo.diffs import Found

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def find(patterns: list[TextPattern], picked: Picked) -> list[Found]:
    changes = [*picked.changes.values()]
    losing = {change.path for change in changes if growth(patterns, [change]) < 0}
    if not losing or growth(patterns, changes) >= 0:
        return []
    found = [one for one in picked.matching(patterns, gone=True) if one.path in losing]
    return found or [Found(change.path, change.first, "") for change in changes if change.old][:1]


CONDITION = lines_condition(find)
