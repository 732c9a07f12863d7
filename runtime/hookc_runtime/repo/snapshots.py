"""Snapshots of the working tree: commits under refs/hookc/snapshots, with files byte for byte."""

from __future__ import annotations

import os
import stat
import tempfile
import time

from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.repo import fingerprint
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.project import Checkout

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
    top = checkout.top
    names = git(top, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    sized = [name for name in names if system.size_of(f"{top}/{name}") > MAX_FILE]
    large = {name for name in sized if not os.path.islink(f"{top}/{name}")}.difference(also or [])
    names = [name for name in dict.fromkeys([*names, *(also or [])]) if name and name not in large]
    known = "snapshots/" + system.short_hash(top)
    try:
        tree, stamps = _store(top, names, state.load(known, dict) or {})
    except GitError:
        tree, stamps = _store(top, names, {})  # git has since thrown a remembered blob away
    state.save(known, stamps, 50)
    return tree, sorted(large)


def _store(top: str, names: list[str], stamps: dict[str, str]) -> tuple[str, dict[str, str]]:
    modes, ids = {}, {}
    for name in names:
        path = f"{top}/{name}"
        mode = os.lstat(path).st_mode if os.path.lexists(path) else 0
        if stat.S_ISLNK(mode):
            modes[name] = "120000"
            ids[name] = git(top, "hash-object", "-w", "--stdin", text=os.readlink(path)).strip()
        elif stat.S_ISREG(mode) and os.access(path, os.R_OK):
            modes[name] = "100755" if mode & stat.S_IXUSR else "100644"
    # No filters: line endings and LFS files must come back as they were.
    plain, stamps = fingerprint.blob_ids(
        top,
        [name for name in modes if name not in ids],
        stamps,
        lambda unknown: fingerprint.hash_files(top, unknown, "-w", "--no-filters"),
    )
    entries = "".join(f"{modes[name]} {blob}\t{name}\0" for name, blob in {**ids, **plain}.items())
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": scratch + "/index"}
        git(top, "update-index", "--add", "-z", "--index-info", text=entries, variables=index)
        return git(top, "write-tree", variables=index).strip(), stamps
