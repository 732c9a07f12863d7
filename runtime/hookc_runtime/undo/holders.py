"""Which files a running program has open."""

from __future__ import annotations

import os
import shutil
import subprocess

from hookc_runtime.base import paths, system


def held_open(places: list[str], databases: list[str]) -> set[str]:
    """Those of `places` that are open for writing, and those of `databases` that are open at all.

    Windows itself refuses to replace an open file.
    """
    by_real_path = {paths.entry(path): path for path in (*places, *databases)}
    if not by_real_path:
        return set()
    holders = _by_proc(by_real_path) if os.path.isdir("/proc/self/fd") else _by_lsof(by_real_path)
    found = {path for path, writes in holders if writes or path in databases}
    return found | {path for path in databases if _is_locked(path)}


def _by_proc(wanted: dict[str, str]) -> list[tuple[str, bool]]:
    found = []
    for process in filter(str.isdigit, system.names_in("/proc")):
        for number in system.names_in(f"/proc/{process}/fd"):
            path = system.link_target(f"/proc/{process}/fd/{number}").removesuffix(" (deleted)")
            if path in wanted:
                about = system.read_text(f"/proc/{process}/fdinfo/{number}").split()
                flags = int(about[about.index("flags:") + 1], 8) if "flags:" in about else os.O_RDWR
                found.append((wanted[path], bool(flags & (os.O_WRONLY | os.O_RDWR))))
    return found


def _by_lsof(wanted: dict[str, str]) -> list[tuple[str, bool]]:
    program = shutil.which("lsof")
    if not program:
        return []
    listed = subprocess.run([program, "-nPw", "-Fan"], capture_output=True).stdout
    found, access = [], ""
    for line in os.fsdecode(listed).splitlines():
        if line[:1] == "a":
            access = line[1:]
        elif line[:1] == "n" and line[1:] in wanted:
            found.append((wanted[line[1:]], access != "r"))
    return found


def _is_locked(path: str) -> bool:
    """This also finds a program in a container or of another user, whose files are not listed."""
    if system.WINDOWS or not os.path.isfile(path):
        return False
    import fcntl

    try:
        with open(path, "r+b") as file:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except OSError:  # it is not this user's to write
        return False
    return False
