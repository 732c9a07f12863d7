"""Keeps a store within its limits. The only copy of a deleted file is the last thing to go."""

from __future__ import annotations

import time

from hookc_runtime.base import paths, state, system
from hookc_runtime.base.text import listed
from hookc_runtime.records.journal.checkpoint import Checkpoint, all_checkpoints, standing_bytes
from hookc_runtime.records.journal.copying import small_size
from hookc_runtime.records.journal.ignored import READ_WHOLE, count_copies
from hookc_runtime.records.journal.ledger import KEPT_SECONDS, Ledger, load_ledger
from hookc_runtime.records.journal.ownership import OLD_TEXTS
from hookc_runtime.records.journal.record import OUTPUT, OWN, RESTORE, WHOLE, Record
from hookc_runtime.records.journal.store import Store, all_stores, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.repo.entries import Entry

# What a copy is needed for, in the order in which they go. Within a rank the largest goes first.
(
    _NOTHING,
    _VERSION,  # an earlier version of a file
    _OUTPUT,  # a deleted file that looks like a build's output
    _LARGE,  # a file that is there, and is large or lies in a large ignored folder
    _OWN,  # a deleted file that the same conversation had made
    _SMALL,  # any other file that is there
    _LOST,  # what was deleted or replaced
    _IN_USE,  # by a call that is open, or by the latest restore
) = range(8)
_RANKS = {OUTPUT: _OUTPUT, OWN: _OWN, WHOLE: _LOST}
_DAY = 86400
_UNCOUNTED = 2**16  # bytes of records and checkpoints, so that a tiny limit still holds copies


class _Needs:
    def __init__(self) -> None:
        self.ranks: dict[str, int] = {}  # by the copy's name, the oldest first
        self.lost: dict[str, list[str]] = {}  # the paths whose only copy it is
        self.is_complete = True  # no record or checkpoint was damaged

    def add(self, entry: Entry, rank: int, lost_path: str = "") -> None:
        if entry.copy:
            self.ranks[entry.copy] = max(rank, self.ranks.get(entry.copy, _NOTHING))
            if lost_path:
                self.lost.setdefault(entry.copy, []).append(lost_path)


def prune(store: Store, ledger: Ledger) -> list[str]:
    """Drops what has expired, then what is needed least. Returns what the person should hear."""
    needs, now = _Needs(), time.time()
    records = _living_records(store, needs)
    bookkeeping = _trim_records(store, ledger, records)
    _add_records(records, needs)
    checkpoints = _add_checkpoints(store, ledger, needs)
    for call in ledger.calls:
        for entry in call.kept.values():
            needs.add(entry, _IN_USE)
    sizes = store.copies.sizes()
    for name in [name for name in sizes if name not in needs.ranks]:
        # What a damaged record named may still be found by hand, so it stays for as long.
        if needs.is_complete or store.copies.age(name) > ledger.seconds:
            store.copies.remove(name)
            del sizes[name]
    used, dropped = sum(sizes.values()) + bookkeeping, set()
    age = {name: number for number, name in enumerate(needs.ranks)}
    order = sorted(sizes, key=lambda n: (needs.ranks.get(n, _NOTHING), -sizes[n], age.get(n, 0)))
    for name in order:
        rank = needs.ranks.get(name, _NOTHING)
        # Some more of what matters least goes, so that the next call need not prune again.
        if used > ledger.most * (0.9 if rank <= _OUTPUT else 1) and rank != _IN_USE:
            store.copies.remove(name)
            used -= sizes.pop(name)
            dropped.add(name)
    for checkpoint in checkpoints if dropped else ():
        _forget_copies(checkpoint, dropped)
    ledger.standing = {one.name: standing_bytes(one) for one in checkpoints}
    ledger.used, ledger.spare, store.written = used, 0, 0
    ledger.lost = sum([sizes[name] for name in needs.lost if name in sizes]) + bookkeeping
    ledger.next_pruning = min([now + _DAY, *[record.expiry for record in records]])
    gone = [path for name in order if name in dropped for path in needs.lost.get(name, ())]
    return [_dropped_early(gone, store, ledger)] if gone else []


def _dropped_early(places: list[str], store: Store, ledger: Ledger) -> str:
    names = [*dict.fromkeys([paths.within(path, store.root) or path for path in places])]
    limit = f"`max_size` is {ledger.most / 10**6:g} MB"
    return f"`hookc undo` has dropped its copy of the lost {listed(names)}, since {limit}."


def _living_records(store: Store, needs: _Needs) -> list[Record]:
    found = []
    for name in store.names():
        expiry = name.partition(".")[2]
        if expiry.isdigit() and int(expiry) <= time.time():
            store.remove("records/" + name)
        elif record := store.record(name):
            found.append(record)
        else:
            needs.is_complete = False
    return found


def _trim_records(store: Store, ledger: Ledger, records: list[Record]) -> int:
    """Past a quarter of the limit the oldest go, but for those of a loss. Returns what is left."""
    sizes = [system.size_of(store.path_of("records/" + name_of(one))) for one in records]
    total = sum(sizes)
    for record, size in [*zip(records, sizes)]:
        is_needed = _is_restore(record) or any(change.loss for change in record.changes.values())
        is_recent = record.time > time.time() - 3600  # a turn that is under way may ask for it
        if total > _UNCOUNTED + ledger.most // 4 and not (is_needed or is_recent):
            store.remove("records/" + name_of(record))
            records.remove(record)
            total -= size
    for tree in system.names_in(store.path_of("trees")):
        folder = store.path_of("trees/" + tree)
        total += sum([system.size_of(f"{folder}/{name}") for name in system.names_in(folder)])
    return max(total - _UNCOUNTED, 0)


def _is_restore(record: Record) -> bool:
    return any(author.kind == RESTORE for author in record.authors)


def _add_records(records: list[Record], needs: _Needs) -> None:
    restores = [record for record in records if _is_restore(record)]
    for record in records:
        for path, change in record.changes.items():
            rank = _RANKS.get(change.loss, _VERSION)
            needs.add(change.before, rank, path if rank >= _OWN else "")
            needs.add(change.after, _VERSION)
            if restores and record is restores[-1]:
                needs.add(change.before, _IN_USE)
    for record in restores:  # what is back in its place has not lost its only copy
        for change in record.changes.values():
            needs.add(change.after, _SMALL if record is restores[-1] else _VERSION)


def _add_checkpoints(store: Store, ledger: Ledger, needs: _Needs) -> list[Checkpoint]:
    """One that nobody has looked at for as long as copies are kept is dropped."""
    found = []
    for checkpoint in all_checkpoints(store):
        if 0 < checkpoint.time < time.time() - max(ledger.seconds, 60):
            state.remove_folder(store.path_of("trees/" + checkpoint.name))
            continue
        found.append(checkpoint)
        for entry in checkpoint.files.values():
            needs.add(entry, _SMALL if entry.size <= small_size(ledger) else _LARGE)
        for tree in checkpoint.trees.values():
            is_large = sum([folder.count for folder in tree.values()]) > READ_WHOLE
            for folder in tree:
                for entry in checkpoint.listing(folder).values():
                    needs.add(
                        entry, _LARGE if is_large or entry.size > small_size(ledger) else _SMALL
                    )
        needs.is_complete = needs.is_complete and not checkpoint.is_damaged
    return found


def _forget_copies(checkpoint: Checkpoint, dropped: set[str]) -> None:
    """So that a later look copies those files again, if there is room by then."""

    def forget(entries: dict[str, Entry]) -> bool:
        affected = [entry for entry in entries.values() if entry.copy in dropped]
        for entry in affected:
            entry.copy = ""
        return bool(affected)

    is_changed = forget(checkpoint.files)
    for tree in checkpoint.trees.values():
        for folder, brief in tree.items():
            if forget(entries := checkpoint.listing(folder)):
                checkpoint.save_listing(folder, entries)
                count_copies(brief, entries)
                is_changed = True
    if is_changed:
        checkpoint.save()


def sweep(own: Store) -> None:
    """Holds the limits for the projects that no hook visits any more."""
    for old in (OLD_TEXTS, "stamps", "snapshots"):  # what 0.3.0 kept beside the journal
        state.expire(old, KEPT_SECONDS)
    for store in all_stores():
        if store.root == own.root or store.lock.is_held():
            continue
        ledger = load_ledger(store)
        files = (store.path_of("ledger"), store.folder + "/open", store.folder + "/records")
        idle = time.time() - max([state.age(path) for path in files])
        if idle > _kept_seconds(store, ledger):
            state.remove_folder(store.folder)
        elif 0 < ledger.next_pruning < time.time():
            with store.lock:
                ledger = load_ledger(store)
                prune(store, ledger)
                ledger.next_pruning = ledger.next_pruning if store.names() else 0
                visited = state.age(files[0])
                store.save("ledger", ledger.stored())
                system.os.utime(files[0], (visited, visited))


def _kept_seconds(store: Store, ledger: Ledger) -> float:
    if system.exists(store.path_of("ledger")):
        return ledger.seconds
    from hookc_runtime.records.journal.migration import kept_seconds

    return kept_seconds(store)
