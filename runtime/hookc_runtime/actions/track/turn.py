"""Marks the start of a turn. On Stop there is nothing to do: the engine ends the turn."""

from __future__ import annotations

from hookc_runtime.actions.step import Step


def act(step: Step) -> None:
    if step.call.event == "UserPromptSubmit":
        step.facts.turn.begin(step.facts.fingerprint if step.options["files"] else None)
