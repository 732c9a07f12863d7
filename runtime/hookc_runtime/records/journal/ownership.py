"""Which of a span's changes were not a conversation's. In doubt a change is its own."""

from __future__ import annotations

from hookc_runtime.base import paths, state, system
from hookc_runtime.records.journal.record import BROUGHT
from hookc_runtime.repo.diffs import MAX_TEXT, text_at, text_of
from hookc_runtime.repo.entries import FOLDER
from hookc_runtime.repo.git import GitError
from hookc_runtime.repo.objects import read_blobs
from hookc_runtime.repo.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.record import Change
    from hookc_runtime.records.journal.store import Store
    from hookc_runtime.repo.entries import Entry
    from hookc_runtime.repo.versions import Version

OLD_TEXTS = "hookc-texts"  # where a turn that began under 0.3.0 has its texts, by blob id


class Ownership:
    """By the records after `since`. A subagent's changes are its parent's too."""

    def __init__(self, store: Store, since: str, conversation: str, subagent: str) -> None:
        self._store = store
        self._own: set[str] = set()
        self._ignored: dict[str, Entry] = {}  # its own that git ignores, as they first were
        self._foreign: dict[str, list[Change]] = {}
        self._is_whole = True  # a damaged record may have held a change of its own
        for name in [name for name in store.names() if name.partition(".")[0] > since]:
            record = store.record(name)
            if record is None:
                self._is_whole = False
                continue
            authors = [one for one in record.suspects() if one.conversation == conversation]
            is_own = any(subagent in ("", author.subagent) for author in authors)
            for path, change in record.changes.items():
                if is_own and change.git != BROUGHT:
                    self._own.add(path)
                    if change.is_ignored:
                        self._ignored.setdefault(path, change.before)
                else:
                    self._foreign.setdefault(path, []).append(change)

    def is_foreign(self, path: str) -> bool:
        return self._is_whole and path in self._foreign and path not in self._own

    def ignored_before(self, root: str) -> dict[str, Entry]:
        """The files beneath the root that git ignores and that it changed, as they first were."""
        names = {paths.within(path, root): entry for path, entry in self._ignored.items()}
        return {name: entry for name, entry in names.items() if name and entry.kind != FOLDER}

    def start_of(self, path: str, text: str | None) -> str | None:
        """The file's text at the span's start, with the lines that others have changed since."""
        for change in self._foreign.get(path, ()):
            old, new = [text_in(self._store, path, one) for one in (change.before, change.after)]
            if text is not None and old is not None and new is not None:
                text = new if text == old else _with_change(text, old, new)
        return text


def texts_in_copies(store: Store, version: Version, names: list[str]) -> dict[str, str | None]:
    """Of those among the names that were uncommitted in that version, and have a copy."""
    found: dict[str, str | None] = {}
    for name in names:
        entry, blob = version.copies.get(name), version.blobs.get(name)
        if entry and store.copies.has(entry):
            found[name] = text_in(store, f"{version.root}/{name}", entry)
        elif blob and system.exists(kept := state.path_of(f"{OLD_TEXTS}/{blob}")):
            found[name] = text_at(kept)
    return found


def text_in(store: Store, path: str, entry: Entry) -> str | None:
    return texts_in(store, [(path, entry)])[0]


def texts_in(store: Store, files: list[tuple[str, Entry]]) -> list[str | None]:
    """Each from a copy, or from git. None if neither has it, or if it is no text."""
    found = [store.copies.read(entry, MAX_TEXT) for _, entry in files]
    project, by_checkout = Project(store.root), dict[str, list[int]]()
    for number, (path, entry) in enumerate(files):
        if not entry.has_content or entry.target:
            found[number] = entry.target.encode(errors="replace")
        elif found[number] is None and entry.blob:
            checkout = project.checkout_of(paths.parent(path))
            by_checkout.setdefault(checkout.top if checkout else store.root, []).append(number)
    for top, numbers in by_checkout.items():
        try:
            blobs = read_blobs(top, [files[number][1].blob for number in numbers], MAX_TEXT)
        except GitError:
            continue
        for number in numbers:
            found[number] = blobs.get(files[number][1].blob)
    return [None if data is None else text_of(data) for data in found]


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
