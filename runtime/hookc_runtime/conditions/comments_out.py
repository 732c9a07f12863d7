"""`comments_out`: such a line was code, and is in a block comment."""

from __future__ import annotations

from hookc_runtime.matching.line_conditions import Picked, lines_condition, matches_a_line
from hookc_runtime.repo.diffs import Found

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def find(patterns: list[TextPattern], picked: Picked) -> list[Found]:
    from hookc_runtime.repo.comments import commented_out

    hidden = [one for change in picked.changes.values() for one in commented_out(change)]
    return [one for one in hidden if matches_a_line(patterns, one.text)]


CONDITION = lines_condition(find)
