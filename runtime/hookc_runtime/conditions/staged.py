"""`staged`: the line's commit would hold the file."""

from __future__ import annotations

from hookc_runtime.matching.sides import STOPS, WITHHOLDS
from hookc_runtime.matching.trial import COMMAND, NAMES_PATHS, NEEDS_A_WRITE, Condition, Trial
from hookc_runtime.shell.line import File


def holds(patterns: list[str], trial: Trial) -> bool:
    return bool(files(trial))


def files(trial: Trial) -> list[File]:
    from hookc_runtime.matching.commits import staged_among

    may_be = trial.side in (STOPS, WITHHOLDS)
    return staged_among(trial.keys, trial.command, trial.facts, may_be) if trial.command else []


CONDITION = Condition(COMMAND, holds, NAMES_PATHS, NEEDS_A_WRITE, files=files, cost=3)
