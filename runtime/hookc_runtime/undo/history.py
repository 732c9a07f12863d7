"""The journal's records, put together by call and by turn."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.records.journal.entries import is_same
from hookc_runtime.repo.git import GitError, git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.records.journal.store import Store

_WHERE_GIT_KEEPS_FILES = ("HEAD", "refs/stash", "refs/stash^3")


class Deed:
    """All that one call, or one turn, changed. `id` is that of its first record."""

    def __init__(self, call: Json, record: Json, store: Store) -> None:
        self.call, self.store, self.record = call, store, record
        self.id: str = record["id"]
        self.before: dict[str, Json] = {}
        self.after: dict[str, Json] = {}  # a save of 0.2.0 has none
        self.shared: set[str] = set()  # paths that someone else may have changed too
        self.own_work: set[str] = set()  # paths that held nothing but this conversation's work

    def add(self, record: Json, places: list[str]) -> None:
        has_others = any(one["session"] != self.call["session"] for one in record["calls"])
        for path in places:
            entry = record["entries"][path]
            if has_others or (path in self.after and not _follows(self.after[path], entry)):
                self.shared.add(path)
            self.before.setdefault(path, entry)
            if path in record["after"]:
                self.after[path] = record["after"][path]

    @property
    def files(self) -> list[str]:
        ends = {path: (self.before[path], self.after.get(path, {})) for path in self.before}
        return sorted(
            path for path in ends if all(one.get("kind") != "folder" for one in ends[path])
        )

    def losses(self) -> list[str]:
        """What it deleted or replaced, and git does not have."""
        if self.call["kind"] == "undo" or not self.after:
            return [*self.before]
        if self.call["kind"] == "edit":
            return []
        elsewhere = {entry.get("digest") or entry.get("target") for entry in self.after.values()}
        lost = [
            path
            for path, entry in self.before.items()
            if entry["kind"] in ("file", "link")
            and (entry.get("digest") or entry.get("target") or path) not in elsewhere
            and not self._is_rewritten(path)
        ]
        lost = [path for path in lost if not self._has_git(path)]
        is_all_folders = all(entry["kind"] == "folder" for entry in self.before.values())
        return (
            [p for p in self.before if self.after[p]["kind"] == "absent"]
            if is_all_folders
            else lost
        )

    def _is_rewritten(self, path: str) -> bool:
        """It is the conversation's own work in a new version, or it has only grown."""
        before, after = self.before[path], self.after[path]
        if after["kind"] != "file" or "digest" not in before or "clean" in after:
            return False
        if path in self.own_work:
            return True
        if "digest" not in after or not 0 <= before["size"] < after["size"] < 2**24:
            return False
        copies = [system.read_text(self.store.content(one["digest"])) for one in (before, after)]
        return copies[1].startswith(copies[0]) and bool(copies[1])

    def _has_git(self, path: str) -> bool:
        folder, entry = paths.parent(path), self.before[path]
        if "digest" not in entry or "git" not in self.call["cause"] or len(self.before) > 200:
            return False
        asked = "".join([f"{one}:./{paths.name(path)}\n" for one in _WHERE_GIT_KEEPS_FILES])
        try:
            blob = git(folder, "hash-object", "--path", path, self.store.content(entry["digest"]))
            return blob.strip() in git(folder, "cat-file", "--batch-check", text=asked)
        except GitError:
            return False


def _follows(after: Json, before: Json) -> bool:
    """A file that was committed in between is known only to git."""
    return is_same(after, before) or (before["kind"] == "git" and after["kind"] in ("file", "link"))


def calls_in(store: Store) -> list[Deed]:
    """The oldest first."""
    deeds: dict[str, Deed] = {}
    authors: dict[str, str] = {}  # by path: the conversation that all its uncommitted work is from
    for record in filter(None, map(store.record, store.names())):
        calls = [call for call in record["calls"] if not call.get("lingers")] or record["calls"]
        for call in calls:
            deed = deeds.setdefault(call["id"], Deed(call, record, store))
            new = [path for path in record["entries"] if path not in deed.before]
            deed.own_work.update(path for path in new if authors.get(path) == call["session"])
            deed.add(record, [*record["entries"]])
        session = calls[0]["session"] if len(calls) == 1 else ""
        for path, entry in record["entries"].items():
            is_fresh = entry["kind"] in ("absent", "git")
            if session and (is_fresh or authors.get(path) == session):
                authors[path] = session
            else:
                authors.pop(path, None)
    return list(deeds.values())


def latest_turn(store: Store) -> Deed | None:
    """The last one that changed a file, less what git brought."""
    turns: dict[tuple[str, str], Deed] = {}
    for record in filter(None, map(store.record, store.names())):
        places = [path for path in record["entries"] if path not in record["brought"]]
        calls = [call for call in record["calls"] if call["turn"] and not call.get("lingers")]
        for key, call in {(one["session"], one["turn"]): one for one in calls}.items():
            if places:
                turns[key] = turns.pop(key) if key in turns else Deed(call, record, store)
                turns[key].add(record, places)
    return [*turns.values()][-1] if turns else None
