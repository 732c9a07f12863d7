"""Marks the start of a turn. On Stop there is nothing to do: the engine ends the turn."""

from __future__ import annotations

from hookc_runtime import turn
from hookc_runtime.actions import Step


def act(step: Step) -> None:
    if step.call.event == "UserPromptSubmit":
        turn.begin(step.call, step.options["files"])
