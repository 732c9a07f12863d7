"""`deletes`: the file is removed or moved away."""

from __future__ import annotations

from hookc_runtime.matching.path_conditions import fits_the_file
from hookc_runtime.matching.trial import (
    FILE,
    NAMES_PATHS,
    NEEDS_A_WRITE,
    PICKS_FILES,
    Condition,
    Trial,
)


def holds(patterns: list[str], trial: Trial) -> bool:
    return bool(trial.file and trial.facts.is_gone(trial.file)) and fits_the_file(patterns, trial)


CONDITION = Condition(
    FILE, holds, PICKS_FILES, NAMES_PATHS, NEEDS_A_WRITE, shows="names trees", cost=0
)
