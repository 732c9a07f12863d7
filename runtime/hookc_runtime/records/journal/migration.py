"""Takes over what earlier releases stored: records of formats 1 and 2, and their checkpoints.

The old files stay for a day after their last use, since an older hookc may still be at work in
another scope or on another branch. The copies are hard links, and so take no room twice.
"""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, state, system
from hookc_runtime.base.system import os
from hookc_runtime.records.journal.checkpoint import Checkpoint, load_checkpoint
from hookc_runtime.records.journal.damage import judge
from hookc_runtime.records.journal.ledger import KEPT_SECONDS, PROCESS, Conversation, OpenCall
from hookc_runtime.records.journal.record import (
    BROUGHT,
    LINE,
    POSSIBLE,
    RESTORE,
    RUNNING,
    Author,
    Change,
    Record,
)
from hookc_runtime.records.journal.store import DAMAGE, Store
from hookc_runtime.repo.entries import NOTHING, UNREAD, Entry, committed, entry_at
from hookc_runtime.repo.repository import Repository

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.records.journal.recorder import Recorder

_OLD_FILES = ("records", "contents", "trees", "open")


def migrate(journal: Recorder) -> None:
    store, ledger = journal.store, journal.ledger
    names = system.names_in(store.folder + "/records")
    ids: dict[str, str] = {}  # a call's old id, and that of its first record
    for name in [name for name in names if name.partition(".")[0] > ledger.migrated]:
        try:
            _take_record(name, journal, ids)
        except DAMAGE:
            continue
    if not system.exists(store.path_of("ledger")):
        try:
            _take_ledger(state.load(store.name + "/open", dict) or {}, journal, ids)
            for name in system.names_in(store.folder + "/trees"):
                _take_checkpoint(name, journal)
        except DAMAGE:
            journal.notes.append("The last checkpoint of the earlier release was damaged.")
    old = [f"{store.folder}/{name}" for name in _OLD_FILES]
    if max(map(state.age, old)) < time.time() - 86400:
        journal.save()
        for path in old:
            state.remove_folder(path)


def kept_seconds(store: Store) -> float:
    """For how long after its last use a store of an earlier release has something to give."""
    limits = (state.load(store.name + "/open", dict) or {}).get("limits", {})
    if limits:
        return float(max(seconds for _, seconds in limits.values()))
    parts = [name.split(".") for name in system.names_in(store.folder + "/records")]
    last = max([int(one[1]) for one in parts if one[1:2] and one[1].isdigit()], default=0)
    return max(last - state.age(store.folder + "/records"), KEPT_SECONDS)


def _entry(old: Json, store: Store) -> Entry:
    if old["kind"] == "git":
        return committed(old["mode"], old["blob"])
    if old["kind"] == "absent":
        return NOTHING
    entry = Entry(old["kind"], old.get("mode", 0), old.get("size", 0), old.get("mtime", 0))
    entry.target, entry.digest = old.get("target", ""), old.get("digest", "")
    entry.is_clean = old.get("clean", False)
    if old.get("stamp"):
        entry.ctime, entry.inode = map(int, old["stamp"].split()[2:])
    source, target = f"{store.folder}/contents/{entry.digest}", store.copies.path_of(entry.digest)
    if entry.digest and system.exists(source) and not system.exists(target):
        state.make_folder(store.copies.folder)
        try:
            os.link(source, target)
        except OSError:  # the file system has no hard links
            store.copies.kept(source)
    entry.copy = entry.digest if entry.digest and system.exists(target) else ""
    return entry


def _read(name: str, store: Store) -> Json:
    old: Json = jsonio.loads(system.read_text(f"{store.folder}/records/{name}"))
    if old["format"] == 1:  # it was made before its call, from what the line named
        kind = RESTORE if "unfinished" in old else LINE
        call = {"id": old["id"], "cause": old["cause"], "session": "", "turn": "", "kind": kind}
        old.update(calls=[call], after={})
    return old


def _take_record(name: str, journal: Recorder, ids: dict[str, str]) -> None:
    store, ledger, old = journal.store, journal.ledger, _read(name, journal.store)
    wanted = old.get("unfinished") or {}
    if isinstance(wanted, str):  # in format 1, the name of the record that it was putting back
        wanted = _read(wanted, store)["entries"]
    changes = {}
    for old_path, old_entry in old["entries"].items():
        path = store.moved_here(old_path, old["project"])
        before, after = _entry(old_entry, store), old["after"].get(old_path) or wanted.get(old_path)
        if after is None and old_path in old.get("if_gone", ()) and system.lexists(path):
            continue
        # A save of format 1 does not say what its call left. What is there now is taken for that.
        change = changes[path] = Change(before, _entry(after, store) if after else entry_at(path))
        change.git = BROUGHT if old_path in old.get("brought", ()) else ""
        change.staged = _entry(old_entry["staged"], store) if "staged" in old_entry else None
    record = Record([_author(call, old["id"], ids) for call in old["calls"]], changes)
    record.id, record.time, record.expiry = old["id"], old["time"], int(name.split(".")[1])
    if record.likely() and record.likely()[0].kind != RESTORE:
        judge(record, None, store)
    store.write(record)
    ledger.restoring = record.authors[0].id if wanted else ledger.restoring
    ledger.migrated, ledger.last_id = record.id, max(record.id, ledger.last_id)
    ledger.next_pruning = 0


def _author(call: Json, first_id: str, ids: dict[str, str]) -> Author:
    """`undo --list` gave a call the id of its first record, and that id still names it."""
    own_id = ids.setdefault(call["id"], first_id)
    about = call["session"], call.get("subagent", ""), call["turn"], call["kind"], call["cause"]
    lingers = call.get("lingers", False)
    return Author(own_id, *about, POSSIBLE if lingers else RUNNING, not lingers)


def _take_ledger(old: Json, journal: Recorder, ids: dict[str, str]) -> None:
    ledger = journal.ledger
    ledger.limits = {**old.get("limits", {}), **ledger.limits}
    ledger.last_id = max(ledger.last_id, old.get("last", ""))
    for name, turn in old.get("turns", {}).items():
        ledger.conversations[name] = Conversation(turn, ledger.last_id, True)
    for about in old.get("calls", {}).values():
        call = OpenCall(_author(about, journal.new_id(), ids), "", about["roots"], about["time"])
        call.paths, call.is_plain = about.get("paths", []), "paths" in about
        call.kept = {
            path: _entry(one, journal.store) for path, one in about.get("named", {}).items()
        }
        if about.get("lingers"):
            call.ended, call.left_running = about["time"], PROCESS
        ledger.calls.append(call)


def _take_checkpoint(name: str, journal: Recorder) -> None:
    """Its name is a hash of its worktree's path, so it is found for those that calls name."""
    store, old = journal.store, state.load(f"{journal.store.name}/trees/{name}", dict)
    roots = {
        old["project"]: store.root,
        **{r: r for call in journal.ledger.calls for r in call.roots},
    }
    for root in [now for then, now in roots.items() if system.short_hash(then) == name]:
        if load_checkpoint(store, root).time:
            continue
        checkpoint = Checkpoint(store, root)
        checkpoint.time = time.time()
        checkpoint.files = {one: _entry(entry, store) for one, entry in old["files"].items()}
        for folder in (*old["skipped"], *old["too_large"]):
            checkpoint.files[folder] = entry = entry_at(f"{root}/{folder}")
            if entry.is_folder:
                entry.kind = UNREAD
        checkpoint.only_staged = {n: _entry(e, store) for n, e in old["only_staged"].items()}
        for folder, about in old["repositories"].items():
            checkpoint.repositories[folder] = Repository(about["head"], about["merging"])
        checkpoint.save()
