"""`deny`: blocks, and says why and what to do instead."""

from __future__ import annotations

from hookc_runtime.actions import Step


def act(step: Step) -> None:
    reason = step.text("reason") or "Blocked by a hookc rule."
    step.say("deny", f"{reason.strip()} {step.text('suggest')}".strip())
