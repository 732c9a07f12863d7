"""Notes that this turn has made a tool call, and so may have changed files."""

from __future__ import annotations

from hookc_runtime import turn
from hookc_runtime.actions import Step


def act(step: Step) -> None:
    turn.note_call(step.call)
