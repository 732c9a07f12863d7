"""`has_plan`: the conversation has presented a plan."""

from __future__ import annotations

from hookc_runtime.matching.trial import CALL, NEEDS_CONVERSATION, NEEDS_PLAN, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    from hookc_runtime.records.marks import has_plan

    return wanted == has_plan(trial.facts.call)


CONDITION = Condition(CALL, holds, NEEDS_PLAN, NEEDS_CONVERSATION)
