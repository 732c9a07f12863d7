"""`copied_to`: the file is only copied or moved, to such a path."""

from __future__ import annotations

from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.matching.trial import BY_FILE, FILE, NAMES_PATHS, Condition, Trial


def holds(patterns: list[str], trial: Trial) -> bool:
    if trial.command is None or trial.file is None:
        return False
    from hookc_runtime.shell.programs.copies import copies_of

    copies, base = copies_of(trial.file, trial.command), trial.keys.get("in", "")
    fitting = [
        one for one in copies if path_matches(patterns, one, trial.facts.project, base, False)
    ]
    return bool(copies) and len(fitting) == len(copies)


CONDITION = Condition(FILE, holds, NAMES_PATHS, BY_FILE)
