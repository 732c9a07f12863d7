"""Fetches one pack with the user's own git, and writes its files out. Nothing of it is run."""

import os
import posixpath
import re
import tempfile
from pathlib import Path

from hookc.failure import Failure
from hookc.language.shelf import GitUse
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.secrets.redact import redact

MAX_BYTES, MAX_FILES = 20 * 2**20, 2000
# git's own files, and what hookc generates where the pack's repository uses it too.
_LEFT_OUT = (
    r"(?i)(^|/)\.git|^(\.claude/hooks/hookc|\.hookc|hooks\.packs)/|(^|/)(__pycache__/|\.DS_Store$)"
)


def fetch(use: GitUse, beside: Path, into: Path) -> str:
    """Returns the commit. A relative address starts at `beside`."""
    url = str(beside / os.path.expanduser(use.url)) if re.match(r"[^:]*(/|$)", use.url) else use.url
    with tempfile.TemporaryDirectory() as scratch:
        try:
            commit = _commit(scratch, url, use.ref)
            files = _files(scratch, commit)
        except (GitError, ValueError) as error:
            cause = redact(str(error), [])
            raise Failure(
                f"cannot fetch `{use.name}` ({use.url} at {use.ref}): {cause}\nNothing was changed."
            ) from None
    for name, (mode, data) in files.items():
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).write_bytes(data)
        (into / name).chmod(0o755 if mode == "100755" else 0o644)
    return commit


def _commit(scratch: str, url: str, ref: str) -> str:
    git(scratch, "init", "-q", "--bare")
    fetching = ("fetch", "-q", "--no-recurse-submodules")
    try:
        git(scratch, *fetching, "--depth=1", "--", url, ref)
        ref = "FETCH_HEAD"
    except GitError:
        if not re.fullmatch("[0-9a-f]{7,64}", ref):
            raise
        git(scratch, *fetching, "--tags", "--", url, "refs/heads/*:refs/heads/*")  # for a commit
    return git(scratch, "rev-parse", "--verify", f"{ref}^{{commit}}").strip()


def _files(scratch: str, commit: str) -> dict[str, tuple[str, bytes]]:
    """Each one's mode and content. A link to a file of the pack becomes a copy of it."""
    rows = [
        row.split("\t", 1) for row in git(scratch, "ls-tree", "-rlz", commit).split("\0") if row
    ]
    blobs = {
        name: about.split()
        for about, name in rows
        if " blob " in about and not re.search(_LEFT_OUT, name)
    }
    if len(blobs) > MAX_FILES or sum(int(about[3]) for about in blobs.values()) > MAX_BYTES:
        raise ValueError(f"a pack may have {MAX_FILES:,} files and {MAX_BYTES >> 20} MB")
    asked = "".join(about[2] + "\n" for about in blobs.values())
    data, at, files = os.fsencode(git(scratch, "cat-file", "--batch", text=asked)), 0, {}
    for name, (mode, _, _, size) in blobs.items():
        if _leaves(name) or re.search(r"[\\:]|(^|/)\.\.?(/|$)", name):
            raise ValueError(f"it has a file with the unsafe name `{name}`")
        at = data.index(b"\n", at) + 1
        files[name], at = (mode, data[at : at + int(size)]), at + int(size) + 1
    found = {}
    for name in files:
        target = name
        for _ in range(40):
            if files.get(target, ("",))[0] == "120000":
                link = os.fsdecode(files[target][1])
                target = posixpath.normpath(posixpath.join(posixpath.dirname(target), link))
        if _leaves(target):
            raise ValueError(f"its link `{name}` leads outside the repository")
        if files.get(target, ("120000",))[0] != "120000":
            found[name] = files[target]
    return found


def _leaves(path: str) -> bool:
    return path.startswith("/") or path.split("/")[0] == ".."
