"""The content of the files that git does not ignore, in a form that is cheap to take and compare.

A fingerprint is {"root", "head", "differs", "stamps"}: a commit, and the blob id of each file
that differs from it ("" if the file is gone). Outside git there is no commit, and every file
differs. `stamps` lets the next fingerprint skip files that were not touched.
"""

from __future__ import annotations

import os
import stat
import time

from hookc_runtime import paths, system
from hookc_runtime.limit import TimeLimit
from hookc_runtime.process import GitError, git
from hookc_runtime.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.jsonio import Json

MAX_FILES_OUTSIDE_GIT = 200_000
# With no git to say what is ignored: these, and what the root's .gitignore lists.
_NEVER_SOURCE = (
    ".git .hg .svn node_modules .venv venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox "
    ".nox .gradle .hypothesis .DS_Store .coverage"
).split()
_SETTLED_SECONDS = 2  # a younger file could change again within its time stamp


def take(root: str, earlier: Json | None = None) -> Json:
    with TimeLimit(0):
        stamps = earlier["stamps"] if earlier and earlier["root"] == root else {}
        checkout = Project(root).checkout_of(root)
        if checkout and not _is_ignored(checkout.top, root):
            try:
                return _in_git(root, checkout.top, stamps)
            except GitError:
                pass  # no git here, or a repository that it refuses
        ids, stamps = blob_ids(root, _walk(root), stamps, lambda names: _own_ids(root, names))
        return {"root": root, "head": "", "differs": ids, "stamps": stamps}


def is_whole(value: Json | None) -> bool:
    kinds = {"root": str, "head": str, "differs": dict, "stamps": dict}
    return value is not None and all(isinstance(value.get(k), kind) for k, kind in kinds.items())


def _is_ignored(top: str, root: str) -> bool:
    try:
        return top != root and bool(git(top, "check-ignore", root))
    except GitError:
        return False


def _in_git(root: str, top: str, stamps: Json) -> Json:
    inside = paths.within(root, top) or ""
    options = "--porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all"
    head, committed = "", {}
    for entry in git(root, "status", *options.split(), *(["."] if inside else [])).split("\0"):
        if entry.startswith("# branch.oid ") and "(" not in entry:
            head = entry[13:]
        elif entry[:2] in ("1 ", "u "):
            fields = entry.split(" ", 8 if entry[0] == "1" else 10)
            committed[fields[-1]] = _id(fields[6 if entry[0] == "1" else 8])
        elif entry[:2] == "? ":
            committed.setdefault(entry[2:].rstrip("/"), "")
    committed = {name[len(inside) :].lstrip("/"): blob for name, blob in committed.items()}
    ids, stamps = blob_ids(root, list(committed), stamps, lambda names: hash_files(root, names))
    differs = {
        name: ids.get(name, "") for name, blob in committed.items() if ids.get(name, "") != blob
    }
    return {"root": root, "head": head, "differs": differs, "stamps": stamps}


def _id(blob: str) -> str:
    return blob if blob.strip("0") else ""


def hash_files(root: str, names: list[str], *options: str) -> list[str]:
    def quoted(name: str) -> str:
        escaped = f"{root}/{name}".replace("\\", "\\\\").replace('"', '\\"')
        return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"\n'

    text = "".join(map(quoted, names))
    return git(root, "hash-object", *options, "--stdin-paths", text=text).split()


def _blob_id(data: bytes) -> str:
    import hashlib

    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def _own_ids(root: str, names: list[str]) -> list[str]:
    import hashlib

    found = []
    for name in names:
        with open(f"{root}/{name}", "rb") as file:
            digest = hashlib.sha1(b"blob %d\0" % os.fstat(file.fileno()).st_size)
            while chunk := file.read(2**20):
                digest.update(chunk)
        found.append(digest.hexdigest())
    return found


def blob_ids(
    root: str, names: list[str], stamps: Json, hash_all: Callable[[list[str]], list[str]]
) -> tuple[dict[str, str], Json]:
    """The id of each that exists, and the stamps for next time."""
    ids: dict[str, str] = {}
    fresh, unknown, settled = {}, [], time.time() - _SETTLED_SECONDS
    for name in names:
        path = f"{root}/{name}"
        try:
            about = os.lstat(path)
        except OSError:
            continue
        if stat.S_ISLNK(about.st_mode):
            ids[name] = _blob_id(os.fsencode(os.readlink(path)))
        elif stat.S_ISDIR(about.st_mode) and system.exists(path + "/.git"):
            inner = take(path)
            differs = repr(sorted(inner["differs"].items())) if inner["differs"] else ""
            ids[name] = inner["head"] + (differs and system.short_hash(differs))
        elif stat.S_ISREG(about.st_mode):
            stamp = f"{about.st_size} {about.st_mtime_ns} {about.st_ctime_ns} {about.st_ino}"
            known, _, blob = str(stamps.get(name, "")).rpartition(" ")
            if known == stamp:
                ids[name] = blob
            elif os.access(path, os.R_OK):
                unknown.append(name)
            else:
                ids[name] = system.short_hash(stamp)
            if max(about.st_mtime, about.st_ctime) < settled:
                fresh[name] = stamp
    ids.update(zip(unknown, hash_all(unknown) if unknown else []))
    return ids, {name: f"{stamp} {ids[name]}" for name, stamp in fresh.items()}


def _walk(root: str) -> list[str]:
    from hookc_runtime import state
    from hookc_runtime.path_patterns import path_matches
    from hookc_runtime.shell.line import File

    lines = system.read_text(root + "/.gitignore").splitlines()
    ignored = [line.strip() for line in lines if line.strip() and line[0] != "#"]
    project, own_state = Project(root), state.folder()

    def counts(folder: str, name: str) -> bool:
        file = File(f"{folder}/{name}", frozenset(("reads",)))
        if name in _NEVER_SOURCE or file.path == own_state:
            return False
        return not (ignored and path_matches(ignored, file, project, "", reach=False))

    found: list[str] = []
    for folder, folders, names in os.walk(root):
        folder = folder.replace(os.sep, "/")
        folders[:] = [name for name in folders if counts(folder, name)]
        found += [f"{folder}/{name}"[len(root) + 1 :] for name in names if counts(folder, name)]
        if len(found) > MAX_FILES_OUTSIDE_GIT:
            raise paths.TooLarge(
                f"{root} is outside git and has over {MAX_FILES_OUTSIDE_GIT:,} files"
            )
    return found


def differences(before: Json, after: Json) -> list[str]:
    """The files whose content is not the same. Raises GitError if a commit has gone."""
    old: dict[str, str] = {}
    new: dict[str, str] = {}
    if before["head"] != after["head"]:
        root = after["root"]
        ends = [
            end["head"] or git(root, "hash-object", "-t", "tree", "--stdin").strip()
            for end in (before, after)
        ]
        fields = git(root, "diff-tree", "-r", "-z", "--relative", "--no-renames", *ends).split("\0")
        for about, name in zip(fields[::2], fields[1::2]):
            old[name], new[name] = map(_id, about.split()[2:4])
    old.update(before["differs"])
    new.update(after["differs"])
    # A name that only one side has is as committed on the other, and so not the same.
    return sorted(name for name in {**old, **new} if old.get(name) != new.get(name))
