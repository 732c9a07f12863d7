"""`snapshot`: saves the working tree under a private git ref."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base.text import printable
from hookc_runtime.repo import snapshots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Snapshot


def act(step: Step[Snapshot]) -> None:
    checkout = step.facts.project.checkout_of(step.facts.root)
    if checkout is None:
        raise RuntimeError("a snapshot needs a git repository")
    _, large = snapshots.save(checkout, f"{step.name} on {step.call.event}")
    if large:
        names = printable(", ".join(large[:5])) + (", …" if large[5:] else "")
        step.warn_once(f"snapshots leave out files over {snapshots.MAX_FILE >> 20} MB: {names}")
    snapshots.prune(checkout, step.options["keep"])
