"""`succeeds`: a command as a condition."""

from __future__ import annotations

import time

from hookc_runtime.matching.placeholders import Values
from hookc_runtime.matching.sides import APPROVES, STOPS
from hookc_runtime.matching.trial import (
    ABOUT_SURROUNDINGS,
    BY_FILE,
    FILLS_PLACEHOLDERS,
    LAST,
    RUNS,
    Condition,
    Trial,
)
from hookc_runtime.model.hit import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import Succeeds


def holds(given: Succeeds, trial: Trial) -> bool:
    """Raises if that cannot be told. `timeout` is for all its runs in one call together."""
    facts, hit = trial.facts, trial.hit or Hit(trial.rule, trial.command, trial.file)
    whole = facts.whole
    if whole.is_dry:
        whole.unrun.append(hit.rule["name"])
        return trial.side in (STOPS, APPROVES)
    from hookc_runtime.base import process

    folder = facts.folder_for(hit)
    invocations = Values(hit, facts, folder).invocations(given["command"])
    for invocation in invocations:
        run = ("succeeds", folder, invocation.shown)
        if run not in whole.found:
            deadline = whole.found.setdefault(id(given), time.monotonic() + given["timeout"])
            whole.found[run] = invocation.run(folder, facts.call, deadline - time.monotonic())
            whole.found[run].seconds = given["timeout"]
        result = whole.found[run]
        if result.status is None or result.status < 0 or result.status in process.CANNOT_START:
            raise RuntimeError(result.failure(invocation.shown))
        if result.status:
            return False
    return bool(invocations)


CONDITION = Condition(LAST, holds, RUNS, BY_FILE, FILLS_PLACEHOLDERS, ABOUT_SURROUNDINGS)
