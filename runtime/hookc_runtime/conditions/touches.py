"""`touches`: the call reads, writes, lists or runs in the path."""

from __future__ import annotations

from hookc_runtime.matching.path_conditions import is_used_so
from hookc_runtime.matching.trial import FILE, NAMES_PATHS, PICKS_FILES, Condition

CONDITION = Condition(FILE, is_used_so("touches"), PICKS_FILES, NAMES_PATHS, cost=0)
