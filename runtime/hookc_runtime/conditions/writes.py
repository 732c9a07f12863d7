"""`writes`: the call creates, edits, moves or deletes the file."""

from __future__ import annotations

from hookc_runtime.matching.path_conditions import is_used_so
from hookc_runtime.matching.trial import FILE, NAMES_PATHS, NEEDS_A_WRITE, PICKS_FILES, Condition

CONDITION = Condition(
    FILE, is_used_so("writes"), PICKS_FILES, NAMES_PATHS, NEEDS_A_WRITE, shows="names trees", cost=0
)
