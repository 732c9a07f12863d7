"""Puts entries back. What they replace is saved first, so a restore can be undone."""

from __future__ import annotations

import contextlib
import os
import shutil

from hookc_runtime.base import paths, system
from hookc_runtime.records.journal.entries import is_at
from hookc_runtime.repo.git import GitError, git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.records.journal.journal import Journal
    from hookc_runtime.records.journal.store import Store

_DRAFT = ".hookc-restoring"
_LINK_IN_GIT = "120000"


def committed_bytes(path: str, entry: Json) -> bytes | None:
    """As a checkout would write them, or None if git no longer has them."""
    folder = next(up for up in paths.ancestors(paths.parent(path)) if system.is_folder(up))
    form = (
        ["blob"]
        if entry["mode"] == _LINK_IN_GIT
        else ["--filters", "--path=" + path[len(folder) + 1 :]]
    )
    try:
        return os.fsencode(git(folder, "cat-file", *form, entry["blob"]))
    except GitError:
        return None


def is_in_place(path: str, entry: Json) -> bool:
    if entry["kind"] != "git":
        return is_at(path, entry)
    if os.path.islink(path) or not os.path.isfile(path):
        target = system.link_target(path)
        return entry["mode"] == _LINK_IN_GIT and os.fsencode(target) == committed_bytes(path, entry)
    has_mode = system.WINDOWS or bool(os.stat(path).st_mode & 0o100) == (entry["mode"] == "100755")
    return has_mode and system.read_bytes(path) == committed_bytes(path, entry)


def differing(wanted: dict[str, Json]) -> dict[str, Json]:
    """Those that are not in place, with each folder before what is in it."""
    found: dict[str, Json] = {}
    for path, entry in sorted(wanted.items()):
        # Beneath a folder that has become a link, what is seen is another folder's.
        is_cut_off = any(up in found and os.path.islink(up) for up in paths.ancestors(path)[1:])
        if entry["kind"] != "special" and (is_cut_off or not is_in_place(path, entry)):
            found[path] = entry
    return found


def lacking(wanted: dict[str, Json], store: Store) -> list[str]:
    """Those that have no whole copy."""
    return [
        path
        for path, entry in wanted.items()
        if (entry["kind"] == "file" and not store.has_copy(entry))
        or (entry["kind"] == "git" and committed_bytes(path, entry) is None)
    ]


def stage_again(wanted: dict[str, Json]) -> dict[str, str]:
    """Returns the blobs that were left out: git is busy, or something newer is staged there."""
    left = {}
    for path, staged in [(path, one["staged"]) for path, one in wanted.items() if "staged" in one]:
        folder = next(up for up in paths.ancestors(paths.parent(path)) if system.is_folder(up))
        name = path[len(folder) + 1 :]
        try:
            git(folder, "cat-file", "-e", staged["blob"])
            git(folder, "diff", "--cached", "--quiet", "--diff-filter=d", "--", f":(literal){name}")
            name = git(folder, "rev-parse", "--show-prefix").removesuffix("\n") + name
            git(
                folder, "update-index", "--add", "--cacheinfo", staged["mode"], staged["blob"], name
            )
        except GitError:
            left[path] = staged["blob"]
    return left


def restore(wanted: dict[str, Json], cause: str, journal: Journal, earlier: Json | None) -> Json:
    """Returns the record that undoes it. `earlier` is that of a restore which was killed."""
    store = journal.store
    try:
        replaced = {path: store.keep(path) for path in _in_the_way(wanted)}
    except OSError as error:
        raise ValueError(
            f"what this would replace cannot be kept ({error}). Nothing was changed"
        ) from None
    replaced.update(earlier["entries"] if earlier else {})
    call = {
        "id": f"undo {journal.last_id}",
        "session": "",
        "turn": "",
        "kind": "undo",
        "cause": cause,
    }
    changes = {path: (entry, wanted.get(path, entry)) for path, entry in replaced.items()}
    record = journal.record([call], changes, unfinished=wanted)
    journal.save()
    _put_back(wanted, store)
    for one in filter(None, (earlier, record)):
        store.rewrite({**one, "unfinished": ""})
    return record


def _in_the_way(wanted: dict[str, Json]) -> list[str]:
    found: dict[str, None] = {}
    for path, entry in wanted.items():
        if any(up in wanted and os.path.islink(up) for up in paths.ancestors(path)[1:]):
            continue
        found[path] = None
        found.update({up: None for up in paths.ancestors(path)[1:] if not system.is_folder(up)})
        if entry["kind"] in ("file", "link", "git") and not os.path.islink(path):
            for folder, folders, names in os.walk(path):
                found.update({f"{folder}/{name}": None for name in folders + names})
    return list(found)


def _put_back(wanted: dict[str, Json], store: Store) -> None:
    for path, entry in wanted.items():
        if entry["kind"] == "absent":
            continue
        for up in reversed(paths.ancestors(path)[entry["kind"] != "folder" :]):
            if not system.is_folder(up) or (up in wanted and os.path.islink(up)):
                if os.path.lexists(up):
                    os.unlink(up)
                os.mkdir(up, 0o700 if wanted.get(up, {}).get("kind") == "folder" else 0o777)
        if entry["kind"] != "folder":
            _replace(path, entry, store)
    for path, entry in reversed(wanted.items()):
        if entry["kind"] == "folder":
            os.chmod(path, entry["mode"])
        elif entry["kind"] == "absent" and os.path.isdir(path) and not os.path.islink(path):
            with contextlib.suppress(OSError):  # what has come into it since stays
                os.rmdir(path)
        elif entry["kind"] == "absent" and os.path.lexists(path):
            os.unlink(path)


def _replace(path: str, entry: Json, store: Store) -> None:
    draft = f"{paths.parent(path)}/{_DRAFT}"
    if os.path.lexists(draft):
        os.unlink(draft)
    if entry["kind"] == "link":
        os.symlink(entry["target"], draft)
    elif entry["kind"] == "git":
        _check_out(path, entry, draft)
    else:
        os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        shutil.copyfile(store.content(entry["digest"]), draft)
        os.chmod(draft, entry["mode"])
        if "mtime" in entry:
            os.utime(draft, ns=(entry["mtime"], entry["mtime"]))
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    system.replace(draft, path)


def _check_out(path: str, entry: Json, draft: str) -> None:
    data = committed_bytes(path, entry) or b""
    if entry["mode"] == _LINK_IN_GIT:
        os.symlink(os.fsdecode(data), draft)
        return
    mode = 0o777 if entry["mode"] == "100755" else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
