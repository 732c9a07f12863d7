"""The journal of one project. Each checkpoint gives what has changed since the one before to the
calls that were open meanwhile, in one record.

A call has an `id`, `session`, `subagent`, `turn`, `cause` and `kind`. Its kind is `edit` or `write`
for a file tool, `undo`, or else `line`. While it is open it also has its `roots`, and a file tool
its `paths`. `lingers` marks one that has ended and left something running.
"""

from __future__ import annotations

import time

from hookc_runtime.base import state, system
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.records.journal.checkpoint import Checkpoint
from hookc_runtime.records.journal.entries import for_a_record, is_same, read_like
from hookc_runtime.records.journal.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json

KEPT_SECONDS, MOST_BYTES = 7 * 86400, 200 * 10**6
_ABANDONED_SECONDS = 86400  # a call that has been open so long belongs to a client that has gone
_KEPT_TURNS = 200
_IN_A_RECORD = ("id", "session", "subagent", "turn", "cause", "kind", "lingers")


class Journal:
    """Use it in a `with`, which holds the store's lock and saves what is open."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.wanted: Callable[[str], bool] = lambda path: True
        self.own_limits: dict[str, list[int]] = {}  # by scope: bytes and seconds
        self.notes: list[str] = []  # what the person should know
        self.checkpoints: dict[str, Checkpoint] = {}
        self.seen_to_change: list[str] = []  # the paths in the records that it has written
        self._no_limit = TimeLimit(0)
        self._saved = ""

    def __enter__(self) -> Journal:
        self._no_limit.__enter__()
        self.store.lock.__enter__()
        self._name = self.store.name + "/open"
        stored = state.load(self._name, dict) or {}
        self.calls: dict[str, Json] = stored.get("calls", {})
        self.turns: dict[str, str] = stored.get("turns", {})  # each conversation's latest
        self.limits: dict[str, list[int]] = {**stored.get("limits", {}), **self.own_limits}
        self.last_id: str = stored.get("last") or "".join(self.store.names()[-1:]).partition(".")[0]
        self._growth: int = stored.get("growth", 0)  # in bytes, since the store was last pruned
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self.store.mend()
            if self._growth > self.most // 10 or state.due("prune " + self.store.name, 86400):
                self.prune()
            self.save()
        finally:
            self.store.lock.__exit__()
            self._no_limit.__exit__()

    def save(self) -> None:
        turns = dict([*self.turns.items()][-_KEPT_TURNS:])
        kept = {"calls": self.calls, "turns": turns, "limits": self.limits, "growth": self._growth}
        kept = {**kept, "last": self.last_id}
        # Only what is new is written, so that a restore's last write is the one that ends it.
        if repr(kept) != self._saved and not state.save(self._name, kept):
            raise OSError(f"{self.store.folder} cannot be written")
        self._saved = repr(kept)

    @property
    def most(self) -> int:
        """The largest limit holds, so that no rule's limit prunes another's copies."""
        return max([most for most, _ in self.limits.values()], default=MOST_BYTES)

    @property
    def seconds(self) -> int:
        return max([seconds for _, seconds in self.limits.values()], default=KEPT_SECONDS)

    def begin_turn(self, session: str) -> None:
        self.turns.pop(session, None)
        self.turns[session] = self.last_id = state.name_after(time.time(), 6, [self.last_id])

    def open(self, call: Json) -> None:
        if call["session"] not in self.turns:
            self.begin_turn(call["session"])
        self.calls[call["id"]] = {**call, "turn": self.turns[call["session"]], "time": time.time()}

    def open_calls(self, session: str, subagent: str) -> list[str]:
        return [
            one
            for one, call in self.calls.items()
            if (call["session"], call["subagent"]) == (session, subagent) and "lingers" not in call
        ]

    def close(self, ids: list[str], more_roots: list[str] | None = None) -> None:
        """Takes the checkpoints that these calls still need. One that lingers stays."""
        roots = [root for one in ids for root in self.calls[one]["roots"]]
        for root in dict.fromkeys([*roots, *(more_roots or [])]):
            self.look(root)
        for call in [self.calls[one] for one in ids]:
            self._record_named(call)
            if call.pop("will_linger", False):
                call["lingers"] = True
            elif not call.get("lingers"):
                del self.calls[call["id"]]
        old = time.time() - _ABANDONED_SECONDS
        self.calls = {one: call for one, call in self.calls.items() if call["time"] > old}

    def look(self, root: str) -> None:
        """Takes a checkpoint of that tree."""
        name = f"{self.store.name}/trees/{system.short_hash(root)}"
        earlier = state.load(name, dict)
        if earlier is None and system.exists(state.path_of(name)):
            self.notes.append(
                "The last checkpoint was damaged. What changed since cannot be undone."
            )
        most = self.most
        checkpoint = self.checkpoints[root] = Checkpoint(
            root, earlier, self.store, most, self.wanted
        )
        self._growth += checkpoint.copied_bytes
        self._record_changes(checkpoint)
        stored = checkpoint.stored(self.store.root)
        if stored != earlier and not state.save(name, stored):
            raise OSError(f"{self.store.folder} cannot be written")

    def _record_changes(self, checkpoint: Checkpoint) -> None:
        root, changes = checkpoint.root, checkpoint.changes()
        running = [call for call in self.calls.values() if root in call["roots"]]
        anything = [call["id"] for call in running if "paths" not in call]
        by_owners: dict[tuple[str, ...], dict[str, tuple[Json, Json]]] = {}
        for name, entries in changes.items():
            path = f"{root}/{name}"
            # A file tool's own file is its own, and so are the folders that it makes for it.
            own = [
                call["id"]
                for call in running
                if any((one + "/").startswith(path + "/") for one in call.get("paths", ()))
            ]
            by_owners.setdefault(tuple(own or anything), {})[path] = entries
        brought = {f"{root}/{name}" for name in checkpoint.brought_by_git()} if changes else set()
        for owners, own_changes in by_owners.items():
            calls = [self.calls[one] for one in owners]
            self.record(calls, own_changes, brought=sorted(brought.intersection(own_changes)))

    def _record_named(self, call: Json) -> None:
        """What its line named outside the checkpoints, if that has changed."""
        named = call.pop("named", {})
        pairs = {path: (entry, read_like(path, entry)) for path, entry in named.items()}
        if changes := {path: pair for path, pair in pairs.items() if not is_same(*pair)}:
            self.record([call], changes)

    def name(self, call_id: str, places: list[str]) -> None:
        """Copies what a call is about to take, where no checkpoint has a copy."""
        named = {path: self.store.keep(path) for path in places}
        self.calls[call_id].setdefault("named", {}).update(named)
        self._growth += sum(entry.get("size", 0) for entry in named.values())

    def record(
        self, calls: list[Json], changes: dict[str, tuple[Json, Json]], **more: object
    ) -> Json:
        record: Json = {
            "calls": [{key: call[key] for key in _IN_A_RECORD if key in call} for call in calls],
            "entries": {path: for_a_record(before) for path, (before, _) in changes.items()},
            "after": {path: for_a_record(after) for path, (_, after) in changes.items()},
            **more,
        }
        record = self.store.write(record, self.seconds, self.last_id)
        self.last_id = record["id"]
        self.seen_to_change += changes
        self._growth += sum(before.get("size", 0) for before, _ in changes.values())
        return record

    def prune(self) -> None:
        folder = self.store.name + "/trees"
        trees = [
            state.load(f"{folder}/{one}", dict) for one in system.names_in(state.path_of(folder))
        ]
        entries = [one for tree in trees if tree for one in tree["files"].values()]
        entries += [one for call in self.calls.values() for one in call.get("named", {}).values()]
        self.store.prune(self.most, {entry["digest"] for entry in entries if "digest" in entry})
        self._growth = 0
