"""`content`: the text that a file tool writes."""

from __future__ import annotations

from hookc_runtime.matching.text_patterns import any_matches, as_text
from hookc_runtime.matching.trial import CALL, Condition, Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def holds(patterns: list[TextPattern], trial: Trial) -> bool:
    texts = [text for use in trial.facts.call.files for text in use.texts]
    return any(any_matches(patterns, as_text(text)) for text in texts)


CONDITION = Condition(CALL, holds, shows="text")
