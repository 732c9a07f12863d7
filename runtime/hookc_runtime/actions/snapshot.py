"""`snapshot`: saves the working tree under a private git ref."""

from __future__ import annotations

from hookc_runtime import snapshots
from hookc_runtime.actions import Step
from hookc_runtime.placeholders import printable


def act(step: Step) -> None:
    checkout = step.call.project.checkout_of(step.call.root)
    if checkout is None:
        raise RuntimeError("a snapshot needs a git repository")
    _, large = snapshots.save(checkout, f"{step.name} on {step.call.event}")
    if large:
        names = printable(", ".join(large[:5])) + (", …" if large[5:] else "")
        step.warn_once(f"snapshots leave out files over {snapshots.MAX_FILE >> 20} MB: {names}")
    snapshots.prune(checkout, step.options["keep"])
