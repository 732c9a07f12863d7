"""`warn`: tells the user."""

from __future__ import annotations

from hookc_runtime.actions.step import Step


def act(step: Step) -> None:
    step.say("warn", step.text("text"))
