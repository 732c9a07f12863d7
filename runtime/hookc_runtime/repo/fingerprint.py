"""The content of the files that git does not ignore, in a form that is cheap to take and compare.

A fingerprint is {"root", "head", "differs"}: a commit, and the blob id of each file that differs
from it ("" if the file is gone). Outside git there is no commit, and every file differs. A file
whose size, times and inode stand is not read again. "inner" has the fingerprint of each submodule
or nested repository that differs.
"""

from __future__ import annotations

import stat
import time

from hookc_runtime.base import paths, state, system
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.base.system import os
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.project import NEVER_SOURCE, Checkout, Project
from hookc_runtime.repo.unwatched import checked_out, list_unwatched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json

MAX_FILES_OUTSIDE_GIT = 200_000
_KEPT_PROJECTS = 50
_SUBMODULE = "160000"  # its mode in a tree


def take(root: str) -> Json:
    name = "stamps/" + system.short_hash(root)
    known = state.load(name, dict) or {}
    with TimeLimit(0):
        found, learnt = _take(root, known)
    if learnt != known:
        state.save(name, learnt, _KEPT_PROJECTS)
    return found


def _take(root: str, known: Json) -> tuple[Json, Json]:
    checkout = Project(root).checkout_of(root)
    if checkout and not is_ignored(checkout.top, root):
        try:
            return _in_git(root, checkout, known)
        except GitError:
            pass  # no git here, or a repository that it refuses
    stamps = known.get("plain", {})
    ids, stamps = blob_ids(root, _walk(root), stamps, lambda names: _own_ids(root, names))
    return {"root": root, "head": "", "differs": ids}, {"plain": stamps}


def is_whole(value: Json | None) -> bool:
    kinds = {"root": str, "head": str, "differs": dict}
    return value is not None and all(isinstance(value.get(k), kind) for k, kind in kinds.items())


def is_ignored(top: str, root: str) -> bool:
    try:
        return top != root and bool(git(top, "check-ignore", root))
    except GitError:
        return False


def _in_git(root: str, checkout: Checkout, known: Json) -> tuple[Json, Json]:
    inside = paths.within(root, checkout.top) or ""
    options = (
        "--porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all "
        "--ignore-submodules=none"
    )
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
    unwatched = list_unwatched(root, index_stamp(checkout), known.get("flagged"))
    for name, (_, blob) in checked_out(root, unwatched).items():
        committed.setdefault(name, blob)
    is_long = len(head) > 40 or (
        not head and "256" in git(root, "rev-parse", "--show-object-format")
    )
    inner: Json = {}
    ids, stamps = blob_ids(
        root,
        list(committed),
        known.get("git", {}),
        lambda names: hash_files(root, names),
        "sha256" if is_long else "sha1",
        inner,
    )
    differs = {
        name: ids.get(name, "") for name, blob in committed.items() if ids.get(name, "") != blob
    }
    learnt = {"git": stamps, "flagged": unwatched}
    return {"root": root, "head": head, "differs": differs, "inner": inner}, learnt


def index_stamp(checkout: Checkout) -> str:
    path = checkout.git_dir + "/index"
    return stamp_of(os.stat(path)) if system.exists(path) else ""


def stamp_of(about: os.stat_result) -> str:
    """What changes with a file's content, or "" if the file is too young to tell by."""
    # It could change again within one tick of the file system's clock.
    tick = 0.05 if about.st_ctime_ns % 10**9 else 2
    if about.st_ctime > time.time() - tick or (system.WINDOWS and about.st_mtime > time.time() - 2):
        return ""
    return f"{about.st_size} {about.st_mtime_ns} {about.st_ctime_ns} {about.st_ino}"


def _id(blob: str) -> str:
    return blob if blob.strip("0") else ""


def hash_files(root: str, names: list[str], *options: str) -> list[str]:
    def quoted(name: str) -> str:
        escaped = f"{root}/{name}".replace("\\", "\\\\").replace('"', '\\"')
        return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"\n'

    text = "".join(map(quoted, names))
    return git(root, "hash-object", *options, "--stdin-paths", text=text).split()


def _blob_id(data: bytes, algorithm: str) -> str:
    import hashlib

    return hashlib.new(algorithm, b"blob %d\0" % len(data) + data).hexdigest()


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
    root: str,
    names: list[str],
    stamps: Json,
    hash_all: Callable[[list[str]], list[str]],
    algorithm: str = "sha1",
    repositories: Json | None = None,
) -> tuple[dict[str, str], Json]:
    """The id of each that exists, and the stamps for next time. Fills `repositories`."""
    ids: dict[str, str] = {}
    fresh, unknown = {}, []
    for name in names:
        path = f"{root}/{name}"
        try:
            about = os.lstat(path)
        except OSError:
            continue
        if stat.S_ISLNK(about.st_mode):
            ids[name] = _blob_id(system.as_bytes(os.readlink(path)), algorithm)
        elif stat.S_ISDIR(about.st_mode) and system.exists(path + "/.git"):
            inner = take(path)
            if repositories is not None:
                repositories[name] = inner
            differs = repr(sorted(inner["differs"].items())) if inner["differs"] else ""
            ids[name] = inner["head"] + (differs and _blob_id(system.as_bytes(differs), "sha1"))
        elif stat.S_ISREG(about.st_mode):
            stamp = stamp_of(about)
            known, _, blob = str(stamps.get(name, "")).rpartition(" ")
            if stamp and known == stamp:
                ids[name] = blob
            elif os.access(path, os.R_OK):
                unknown.append(name)
            else:
                ids[name] = f"{about.st_size}-{about.st_ctime_ns}"
            if stamp:
                fresh[name] = stamp
    ids.update(zip(unknown, hash_all(unknown) if unknown else []))
    return ids, {name: f"{stamp} {ids[name]}" for name, stamp in fresh.items()}


def _walk(root: str) -> list[str]:
    from hookc_runtime.base.globs import parsed
    from hookc_runtime.base.paths import FOLDS_CASE

    lines = system.read_text(root + "/.gitignore").splitlines()
    ignored = [parsed(line.strip()) for line in lines if line.strip() and line[0] != "#"]
    own_state = state.folder()

    def counts(folder: str, name: str) -> bool:
        path = f"{folder}/{name}"
        if name in NEVER_SOURCE or path == own_state:
            return False
        names = (path.lower() if FOLDS_CASE else path)[len(root) + 1 :].split("/")
        for pattern in reversed(ignored):
            if pattern.matches(names, lambda: not system.is_folder(path)):
                return pattern.negated
        return True

    found: list[str] = []
    from os import sep, walk

    for folder, folders, names in walk(root):
        folder = folder.replace(sep, "/")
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
    modules: set[str] = set()
    if before["head"] != after["head"]:
        root = after["root"]
        trees = [
            end["head"] or git(root, "hash-object", "-t", "tree", "--stdin").strip()
            for end in (before, after)
        ]
        fields = git(root, "diff-tree", "-r", "-z", "--relative", "--no-renames", *trees).split(
            "\0"
        )
        for about, name in zip(fields[::2], fields[1::2]):
            old[name], new[name] = map(_id, about.split()[2:4])
            if about.split()[1] == _SUBMODULE:
                modules.add(name)
    old.update(before["differs"])
    new.update(after["differs"])
    # A name that only one side has is as committed on the other, and so not the same.
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    modules.update(before.get("inner", ()), after.get("inner", ()))
    for module in modules.intersection(names):
        if system.exists(f"{after['root']}/{module}/.git"):
            ends = inner_of(before, module), inner_of(after, module)
            try:
                names += [f"{module}/{name}" for name in differences(*ends)]
            except GitError:  # it lacks one of the commits
                names += [f"{module}/{name}" for name in ends[1]["differs"]]
    return sorted(names)


def inner_of(outer: Json, module: str) -> Json:
    """A submodule's own fingerprint, from the same moment."""
    found: Json | None = outer.get("inner", {}).get(module)
    if found:
        return found
    try:
        head = git(outer["root"], "rev-parse", "--verify", f"{outer['head'] or 'HEAD'}:./{module}")
    except GitError:
        head = ""
    return {"root": f"{outer['root']}/{module}", "head": head.strip(), "differs": {}}
