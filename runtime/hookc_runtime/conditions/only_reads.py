"""`only_reads`: the command is known to write, start and send nothing."""

from __future__ import annotations

from hookc_runtime.matching.trial import COMMAND, Condition, Trial


def holds(wanted: bool, trial: Trial) -> bool:
    from hookc_runtime.matching.writing import only_reads

    command, facts = trial.command, trial.facts
    if command is None or facts.call.is_guess or command.opaque:
        return not wanted
    return wanted == only_reads(command, facts)


CONDITION = Condition(COMMAND, holds)
