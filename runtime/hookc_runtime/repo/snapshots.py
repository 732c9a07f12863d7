"""Snapshots of the working tree: commits under refs/hookc/snapshots, with files byte for byte."""

from __future__ import annotations

import os
import stat
import tempfile
import time

from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.repo.entries import FILE, LINK, entry_at
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import hash_files
from hookc_runtime.repo.project import Checkout
from hookc_runtime.repo.survey import Survey

FORMAT = 1
MAX_FILE = 50 * 2**20
_LEFT_OUT = "Hookc-Left-Out: "
_AUTHOR = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "hookc"), ("EMAIL", "hookc@localhost"))
}


def prefix(checkout: Checkout) -> str:
    """Each worktree keeps its own."""
    is_main = checkout.git_dir == checkout.shared_dir
    return "refs/hookc/snapshots/" + ("main" if is_main else "wt-" + paths.name(checkout.git_dir))


def listed(checkout: Checkout) -> list[tuple[str, str, str, str]]:
    """Id, tree, time and cause of each, the newest first."""
    fields = "%(refname:lstrip=-1) %(tree) %(creatordate:iso-strict) %(subject)"
    text = git(
        checkout.top, "for-each-ref", "--sort=-refname", f"--format={fields}", prefix(checkout)
    )
    return [(a, b, c, d) for a, b, c, d in (line.split(" ", 3) for line in text.splitlines())]


def left_out(checkout: Checkout, name: str) -> list[str]:
    """The files that were too large for this snapshot."""
    lines = git(checkout.top, "cat-file", "commit", f"{prefix(checkout)}/{name}").splitlines()
    return [jsonio.loads(line[len(_LEFT_OUT) :]) for line in lines if line.startswith(_LEFT_OUT)]


def save(checkout: Checkout, cause: str, also: list[str] | None = None) -> tuple[str, list[str]]:
    """The snapshot's id (the last one's, if nothing has changed), and the files left out."""
    tree, large = working_tree(checkout, also)
    earlier = listed(checkout)
    if earlier and earlier[0][1] == tree:
        return earlier[0][0], large
    message = f"{cause}\n\nHookc-Snapshot-Format: {FORMAT}\n"
    message += "".join(f"{_LEFT_OUT}{jsonio.dumps(name)}\n" for name in large)
    commit = git(
        checkout.top, "commit-tree", "--no-gpg-sign", tree, text=message, variables=_AUTHOR
    )
    name = state.name_after(time.time(), 3, [one[0] for one in earlier])
    git(checkout.top, "update-ref", f"{prefix(checkout)}/{name}", commit.strip())
    return name, large


def prune(checkout: Checkout, keep: int) -> None:
    old = "".join(f"delete {prefix(checkout)}/{name}\n" for name, *_ in listed(checkout)[keep:])
    if old:
        git(checkout.top, "update-ref", "--stdin", text=old)


def working_tree(checkout: Checkout, also: list[str] | None = None) -> tuple[str, list[str]]:
    """Stores the files that git does not ignore, and `also` whatever their size.

    Returns their tree's id, and the names of those that were too large.
    """
    top, survey = checkout.top, Survey(checkout.top, is_deep=False)
    if "" not in survey.repositories:
        raise GitError(f"git cannot read {top}")
    rows, converted = _as_committed(top, survey.repositories[""].head)
    own = [name for name, entry in survey.files.items() if not entry.is_ignored]
    entries = {name: entry_at(f"{top}/{name}") for name in [*converted, *(also or [])]}
    entries.update({name: survey.files[name] for name in own})
    large = {name for name in entries if entries[name].size > MAX_FILE}.difference(also or [])
    files = []
    for name, entry in entries.items():
        rows.pop(name, None)
        if entry.kind == LINK:
            blob = git(top, "hash-object", "-w", "--stdin", text=entry.target).strip()
            rows[name] = f"120000 {blob}"
        elif entry.kind == FILE and name not in large and os.access(f"{top}/{name}", os.R_OK):
            files.append(name)
    # No filters: line endings and LFS files must come back as they were.
    blobs = hash_files(top, [f"{top}/{name}" for name in files], "-w", "--no-filters")
    for name, blob in zip(files, blobs):
        rows[name] = f"{100755 if entries[name].mode & stat.S_IXUSR else 100644} {blob}"
    listing = "".join(f"{row}\t{name}\0" for name, row in rows.items())
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": scratch + "/index"}
        git(top, "update-index", "--add", "-z", "--index-info", text=listing, variables=index)
        return git(top, "write-tree", variables=index).strip(), sorted(large)


def _as_committed(top: str, head: str) -> tuple[dict[str, str], list[str]]:
    """The mode and blob of each file in HEAD, and those that a checkout has given other bytes."""
    rows, converted = {}, []
    for line in git(top, "ls-tree", "-r", "-z", "--long", head).split("\0")[:-1] if head else ():
        about, _, name = line.partition("\t")
        mode, kind, blob, size = about.split()
        if kind == "blob" and mode != "120000" and int(size) != system.size_of(f"{top}/{name}"):
            converted.append(name)
        elif kind == "blob":
            rows[name] = f"{mode} {blob}"
    return rows, converted
