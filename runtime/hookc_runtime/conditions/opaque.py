"""`opaque`: the line runs something that cannot be read ahead."""

from __future__ import annotations

from hookc_runtime.matching.trial import COMMAND, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    line = trial.facts.line
    return line is not None and wanted == line.opaque


CONDITION = Condition(COMMAND, holds)
