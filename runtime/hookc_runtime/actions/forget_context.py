"""After compaction the model has lost what it was told, so `context` may tell it again."""

from __future__ import annotations

from hookc_runtime import state
from hookc_runtime.actions import Step
from hookc_runtime.actions.context import sent_prefix


def act(step: Step) -> None:
    state.forget(sent_prefix(step.call))
