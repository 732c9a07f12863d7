"""`fields`: all the payload fields that a mapping names."""

from __future__ import annotations

from hookc_runtime.matching.facts import values_at
from hookc_runtime.matching.text_patterns import any_matches, as_text
from hookc_runtime.matching.trial import CALL, NEEDS_CONVERSATION, Condition, Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def holds(fields: dict[str, list[TextPattern]], trial: Trial) -> bool:
    return all(
        any(any_matches(patterns, as_text(v)) for v in values_at(trial.facts.call.payload, name))
        for name, patterns in fields.items()
    )


CONDITION = Condition(CALL, holds, NEEDS_CONVERSATION, shows="text")
