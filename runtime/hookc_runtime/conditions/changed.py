"""`changed`: the conversation has changed the file in the span."""

from __future__ import annotations

from hookc_runtime.matching.changes import changes_for
from hookc_runtime.matching.path_conditions import fits_the_file
from hookc_runtime.matching.trial import (
    FILE,
    NAMES_PATHS,
    NEEDS_TURN,
    PICKS_FILES,
    Condition,
    Trial,
)


def holds(patterns: list[str], trial: Trial) -> bool:
    is_changed = trial.file and trial.file.path in changes_for(trial.keys, trial.facts).paths
    return bool(is_changed) and fits_the_file(patterns, trial)


CONDITION = Condition(FILE, holds, PICKS_FILES, NAMES_PATHS, NEEDS_TURN)
