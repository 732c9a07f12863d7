"""`prints_unmasked`: the command prints a secret where no hook can replace it."""

from __future__ import annotations

from hookc_runtime.matching.trial import COMMAND, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    from hookc_runtime.matching.printing import prints_unmasked

    return wanted == (trial.command is not None and prints_unmasked(trial.command, trial.facts))


CONDITION = Condition(COMMAND, holds, cost=2)
