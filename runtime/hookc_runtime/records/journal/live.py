"""Live files: a server's database, log or bundle, which change between calls as well as in them.

For each file that git does not track, the checkpoint notes when it was last rewritten: `b` for
between calls, and `d` for during one that does not name it. For a folder it notes the same of
files that vanish. The more often the two alternate, the less a call has to do with it.
"""

from __future__ import annotations

import time

QUIET, SHARED, BUSY, LIVE = range(4)
_KEPT_MARKS, _KEPT_SECONDS = 12, 3600
_SLOWER = 2  # a file that git does not ignore is more often a person's, so it takes longer


class Activity:
    def __init__(self, earlier: dict[str, tuple[str, float]]) -> None:
        self._now = time.time()
        self._earlier = {k: one for k, one in earlier.items() if one[1] > self._now - _KEPT_SECONDS}
        self.marks = dict(self._earlier)

    def note(self, key: str, is_during: bool) -> None:
        """It counts once for each checkpoint."""
        marks = self._earlier.get(key, ("", 0))[0]
        marks = marks if marks.endswith("dd" if is_during else "bb") else marks + "bd"[is_during]
        if "b" in marks or is_during:
            self.marks[key] = marks[-_KEPT_MARKS:], self._now

    def forget(self, key: str) -> None:
        self.marks.pop(key, None)

    def level(self, key: str, is_ignored: bool) -> int:
        marks = self.marks.get(key, ("", 0))[0]
        turns = marks.count("bd") + marks.count("db")
        if not is_ignored:
            turns //= _SLOWER
        if turns >= 3:
            return LIVE
        if turns >= 2:
            return BUSY
        return SHARED if is_ignored and "bb" in marks else QUIET
