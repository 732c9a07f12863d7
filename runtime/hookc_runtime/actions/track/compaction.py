"""After compaction the model has lost what it was told, so `context` may tell it again."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.records import marks


def act(step: Step) -> None:
    marks.forget_context(step.call, step.rules.id)
