"""Which of a span's changes were not a conversation's. In doubt a change is its own."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.repo.diffs import MAX_TEXT, text_at, text_of
from hookc_runtime.repo.git import GitError, git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.records.journal.store import Store


class Ownership:
    """By the records after `since`. A subagent's changes are its parent's too."""

    def __init__(self, store: Store, since: str, session: str, subagent: str) -> None:
        self._store = store
        self._own: set[str] = set()
        self._foreign: dict[str, list[tuple[Json, Json]]] = {}  # each change, before and after
        for name in store.names():
            record = store.record(name) if name.partition(".")[0] > since else None
            if record is None:
                continue
            calls = [call for call in record["calls"] if call["session"] == session]
            is_own = any(subagent in ("", call.get("subagent")) for call in calls)
            brought = set(record["brought"])
            for path, before in record["entries"].items():
                if is_own and path not in brought:
                    self._own.add(path)
                elif path in record["after"]:
                    self._foreign.setdefault(path, []).append((before, record["after"][path]))

    def is_own(self, path: str) -> bool:
        return path in self._own

    def is_foreign(self, path: str) -> bool:
        return path in self._foreign and path not in self._own

    def start_of(self, path: str, text: str | None) -> str | None:
        """The file's text at the span's start, with the lines that others have changed since."""
        for before, after in self._foreign.get(path, ()):
            old, new = self._text(path, before), self._text(path, after)
            if text is not None and old is not None and new is not None:
                text = new if text == old else _with_change(text, old, new)
        return text

    def _text(self, path: str, entry: Json) -> str | None:
        if "digest" in entry and self._store.has_copy(entry):
            return text_at(self._store.content(entry["digest"]))
        if "blob" in entry:
            try:
                data = git(paths.parent(path), "cat-file", "blob", entry["blob"])
            except GitError:
                return None
            return (
                text_of(data.encode("utf-8", "surrogateescape")) if len(data) <= MAX_TEXT else None
            )
        return "" if entry["kind"] == "absent" else None


def _with_change(text: str, old: str, new: str) -> str:
    """Rules count lines, so where a line stands does not matter."""
    from collections import Counter

    before, after = Counter(old.splitlines()), Counter(new.splitlines())
    gone, kept = before - after, []
    for line in text.splitlines():
        gone[line] -= 1
        if gone[line] < 0:
            kept.append(line)
    return "\n".join([*kept, *(after - before).elements(), ""])
