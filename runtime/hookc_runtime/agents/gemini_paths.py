"""The files that Gemini CLI may take a path for."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.repo.project import NEVER_SOURCE

_MOST_FOLDERS = 2_000  # its own search ends after 50, less those that git ignores


def files_meant_by(given: str, cwd: str, searches: bool = False) -> list[str]:
    """The likeliest first. With `searches`, a missing file is looked for by its path's end."""
    path = given.replace("\0", "")
    if path[:1] == "@" and path[1:].lstrip("/\\"):
        first = path.replace("\\", "/").partition("/")[0]
        is_literal = first != "@" and system.exists(paths.join(cwd, first))
        path = path if is_literal else path[1:].lstrip("/\\")
    found = [path]
    if "%" in path or path.startswith("file://"):
        found = [*dict.fromkeys([paths.from_url(path), path.removeprefix("file://")])]
    is_there = any(system.exists(paths.join(cwd, one)) for one in found)
    if searches and not is_there and not paths.is_absolute(path):
        return _ending_in(path.replace("\\", "/"), cwd) + found
    return found


def _ending_in(end: str, top: str) -> list[str]:
    folders, found = [top], []
    for folder in folders:  # it grows on the way
        for name in system.names_in(folder):
            path = f"{folder}/{name}"
            if name == paths.name("/" + end) and path.endswith(end):
                found.append(path)
            elif len(folders) < _MOST_FOLDERS and name not in NEVER_SOURCE[:4]:
                folders += [path] if system.is_folder(path) and not system.link_target(path) else []
    return found
