"""Notes that the conversation has a plan, for `has_plan`."""

from __future__ import annotations

from hookc_runtime import state
from hookc_runtime.actions import Step


def act(step: Step) -> None:
    state.claim(state.session(step.call.session) + "/plan")
