"""`snapshot`: saves the working tree under a private git ref."""

from __future__ import annotations

from hookc_runtime import snapshots
from hookc_runtime.actions import Step


def act(step: Step) -> None:
    checkout = step.call.project.checkout_of(step.call.root)
    if checkout is None:
        raise RuntimeError("a snapshot needs a git repository")
    snapshots.save(checkout, f"{step.name} on {step.call.event}")
    snapshots.prune(checkout, step.options["keep"])
