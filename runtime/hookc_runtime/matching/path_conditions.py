"""What the conditions on a file's path share."""

from __future__ import annotations

from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.matching.sides import STOPS, WITHHOLDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.matching.trial import Trial


def fits_the_file(patterns: list[str], trial: Trial, may_reach: bool = True) -> bool:
    """An excuse or an approval must cover the file itself, not merely something beneath it."""
    reaches, base = may_reach and trial.side in (STOPS, WITHHOLDS), trial.keys.get("in", "")
    file = trial.file
    return file is not None and path_matches(patterns, file, trial.facts.project, base, reaches)


def is_used_so(use: str, may_reach: bool = True) -> Callable[[list[str], Trial], bool]:
    def holds(patterns: list[str], trial: Trial) -> bool:
        is_used = trial.file is not None and use in trial.file.uses
        return is_used and fits_the_file(patterns, trial, may_reach)

    return holds
