"""`env`: environment variables."""

from __future__ import annotations

from hookc_runtime.matching.text_patterns import any_matches
from hookc_runtime.matching.trial import CALL, Condition, Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def holds(variables: dict[str, list[TextPattern]], trial: Trial) -> bool:
    values = [(trial.facts.env(name), patterns) for name, patterns in variables.items()]
    return all(value is not None and any_matches(patterns, value) for value, patterns in values)


CONDITION = Condition(CALL, holds)
