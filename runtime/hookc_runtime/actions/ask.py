"""`ask`: makes the client ask the user."""

from __future__ import annotations

from hookc_runtime.actions.step import Step


def act(step: Step) -> None:
    step.say("ask", step.text("reason") or "A hookc rule asks for confirmation.")
