"""`wipes`: the call deletes the folder with all in it, or empties it."""

from __future__ import annotations

from hookc_runtime.matching.path_conditions import is_used_so
from hookc_runtime.matching.trial import FILE, NAMES_PATHS, NEEDS_A_WRITE, PICKS_FILES, Condition

CONDITION = Condition(
    FILE, is_used_so("wipes"), PICKS_FILES, NAMES_PATHS, NEEDS_A_WRITE, shows="trees", cost=0
)
