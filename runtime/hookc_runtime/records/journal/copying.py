"""Which files of a checkpoint get a copy, when room or time is short."""

from __future__ import annotations

import time

from hookc_runtime.records.journal.databases import files_of_database, is_database, start_of
from hookc_runtime.repo.entries import FILE, Entry, entry_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.records.journal.copies import Copies
    from hookc_runtime.records.journal.ledger import Ledger

COPYING_SECONDS = 2.0  # what is not copied by then waits for the next checkpoint
NO_ROOM, NO_TIME, NO_DISK = "room", "time", "disk"
_SMALL, _PACKED_FROM, _PACKED_AT_ONCE = 2**14, 50, 500  # bytes, and two numbers of files
_TRIES = 5


def small_size(ledger: Ledger) -> int:
    """Files up to this size come first, and this much room is always kept for them."""
    return ledger.most // 10


class Copier:
    def __init__(self, prefix: str, copies: Copies, ledger: Ledger) -> None:
        """`prefix` makes a whole path of each name."""
        self._prefix, self._copies, self._ledger = prefix, copies, ledger
        self._deadline = time.monotonic() + COPYING_SECONDS
        self.standing = sum(ledger.standing.values())  # bytes in the copies of files that are there
        self._reserved = max(ledger.most - ledger.lost, small_size(ledger))
        self.left_out: dict[str, list[str]] = {NO_ROOM: [], NO_TIME: [], NO_DISK: []}

    def can_copy(self, size: int) -> bool:
        return self._fits(size) and time.monotonic() < self._deadline

    def _fits(self, size: int) -> bool:
        return self._ledger.lost + self.standing + size <= self._ledger.most

    def copy(self, files: dict[str, Entry], is_large: bool, is_busy: Callable[[str], bool]) -> None:
        """The smallest first, so that no file costs a smaller one its copy.

        A small file that is not in a large tree may take the room of one that is not.
        """
        chosen: dict[str, Entry] = {}
        for name, entry in sorted(files.items(), key=lambda pair: pair[1].size):
            is_first = not is_large and entry.size <= min(small_size(self._ledger), self._reserved)
            self._reserved -= entry.size if is_first else 0
            if entry.copy:
                continue
            if is_first or self._fits(entry.size):
                chosen[name] = entry
                self.standing += entry.size
            else:
                self.left_out[NO_ROOM].append(name)
        self._copy_chosen(files, chosen, is_busy)
        self.standing -= sum([entry.size for entry in chosen.values() if not entry.copy])

    def copy_all(self, files: dict[str, Entry]) -> None:
        """Whatever room and time that takes."""
        self._deadline = float("inf")
        self._copy_chosen(files, files, lambda name: False)

    def _copy_chosen(
        self, files: dict[str, Entry], chosen: dict[str, Entry], is_busy: Callable[[str], bool]
    ) -> None:
        small = [name for name in chosen if chosen[name].size <= _SMALL and not is_busy(name)]
        for at in range(0, len(small) if len(small) >= _PACKED_FROM else 0, _PACKED_AT_ONCE):
            self._pack({name: chosen[name] for name in small[at : at + _PACKED_AT_ONCE]})
        for name, entry in chosen.items():
            if not entry.copy:
                self._keep(name, entry, is_busy(name))
        self._make_databases_whole(files, chosen, is_busy)

    def _pack(self, files: dict[str, Entry]) -> None:
        try:
            if time.monotonic() < self._deadline:
                self._copies.pack({self._prefix + name: one for name, one in files.items()})
        except OSError:
            return  # each is then tried alone

    def _keep(self, name: str, entry: Entry, is_busy: bool) -> None:
        path = self._prefix + name
        if time.monotonic() >= self._deadline:
            self.left_out[NO_TIME].append(name)
            return
        try:
            self._copies.keep(path, entry, is_busy)
        except OSError as error:
            if error.filename != path:  # else it has gone meanwhile, or is not this user's to read
                self.left_out[NO_DISK].append(name)

    def _make_databases_whole(
        self, files: dict[str, Entry], copied: dict[str, Entry], is_busy: Callable[[str], bool]
    ) -> None:
        """A database that was written to while it was copied is copied again, or has no copy."""
        groups = {
            tuple(files_of_database(name)) for name in copied if self._has_moved_on(name, copied)
        }
        for group in groups:
            if is_database(start_of(self._prefix + group[0])):
                members = {name: files[name] for name in group if name in files}
                if not any(self._copy_at_rest(group, members, is_busy) for _ in range(_TRIES)):
                    for entry in members.values():
                        self._copies.release(entry)
                        entry.copy = entry.digest = ""

    def _has_moved_on(self, name: str, entries: dict[str, Entry]) -> bool:
        entry = entries[name]
        return entry.size > 0 and not entry_at(self._prefix + name).is_untouched(entry)

    def _copy_at_rest(
        self, group: tuple[str, ...], members: dict[str, Entry], is_busy: Callable[[str], bool]
    ) -> bool:
        """A log that only grows meanwhile does no harm, and its header shows if it was reset."""
        main, log, _, journal, _ = [self._prefix + name for name in group]

        def marks() -> tuple[bytes, bytes]:
            return start_of(log) or start_of(main), start_of(journal).strip(b"\0")

        before = marks()
        for name, entry in members.items():
            self._copies.release(entry)
            entry.copy = ""
            if entry.kind == FILE:
                self._keep(name, entry, is_busy(name))
        return marks() == before and not before[1]
