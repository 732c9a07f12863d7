"""`writes_mask`: the call writes a mask where a secret's value belongs."""

from __future__ import annotations

from hookc_runtime.matching.trial import CALL, NEEDS_A_WRITE, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    from hookc_runtime.matching.secrets import writes_a_mask

    return wanted == writes_a_mask(trial.facts)


CONDITION = Condition(CALL, holds, NEEDS_A_WRITE, cost=2)
