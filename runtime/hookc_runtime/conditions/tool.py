"""`tool`: the tool's name."""

from __future__ import annotations

from hookc_runtime.matching.text_patterns import any_matches
from hookc_runtime.matching.trial import CALL, Condition, Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def holds(patterns: list[TextPattern], trial: Trial) -> bool:
    return any(any_matches(patterns, name) for name in trial.facts.call.names)


CONDITION = Condition(CALL, holds, cost=0)
