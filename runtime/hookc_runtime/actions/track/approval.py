"""Notes for the log that a call which was asked about has run."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.records import marks


def act(step: Step) -> None:
    step.answer.approved += marks.approved_rules(step.call)
