"""Finds what can go back by a move, which needs no copy whatever the size."""

from __future__ import annotations

import os

from hookc_runtime.base import paths
from hookc_runtime.repo.entries import ABSENT, COMMITTED, FILE, UNREAD, Entry
from hookc_runtime.undo.present import add_blobs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.undo.history import Outcome


def find_moves(
    wanted: dict[str, Entry],
    present: dict[str, Entry],
    changes: dict[str, Outcome],
    left: dict[str, str],
) -> dict[str, str]:
    """Each old path with the present one, in the order in which to move them.

    What lies inside a folder that is moved is taken out of `wanted`.
    """
    moves = _of_folders(wanted, present, changes, left)
    whole = {*moves, *moves.values()}
    for path in [path for path in wanted if not whole.isdisjoint(paths.ancestors(path)[1:])]:
        del wanted[path]
    pending = _of_files(wanted, present)
    while ready := _ready(pending, present):
        moves.update(ready)
        pending = {old: new for old, new in pending.items() if old not in ready}
    return moves


def _of_folders(
    wanted: dict[str, Entry],
    present: dict[str, Entry],
    changes: dict[str, Outcome],
    left: dict[str, str],
) -> dict[str, str]:
    """A folder goes whole only if nothing in it has changed since it was moved."""
    new = {present[p].inode: p for p in wanted if present[p].is_folder and not wanted[p].is_folder}
    above_left = {up for path in left for up in paths.ancestors(path)[1:]}
    moves: dict[str, str] = {}
    for old, entry in wanted.items():
        target = new.get(entry.inode, "") if entry.is_folder and present[old].kind == ABSENT else ""
        if not target or target in above_left or not present[target].is_same_file(entry):
            continue
        is_inside_one = not moves.keys().isdisjoint(paths.ancestors(old))
        if not is_inside_one and _has_free_way(old) and _is_as_moved(old, target, changes, present):
            moves[old] = target
    return moves


def _is_as_moved(
    old: str, new: str, changes: dict[str, Outcome], present: dict[str, Entry]
) -> bool:
    if changes[new].after.kind == UNREAD:
        return True
    is_known = changes[old].before.kind != UNREAD
    for folder, folders, names in os.walk(new):
        for path in [paths.join(folder, name) for name in folders + names]:
            earlier = changes.get(old + path[len(new) :])
            if path not in changes and not os.path.exists(new + "/.git"):
                return False  # someone has added it
            if is_known and earlier and present[path].has_content:
                if not present[path].is_same_file(earlier.before):
                    return False
        folders[:] = [one for one in folders if _is_read(changes.get(paths.join(folder, one)))]
    inside = [p for p in changes if p.startswith(old + "/") and changes[p].before.kind != ABSENT]
    return all(os.path.lexists(new + path[len(old) :]) for path in inside)


def _is_read(folder: Outcome | None) -> bool:
    return folder is not None and folder.after.kind != UNREAD


def _of_files(wanted: dict[str, Entry], present: dict[str, Entry]) -> dict[str, str]:
    """A file is known by its size and its time, which also last through a move to another disk."""
    files = {path: present[path] for path in wanted if present[path].kind == FILE}
    if any(entry.kind == COMMITTED for entry in wanted.values()):
        add_blobs({path: entry for path, entry in files.items() if wanted[path].kind == ABSENT})
    places: dict[object, list[str]] = {}
    for path, entry in files.items():
        for mark in ((entry.size, entry.mtime, entry.mode), (entry.blob, entry.mode & 0o100)):
            places.setdefault(mark, []).append(path)
    moves: dict[str, str] = {}
    taken: set[str] = set()
    for old, entry in wanted.items():
        if entry.kind == COMMITTED:
            found = places.get((entry.blob, entry.mode & 0o100), [])
        else:
            alike = (
                places.get((entry.size, entry.mtime, entry.mode), []) if entry.kind == FILE else []
            )
            found = [path for path in alike if files[path].inode == entry.inode]
            found = found or [
                p for p in alike if not entry.copy and _is_far(old, p) and len(alike) == 1
            ]
        if new := next((path for path in found if path not in taken and path != old), ""):
            moves[old] = new
            taken.add(new)
    return moves


def _is_far(old: str, new: str) -> bool:
    return os.stat(paths.nearest_folder(old)).st_dev != os.lstat(new).st_dev


def _ready(pending: dict[str, str], present: dict[str, Entry]) -> dict[str, str]:
    """Those whose old place holds no folder, and no file that must itself be moved first."""
    waiting = set(pending.values())
    return {
        old: new
        for old, new in pending.items()
        if old not in waiting and not present[old].is_folder and _has_free_way(old)
    }


def _has_free_way(path: str) -> bool:
    above = paths.ancestors(path)[1:]
    known = [up for up in above if os.path.lexists(up)]
    return os.path.isdir(known[0]) and not os.path.islink(known[0])
