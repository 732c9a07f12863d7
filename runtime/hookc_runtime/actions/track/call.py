"""Notes that this turn has made a tool call, and so may have changed files."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.records.calls import note_call


def act(step: Step) -> None:
    note_call(step.call.session)
