"""`branch`: the branch that is out when the command runs."""

from __future__ import annotations

from hookc_runtime.matching.sides import STOPS, WITHHOLDS
from hookc_runtime.matching.text_patterns import any_matches
from hookc_runtime.matching.trial import ABOUT_SURROUNDINGS, FILE, Condition, Trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import TextPattern


def holds(patterns: list[TextPattern], trial: Trial) -> bool:
    branches = trial.facts.branches(trial.command, trial.file)
    matches = [bool(branch) and any_matches(patterns, branch) for branch in branches]
    return any(matches) if trial.side in (STOPS, WITHHOLDS) else all(matches)


CONDITION = Condition(FILE, holds, ABOUT_SURROUNDINGS, cost=2)
