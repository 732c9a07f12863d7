"""`allow`: approves without a prompt. matching/approval.py decides whether it may."""

from __future__ import annotations

from hookc_runtime.actions.step import Step


def act(step: Step) -> None:
    step.say("allow", step.text("reason") or "Approved by a hookc rule.")
