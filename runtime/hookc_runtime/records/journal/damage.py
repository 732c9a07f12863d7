"""What a change took that git does not have. An edit, a move or an append takes nothing."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.records.journal.databases import is_database, main_file_of
from hookc_runtime.records.journal.record import EDIT, MIXED, NAMED, OUTPUT, OWN, PART, WHOLE
from hookc_runtime.repo.entries import FILE, LINK, NOTHING, UNREAD, Entry, entry_at
from hookc_runtime.repo.objects import read_blobs
from hookc_runtime.repo.project import MADE_AGAIN
from hookc_runtime.repo.versions import repository_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hookc_runtime.records.journal.copies import Copies
    from hookc_runtime.records.journal.record import Author, Change, Record
    from hookc_runtime.records.journal.store import Store
    from hookc_runtime.repo.survey import Survey

MAX_COMPARED = 2**20  # a larger file that was rewritten, and did not just grow, is lost whole
_SMALLEST_PROGRAM = 10_000  # an executable file of fewer bytes is taken for a script
_MUCH = 0.25  # of its words
# Where git ignores them: what a compiler makes, and what tools write anew at each run.
_COMPILED = (
    r"\.(?:py[cod]|o|obj|a|so|dylib|dll|exe|class|jar|wasm|map|tsbuildinfo|test|swp|pid|sock)$"
    r"|\.egg-info/|/\.DS_Store$|/\.[^/]*cache$|/\.coverage[^/]*$"
)
_REPORTS = r"\.(?:log|lock|tmp|lcov|prof|out)$|/(?:coverage|junit|report|test-results)[^/]*(?:/|$)"


def marks_of(entry: Entry) -> list[object]:
    """By any of these the same content is known under another name."""
    marks: list[object] = [(entry.inode, entry.size, entry.mtime)] if entry.inode else []
    return marks + [mark for mark in (entry.digest, entry.target) if mark]


def marks_in(entries: Iterable[Entry]) -> set[object]:
    return {mark for entry in entries for mark in marks_of(entry)}


def judge(record: Record, survey: Survey | None, store: Store) -> None:
    """Sets each change's `loss`."""
    authors, root = record.likely(), survey.root if survey else store.root
    arrived = marks_in(
        one.after for one in record.changes.values() if not one.after.equals(one.before)
    )
    rewritten = {}
    for path, change in record.changes.items():
        before, name = change.before, "/" + (paths.within(path, root) or path)
        is_moved = not arrived.isdisjoint(marks_of(before))
        if is_moved or before.equals(change.after) or not _is_at_risk(path, before):
            continue
        is_own = all(author.conversation == before.maker != "" for author in authors)
        if change.is_removal:
            change.loss = OUTPUT if _is_output(name, before) else OWN if is_own else WHOLE
        elif change.git == MIXED and not change.after.is_clean:
            continue  # git merged it, as it does with a stash that it made for a rebase
        elif not is_own and not _is_rewritten_anyway(name, before, authors):
            rewritten[name[1:]] = change
    in_git = _committed_texts([*rewritten], survey) if survey else {}
    for name, change in rewritten.items():
        share = _share_lost(change, store.copies, in_git.get(name) or b"")
        if share >= _MUCH:
            change.loss = OUTPUT if _is_output("/" + name, change.before) else WHOLE
        elif share:
            change.loss = PART


def _committed_texts(names: list[str], survey: Survey) -> dict[str, bytes | None]:
    """Of those that git tracks."""
    asked: dict[str, dict[str, str]] = {}
    for name in names:
        if blob := survey.committed.get(name, NOTHING).blob:
            asked.setdefault(repository_of(name, survey.repositories) or "", {})[name] = blob
    found = {}
    for folder, blobs in asked.items():
        texts = read_blobs(f"{survey.root}/{folder}", [*blobs.values()], MAX_COMPARED)
        found.update({name: texts.get(blob) for name, blob in blobs.items()})
    return found


def _is_at_risk(path: str, before: Entry) -> bool:
    if before.kind == UNREAD:
        return paths.name(path) == ".git"  # a clone's history
    main = main_file_of(path)
    is_side_file = main != path and entry_at(main).kind == FILE  # those come and go
    return before.kind in (FILE, LINK) and not before.is_clean and not is_side_file


def _is_output(name: str, entry: Entry) -> bool:
    if not entry.is_ignored:
        return False
    is_in_build_folder = any(step in MADE_AGAIN for step in name.split("/")[:-1])
    is_program = (
        entry.mode & 0o100 and entry.size > _SMALLEST_PROGRAM and "." not in paths.name(name)
    )
    return bool(is_in_build_folder or is_program or regex(_COMPILED).search(name))


def _is_rewritten_anyway(name: str, entry: Entry, authors: list[Author]) -> bool:
    if all(author.kind == EDIT for author in authors):
        return True
    if any(author.link == NAMED for author in authors) or not entry.is_ignored:
        return False
    return _is_output(name, entry) or regex(_REPORTS).search(name) is not None


def _share_lost(change: Change, copies: Copies, committed: bytes) -> float:
    """Of the words that git does not have. Counting words, a formatter takes none."""
    before, after = change.before, change.after
    if before.kind == LINK or after.kind == LINK or after.is_clean:
        return 1
    if (before.digest and before.digest == after.digest) or not before.size:
        return 0
    old, new = copies.read(before, MAX_COMPARED), copies.read(after, 2 * MAX_COMPARED)
    if old is None or new is None:
        return _share_of_large(before, after, copies)
    if new.startswith(old):
        return 0
    if b"\0" in old[:8000] and not is_database(old):
        return 1
    from collections import Counter

    words = regex(r"\w+").findall
    in_git, was, now = [Counter(words(one.decode("latin-1"))) for one in (committed, old, new)]
    own = was - in_git
    gone = own - (now - in_git)
    return sum(gone.values()) / sum(own.values()) if own else 0


def _share_of_large(before: Entry, after: Entry, copies: Copies) -> float:
    """By its two ends, since reading it all would cost as much as copying it."""
    if after.size < before.size:
        return 1
    if not (before.copy and after.copy):
        return 0 if after.inode == before.inode and after.size > before.size else 1
    old, new = [copies.read(_part(one, 0), MAX_COMPARED) or b"" for one in (before, after)]
    if is_database(old):
        return _MUCH / 2 if is_database(new) else 1
    at = max(before.size - 4096, 0)
    ends = [copies.read(_part(one, at, before.size - at), MAX_COMPARED) for one in (before, after)]
    has_only_grown = after.size > before.size and new.startswith(old) and ends[0] == ends[1]
    return 0 if has_only_grown else 1


def _part(entry: Entry, start: int, size: int = 4096) -> Entry:
    return Entry(
        FILE, size=min(size, entry.size - start), copy=entry.copy, offset=entry.offset + start
    )
