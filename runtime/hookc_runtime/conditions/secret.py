"""`secret`: the call spells out or carries one."""

from __future__ import annotations

from hookc_runtime.matching.trial import FILE, FINDS_LINES, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    from hookc_runtime.matching.secrets import lines_with_secrets, spelled_out

    lines = lines_with_secrets(trial.keys, trial.command, trial.file, trial.facts)
    trial.lines += lines
    return wanted == bool(lines or spelled_out(trial.facts))


CONDITION = Condition(FILE, holds, FINDS_LINES, cost=5)
