"""`command`: a simple command of the line."""

from __future__ import annotations

from hookc_runtime.matching.trial import COMMAND, Condition, Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import CommandPattern


def holds(patterns: list[CommandPattern], trial: Trial) -> bool:
    if trial.command is None:
        return False
    from hookc_runtime.matching.command_patterns import matching_form

    return matching_form(patterns, trial.command, trial.side) is not None


CONDITION = Condition(COMMAND, holds, shows="words", cost=0)
