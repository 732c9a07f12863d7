"""Carries out a Plan. Each file changes in one step, in an order that keeps the hooks working."""

import contextlib
import os
import shutil
from pathlib import Path

from hookc.build.plan.changes import Plan
from hookc.failure import Failure
from hookc.writing import write_file
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.scopes import LOCAL_RULES

_PERSONAL = ("hooks.local.yaml", ".claude/settings.local.json", f"{LOCAL_RULES}/")
_EXCLUDE_NOTE = "# hookc's personal files"


def refuse_unsafe(plan: Plan) -> None:
    if plan.is_downgrade and plan.files:
        raise Failure(
            f"the output was written by hookc {plan.written_by}, which is newer than this one. "
            "Upgrade hookc, or pass --force to downgrade the output"
        )
    edited = [plan.target.shown(change.path) for change in plan.files if change.edited_by_hand]
    if edited:
        raise Failure(
            f"edited by hand: {', '.join(edited)}. Nothing was written. Move the change into "
            "hooks.yaml, then pass --force to replace the file"
        )


def apply_plan(plan: Plan) -> None:
    target = plan.target
    if target.scope == "local" and plan.generated:
        exclude_personal_files(target.root)
    if plan.interim_manifest:
        write_file(plan.files[-1].path, plan.interim_manifest)
    for change in plan.files:
        if change.after is not None:
            if change.path.is_symlink() and change.path.is_relative_to(target.folder):
                change.path.unlink()  # a generated file is never written through a link
            write_file(change.path, change.after)
        else:
            change.path.unlink(missing_ok=True)
    removed = {change.path.parent for change in plan.files if change.after is None}
    # An apply that was killed may have left folders that it had emptied.
    inner = {Path(at) for folder in target.folders for at, _, _ in os.walk(folder)}
    for folder in sorted(removed | inner, reverse=True):
        if folder in inner and folder.name == "__pycache__":
            shutil.rmtree(folder, ignore_errors=True)
        with contextlib.suppress(OSError):  # stops at the first that is not empty
            while folder not in (target.root, Path.home()):
                folder.rmdir()
                if folder.name[0] == "." and folder.name != ".claude-plugin":
                    break
                folder = folder.parent


def exclude_personal_files(root: Path) -> None:
    """In .git/info/exclude, because the local scope must alter no committed file."""
    try:
        place = git(str(root), "rev-parse", "--git-path", "info/exclude").strip()
    except GitError:
        return  # outside git there is nothing to keep them out of
    path = root / place
    text = path.read_bytes() if path.exists() else b""
    if _EXCLUDE_NOTE.encode() not in text:
        lines = [_EXCLUDE_NOTE, *(f"**/{name}" for name in _PERSONAL)]
        gap = b"" if text[-1:] in b"\n" else b"\n"
        write_file(path, text + gap + "\n".join([*lines, ""]).encode())
