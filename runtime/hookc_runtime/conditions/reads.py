"""`reads`: the call reads the file."""

from __future__ import annotations

from hookc_runtime.matching.path_conditions import is_used_so
from hookc_runtime.matching.trial import FILE, NAMES_PATHS, PICKS_FILES, Condition

CONDITION = Condition(
    FILE, is_used_so("reads", may_reach=False), PICKS_FILES, NAMES_PATHS, shows="names", cost=0
)
