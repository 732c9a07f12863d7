"""Which of the open calls may have made a change."""

from __future__ import annotations

import time

from hookc_runtime.base import paths
from hookc_runtime.records.journal.record import LINE, NAMED, POSSIBLE, RUNNING, UNLIKELY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.ledger import OpenCall
    from hookc_runtime.records.journal.record import Change

_LONGEST_CALL = 900  # seconds. One that has not ended by then was most likely declined
_CLOCKS_DIFFER = 0.02  # the file system's clock is coarser


def _folded(path: str) -> str:
    return path.lower() if paths.FOLDS_CASE else path


class Suspect:
    """An open call, ready to be asked about many changes."""

    def __init__(self, call: OpenCall, is_ending: bool = False) -> None:
        self.call, self.is_ending = call, is_ending
        self._named = {*map(_folded, call.paths)}
        self._above = {folder for path in self._named for folder in paths.ancestors(path)[1:]}

    def link_to(self, path: str, change: Change) -> str:
        """ "" if it has none."""
        call, path = self.call, _folded(path)
        is_beneath = not self._named.isdisjoint(paths.ancestors(path)[1:])
        is_named = path in self._named or path in self._above or (is_beneath and change.is_removal)
        if not (is_named or is_beneath) and call.is_plain:
            if call.author.kind != LINE:
                return ""
            # A line that deletes may have been misread as to where.
            if not (change.is_removal and self._named):
                return UNLIKELY
        if call.left_running:
            return POSSIBLE
        if self._is_before_its_start(change):
            return UNLIKELY
        if not (self.is_ending or call.ended) and call.started < time.time() - _LONGEST_CALL:
            return POSSIBLE
        return NAMED if is_named else RUNNING

    def _is_before_its_start(self, change: Change) -> bool:
        """As while the client waited for the person's permission."""
        changed = change.after.ctime / 10**9
        return self.call.started < changed < self.call.running_since

    def ran_at(self, moment: float) -> bool:
        call = self.call
        end = call.ended if call.ended and not call.left_running else time.time()
        return call.started - _CLOCKS_DIFFER <= moment <= end
