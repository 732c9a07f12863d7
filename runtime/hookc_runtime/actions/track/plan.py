"""Notes that the conversation has a plan, for `has_plan`, or has ended, for plan review."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.records import marks


def act(step: Step) -> None:
    (marks.note_end if step.call.event == "SessionEnd" else marks.note_plan)(step.call)
