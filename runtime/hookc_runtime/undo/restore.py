"""Carries a plan out. What it replaces is saved first, so a restore can be undone."""

from __future__ import annotations

import contextlib
import os
import shutil

from hookc_runtime.base import paths, system
from hookc_runtime.records.journal.databases import main_file_of
from hookc_runtime.records.journal.record import NAMED, RESTORE, UNLIKELY, Author, Change, Record
from hookc_runtime.repo.entries import ABSENT, COMMITTED, LINK, LINK_IN_GIT, UNREAD, Entry, entry_at
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.undo.plan import CHANGED
from hookc_runtime.undo.present import committed_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.copies import Copies
    from hookc_runtime.records.journal.journal import Journal
    from hookc_runtime.undo.plan import Plan

_DRAFT = ".hookc-restoring"


def begin(plan: Plan, cause: str, journal: Journal) -> str:
    """Saves what is about to be replaced. Returns the id by which to undo the restore."""
    changes = {path: Change(plan.present[path], entry) for path, entry in plan.wanted.items()}
    try:
        for path in plan.replaced:
            journal.store.copies.keep(path, plan.present[path])
        for path, entry in plan.rest_of_databases().items():
            journal.store.copies.keep(path, entry)
            changes[path] = Change(entry, entry)
    except OSError as error:
        raise ValueError(
            f"what this would replace cannot be kept ({error}). Nothing was changed"
        ) from None
    for old, new in plan.moves.items():
        if plan.present[new].is_folder:  # so that it goes as a whole again
            moved = entry_at(new)
            moved.kind = UNREAD
            changes[old].after = changes[new].before = moved
        else:
            changes[old].after = plan.present[new]
    for path, change in changes.items():
        change.staged = plan.changes[path].staged
    author = Author(journal.new_id(), "", "", "", RESTORE, cause, NAMED, True)
    running = [
        call.author.linked(UNLIKELY, False) for call in journal.ledger.calls if not call.ended
    ]
    journal.ledger.restoring = author.id
    journal.save()  # first, so that no kill leaves a record which looks finished
    journal.write(Record([author, *running], changes))
    journal.save()
    return author.id


def carry_out(plan: Plan, copies: Copies) -> None:
    """A file that has changed even since the plan was made is left."""
    replaced = plan.replaced
    plan.give_up([p for p in replaced if not entry_at(p).is_same_file(plan.present[p])], CHANGED)
    # An old database must never meet a newer log, even if this is killed half way.
    for path in plan.replaced:
        if main_file_of(path) != path and main_file_of(path) in plan.changes:
            os.unlink(path)
    for old, new in plan.moves.items():
        _make_way(old, plan)
        _move(new, old)
    for path, entry in reversed(plan.wanted.items()):
        if path not in plan.moves and _must_go_first(entry_at(path), entry, path, plan):
            _remove(path)
    for path, entry in plan.wanted.items():
        if entry.kind != ABSENT and path not in plan.moves:
            _make_way(path, plan)
            if entry.is_folder:
                os.makedirs(path, 0o700, exist_ok=True)
            else:
                _replace(path, entry, copies)
    for path, entry in reversed(plan.wanted.items()):
        if entry.is_folder:
            os.chmod(path, entry.mode)


def _must_go_first(now: Entry, wanted: Entry, path: str, plan: Plan) -> bool:
    if ABSENT in (now.kind, plan.present[path].kind):  # the latter may be seen through a link
        return False
    return wanted.kind == ABSENT or wanted.is_folder != now.is_folder


def _make_way(path: str, plan: Plan) -> None:
    for folder in reversed(paths.ancestors(path)[1:]):
        if not os.path.isdir(folder):
            os.mkdir(folder, 0o700 if folder in plan.wanted else 0o777)


def _move(source: str, target: str) -> None:
    try:
        system.replace(source, target)
    except OSError:  # it is on another disk
        draft = f"{paths.parent(target)}/{_DRAFT}"
        if os.path.isdir(source):
            shutil.copytree(source, draft, symlinks=True, dirs_exist_ok=True)
        else:
            shutil.copy2(source, draft)
        system.replace(draft, target)
        (shutil.rmtree if os.path.isdir(source) else os.unlink)(source)


def _remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        with contextlib.suppress(OSError):  # what has come into it since stays
            os.rmdir(path)
    else:
        os.unlink(path)


def _replace(path: str, entry: Entry, copies: Copies) -> None:
    draft = f"{paths.parent(path)}/{_DRAFT}"
    if os.path.lexists(draft):
        os.unlink(draft)
    try:
        if entry.kind == LINK:
            os.symlink(entry.target, draft)
        elif entry.kind == COMMITTED:
            _check_out(path, entry, draft)
        else:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.writelines(copies.pieces(entry))
            os.chmod(draft, entry.mode)
            if entry.mtime:
                os.utime(draft, ns=(entry.mtime, entry.mtime))
        system.replace(draft, path)
    finally:
        if os.path.lexists(draft):
            os.unlink(draft)


def _check_out(path: str, entry: Entry, draft: str) -> None:
    try:
        data = committed_bytes(path, entry)
    except GitError as error:
        raise OSError(str(error)) from None
    if entry.mode == LINK_IN_GIT:
        os.symlink(os.fsdecode(data), draft)
        return
    mode = 0o777 if entry.mode & 0o100 else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)


def stage_again(plan: Plan) -> dict[str, str]:
    """Returns the blobs that were left out: git is busy, or something newer is staged there."""
    left = {}
    for path in plan.wanted:
        staged, folder = plan.changes[path].staged, paths.nearest_folder(path)
        if staged is None:
            continue
        name = path[len(folder) + 1 :]
        try:
            git(folder, "cat-file", "-e", staged.blob)
            git(folder, "diff", "--cached", "--quiet", "--diff-filter=d", "--", f":(literal){name}")
            name = git(folder, "rev-parse", "--show-prefix").removesuffix("\n") + name
            git(
                folder,
                "update-index",
                "--add",
                "--cacheinfo",
                f"{staged.mode:o}",
                staged.blob,
                name,
            )
        except GitError:
            left[path] = staged.blob
    return left
