"""Which of a call's losses still stand: neither git nor another file has what was taken."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.records.journal.damage import marks_in, marks_of
from hookc_runtime.repo.entries import entry_to_compare
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import blob_id, blobs_named
from hookc_runtime.repo.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.repo.entries import Entry
    from hookc_runtime.undo.history import Deed, History

_RECENT = 5  # commits that HEAD was at, and stashes
_MAX_COMPARED = 2**26


def still_lost(deed: Deed, history: History, kinds: tuple[str, ...]) -> list[str]:
    """The paths with a loss of one of those kinds."""
    lost = {path: one.before for path, one in deed.changes.items() if one.loss in kinds}
    if not lost:
        return []
    arrived = marks_in(
        one.after for one in deed.changes.values() if not one.after.equals(one.before)
    )
    lost = {
        path: entry
        for path, entry in lost.items()
        if arrived.isdisjoint(marks_of(entry))
        and not history.has_put_back(path, deed)
        and not entry_to_compare(path, entry).equals(entry)
    }
    in_git = _in_git(lost, deed)
    return [path for path in lost if path not in in_git]


def _in_git(lost: dict[str, Entry], deed: Deed) -> set[str]:
    """Those that a stash or a recent commit has, as after `git stash` or a switch."""
    project, by_checkout = Project(deed.store.root), dict[str, list[str]]()
    for path, entry in lost.items():
        checkout = project.checkout_of(paths.parent(path))
        if checkout and (entry.target or (entry.copy and entry.size <= _MAX_COMPARED)):
            by_checkout.setdefault(checkout.top, []).append(path)
    found = set()
    for top, places in by_checkout.items():
        commits = _recent_commits(top)
        asked = {f"{one}:{paths.within(path, top)}": path for path in places for one in commits}
        try:
            blobs = blobs_named(top, [*asked])
        except GitError:
            continue
        for name, (blob, _) in blobs.items():
            entry = lost[asked[name]]
            data = deed.store.copies.read(entry, _MAX_COMPARED) or entry.target.encode()
            if blob in (blob_id(data, blob), blob_id(data.replace(b"\r\n", b"\n"), blob)):
                found.add(asked[name])
    return found


def _recent_commits(top: str) -> list[str]:
    """Those of a stash include the one that holds its untracked files."""
    found = ["HEAD"]
    for ref, fields in (("HEAD", "%H"), ("refs/stash", "%H %P")):
        try:
            options = ("--walk-reflogs", "--no-show-signature", f"-{_RECENT}", "--format=" + fields)
            found += git(top, "log", *options, ref, "--").split()
        except GitError:  # there is none
            continue
    return [*dict.fromkeys(found)]
