"""`allow`: approves without a prompt. hookc_runtime.approval decides whether it may."""

from __future__ import annotations

from hookc_runtime.actions import Step


def act(step: Step) -> None:
    step.say("allow", step.text("reason") or "Approved by a hookc rule.")
