"""Hooks run copies of a git pack's files, so that `hookc update` alone changes nothing they do."""

import os
import re
from pathlib import Path

from hookc.language.model import Json
from hookc.language.shelf import COPIES, files_in

FILES = "files"  # the folder for them, among the generated files
_NAMED = re.compile(
    rf"""(?P<start>(?:^|[;&|(\n])\s*)?(?P<lead>["']?(?:\./|\$\{{?\w+\}}?"?/)?)"""
    rf"""(?<![\w.-]){re.escape(COPIES)}/(?P<path>[\w./-]+)"""
)


def copies_for(path: Path, root: Path) -> dict[str, Path]:
    """If the file is a pack's: all of that pack's files, which it may read, by their new names."""
    if not path.is_relative_to(root / COPIES) or path == root / COPIES:
        return {}
    pack = root / COPIES / path.relative_to(root / COPIES).parts[0]
    files = [file for file in files_in(pack) if file.is_file()]
    return {f"{FILES}/{file.relative_to(root).as_posix()}": file for file in files}


def redirect_commands(value: object, root: Path, folder: Path) -> dict[str, Path]:
    """Points each command in the lowered value at the copies. Returns the copies that it needs."""
    needed: dict[str, Path] = {}
    if isinstance(value, dict) and COPIES + "/" in str(value.get("text", "")):
        needed = _redirect(value, root, folder)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            needed.update(redirect_commands(item, root, folder))
    return needed


def _redirect(command: Json, root: Path, folder: Path) -> dict[str, Path]:
    needed: dict[str, Path] = {}
    way = Path(os.path.relpath(folder, root)).as_posix()

    def to_copy(named: re.Match[str]) -> str:
        path = root / COPIES / named["path"]
        needed.update(copies_for(path, root))
        is_program = named["start"] is not None and path.is_file()
        start = (named["start"] or "") + (_interpreter(path) + " " if is_program else "")
        return f"{start}{named['lead']}{way}/{FILES}/{COPIES}/{named['path']}"

    command["sh"] = _NAMED.sub(to_copy, command.get("sh") or command["text"])
    return needed


def _interpreter(script: Path) -> str:
    """A copy has no run bit."""
    first = script.read_bytes().partition(b"\n")[0].decode(errors="replace").strip()
    return first[2:].strip() if re.fullmatch(r"#![\w/ .-]+", first) else "sh"
