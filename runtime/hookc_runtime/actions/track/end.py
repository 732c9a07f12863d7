"""Notes that the conversation has ended."""

from __future__ import annotations

from hookc_runtime.actions.step import Step


def act(step: Step) -> None:
    step.facts.turn.note_end()
