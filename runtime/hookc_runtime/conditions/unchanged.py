"""`unchanged`: no such file has changed in the span."""

from __future__ import annotations

from hookc_runtime.matching.changes import changes_for
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.matching.trial import CALL, NAMES_PATHS, NEEDS_TURN, Condition, Trial


def holds(patterns: list[str], trial: Trial) -> bool:
    facts, base = trial.facts, trial.keys.get("in", "")
    files = changes_for(trial.keys, facts, "unchanged").files
    return not any(path_matches(patterns, file, facts.project, base, False) for file in files)


CONDITION = Condition(CALL, holds, NAMES_PATHS, NEEDS_TURN, cost=3)
