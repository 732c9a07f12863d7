"""Notes that this turn has made a tool call, and so may have changed files."""

from __future__ import annotations

from hookc_runtime.actions.step import Step


def act(step: Step) -> None:
    step.facts.turn.note_call()
