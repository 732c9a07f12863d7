"""What is at some paths now, and whether that is as an entry says."""

from __future__ import annotations

import os

from hookc_runtime.base import paths, system
from hookc_runtime.repo.entries import (
    COMMITTED,
    FILE,
    LINK,
    LINK_IN_GIT,
    NOTHING,
    Entry,
    digest_of,
    entry_at,
)
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import blob_id, blobs_named, hash_files
from hookc_runtime.repo.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from hookc_runtime.records.journal.record import Change


def read_present(changes: Mapping[str, Change]) -> dict[str, Entry]:
    """With the digest or the blob id of each file that only its content can tell."""
    present: dict[str, Entry] = {}
    for path, change in sorted(changes.items()):
        # Beneath a folder that has become a link, what is seen is another folder's.
        is_cut_off = any(present.get(up, NOTHING).kind == LINK for up in paths.ancestors(path)[1:])
        entry = present[path] = NOTHING if is_cut_off else entry_at(path)
        ends = [
            one for one in (change.before, change.after) if one.digest and one.size == entry.size
        ]
        if entry.kind == FILE and ends:
            try:
                entry.digest = digest_of(path)[0]
            except OSError:
                entry.digest = "unreadable"
    in_git = [p for p, one in changes.items() if COMMITTED in (one.before.kind, one.after.kind)]
    add_blobs({path: present[path] for path in in_git})
    return present


def add_blobs(entries: dict[str, Entry]) -> None:
    for top, places in by_checkout([p for p in entries if entries[p].kind == FILE]).items():
        try:
            for path, blob in zip(places, hash_files(top, places)):
                entries[path].blob = blob
        except GitError:  # then they equal nothing that is committed
            continue


def by_checkout(places: list[str]) -> dict[str, list[str]]:
    project, found = Project("/"), dict[str, list[str]]()
    for path in places:
        if checkout := project.checkout_of(paths.parent(path)):
            found.setdefault(checkout.top, []).append(path)
    return found


def is_as(present: Entry, entry: Entry) -> bool:
    if entry.kind != COMMITTED:
        return present.equals(entry)
    if entry.mode == LINK_IN_GIT:
        return (
            present.kind == LINK and blob_id(os.fsencode(present.target), entry.blob) == entry.blob
        )
    has_mode = system.WINDOWS or present.mode & 0o100 == entry.mode & 0o100
    return present.kind == FILE and has_mode and present.blob == entry.blob


def kept_by_git(entries: dict[str, Entry]) -> set[str]:
    """Those of these committed entries whose blobs git still has."""
    found = set()
    for top, places in by_checkout([*entries]).items():
        try:
            blobs = blobs_named(top, [entries[path].blob for path in places])
        except GitError:
            continue
        found.update([path for path in places if entries[path].blob in blobs])
    return found


def committed_bytes(path: str, entry: Entry) -> bytes:
    """As a checkout would write them. Raises GitError."""
    folder = paths.nearest_folder(path)
    as_checked_out = ["--filters", "--path=" + path[len(folder) + 1 :]]
    form = ["blob"] if entry.mode == LINK_IN_GIT else as_checked_out
    return os.fsencode(git(folder, "cat-file", *form, entry.blob))
