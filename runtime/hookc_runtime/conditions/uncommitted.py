"""`uncommitted`: the path is anything but one file that is just as committed."""

from __future__ import annotations

from hookc_runtime.matching.trial import BY_FILE, FILE, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    from hookc_runtime.repo.project import is_as_committed

    return wanted != bool(trial.file and is_as_committed(trial.file.path))


CONDITION = Condition(FILE, holds, BY_FILE, cost=2)
