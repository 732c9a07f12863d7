"""Writes records into a store, and keeps its ledger in step."""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, state, system
from hookc_runtime.records.journal.ledger import (
    Ledger,
    OpenCall,
    load_call,
)
from hookc_runtime.records.journal.record import (
    FORMAT,
    NAMED,
    OWN,
    POSSIBLE,
    WHOLE,
    Change,
    Record,
)
from hookc_runtime.records.journal.store import DAMAGE, Store, name_of
from hookc_runtime.repo.entries import entry_to_compare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.repo.survey import Survey

_PAST_CALLS_BYTES = 2**19


class Recorder:
    def __init__(self, store: Store) -> None:
        self.store, self.ledger = store, Ledger()
        self.is_wanted: Callable[[str], bool] = lambda path: False  # to copy, with no `save` rule
        self.notes: list[str] = []  # what the person should know
        self.recorded: list[Record] = []
        self.restored: set[str] = set()  # the paths that a restore has just recorded itself
        self._saved = ""

    def new_id(self) -> str:
        self.ledger.last_id = state.name_after(time.time(), 6, [self.ledger.last_id])
        return self.ledger.last_id

    def add(self, record: Record, survey: Survey | None = None) -> None:
        if record.likely():
            from hookc_runtime.records.journal.damage import judge

            judge(record, survey, self.store)
        self.write(record)

    def write(self, record: Record) -> None:
        ledger = self.ledger
        self.store.add(record, ledger.seconds, ledger.last_id)
        ledger.last_id, ledger.next_pruning = record.id, min(ledger.next_pruning, record.expiry)
        self.recorded.append(record)
        waiting = [author.id for author in record.authors if not author.has_ended]
        for call in ledger.calls:
            if call.author.id in waiting and not call.ended:
                call.records.append(name_of(record))
        lost = [change.before for change in record.changes.values() if change.loss in (OWN, WHOLE)]
        ledger.lost += sum([entry.size for entry in lost if entry.copy])

    def record_kept(self, call: OpenCall, has_ended: bool = False) -> None:
        """Of what it copied beforehand, records that which has changed."""
        pairs = {path: (entry, entry_to_compare(path, entry)) for path, entry in call.kept.items()}
        changes = {
            path: Change(*pair) for path, pair in pairs.items() if not pair[0].equals(pair[1])
        }
        if changes:
            link = POSSIBLE if call.left_running else NAMED
            self.add(Record([call.author.linked(link, has_ended)], changes))
            call.kept = {path: entry for path, entry in call.kept.items() if path not in changes}

    def add_past_call(self, call: OpenCall) -> None:
        name = f"{self.store.name}/{FORMAT}/calls"
        if system.size_of(state.path_of(name)) > _PAST_CALLS_BYTES:
            data = system.read_bytes(state.path_of(name))
            state.write(name, data[len(data) // 2 :].partition(b"\n")[2])
        state.append(name, jsonio.dumps({**call.stored(), "kept": {}}).encode() + b"\n")

    def past_calls(self) -> list[OpenCall]:
        """The latest that ended beside a large ignored folder."""
        found = []
        for line in system.read_text(self.store.path_of("calls")).splitlines():
            try:
                found.append(load_call(jsonio.loads(line)))
            except DAMAGE:
                continue
        return [call for call in found if not call.left_running]

    def save(self) -> None:
        stored = self.ledger.stored()
        if repr(stored) != self._saved:
            self.store.save("ledger", stored)
            self._saved, self.store.written = repr(stored), 0
