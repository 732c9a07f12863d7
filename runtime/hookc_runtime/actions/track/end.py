"""Notes that the conversation has ended."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.records.calls import note_end


def act(step: Step) -> None:
    note_end(step.call.session)
