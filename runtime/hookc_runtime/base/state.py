"""What hookc keeps between runs, outside the repository. Losing it must change no guard."""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, paths, system
from hookc_runtime.base.system import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
_KEPT_SESSIONS = 300
_BINARY = getattr(os, "O_BINARY", 0)


def folder() -> str:
    shared = system.getenv("XDG_STATE_HOME") or paths.home() + "/.local/state"
    return system.getenv("HOOKC_STATE_DIR") or shared + "/hookc"


def path_of(name: str) -> str:
    return f"{folder()}/{name}"


def session(session_id: str) -> str:
    """The name of a conversation's own folder."""
    return "sessions/" + system.short_hash(session_id)


def safe_name(text: str) -> str:
    """The text itself if it is safe as a file's name, so that the launcher finds the file too."""
    is_safe = text.replace("-", "").replace("_", "").isalnum() and text.isascii()
    return text if is_safe and len(text) < 100 else system.short_hash(text)


def make_folder(path: str) -> None:
    for step in reversed(paths.ancestors(paths.absolute(os.getcwd(), path))):
        if not system.is_folder(step):
            try:
                os.mkdir(step, 0o700)
            except FileExistsError:
                continue
    if paths.name(paths.parent(path)) == "sessions":
        trim(paths.parent(path), _KEPT_SESSIONS)


def open_file(path: str, flags: int) -> int:
    flags |= os.O_CREAT | _BINARY
    try:
        return os.open(path, flags, 0o600)
    except FileNotFoundError:
        make_folder(paths.parent(path))
        return os.open(path, flags, 0o600)


def write(name: str, data: bytes, keep: int = 0) -> bool:
    """Replaces the file in one step. With `keep`, its folder holds no more files than that."""
    path = path_of(name)
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(open_file(draft, os.O_WRONLY | os.O_TRUNC), "wb") as file:
            file.write(data)
        system.replace(draft, path, 0.2)
    except OSError:
        _remove(draft)
        return False
    if keep:
        trim(paths.parent(path), keep)
    return True


def append(name: str, data: bytes) -> bool:
    """In one write, so that parallel hooks' lines do not mix."""
    try:
        with open(open_file(path_of(name), os.O_WRONLY | os.O_APPEND), "wb", buffering=0) as file:
            file.write(data)
    except OSError:
        return False
    return True


def save(name: str, value: object, keep: int = 0) -> bool:
    return write(name, jsonio.dumps({"format": FORMAT, "value": value}).encode(), keep)


def load(name: str, kind: type) -> Any:
    """What `save` stored, or None if that is missing, damaged or of another kind."""
    try:
        stored = jsonio.loads(system.read_text(path_of(name)) or "{}")
        value = stored["value"] if stored["format"] == FORMAT else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return value if isinstance(value, kind) else None


def name_after(now: float, digits: int, earlier: list[str]) -> str:
    """The time as a name that sorts after the earlier ones, even if the clock was set back."""
    fraction = str(int(now % 1 * 10**digits)).zfill(digits)
    name, last = time.strftime("%Y%m%d-%H%M%S-", time.gmtime(now)) + fraction, max(earlier or [""])
    if name > last:
        return name
    day, _, rest = last.partition("-")
    counted = str(int(rest.replace("-", "")) + 1).zfill(6 + digits)
    return f"{day}-{counted[:6]}-{counted[6:]}"


def claim(name: str) -> bool:
    """False if this was claimed before. Of parallel hooks, exactly one gets True."""
    try:
        os.close(open_file(path_of(name), os.O_WRONLY | os.O_EXCL))
    except FileExistsError:
        return False
    except OSError:
        pass
    return True


def due(key: str, seconds: float) -> bool:
    """True at most once in that many seconds."""
    if not seconds:
        return True
    name = "every/" + system.short_hash(key)
    last = load(name, float)
    if last is not None and 0 <= time.time() - last < seconds:
        return False
    # Parallel hooks all saw the same last time, so one claim on it settles the race.
    if not claim(f"{name}.{last or int(time.time() // seconds)}"):
        return False
    if not save(name, time.time(), 500):
        forget(f"{name}.")
    return True


def forget(prefix: str) -> None:
    """Removes the files whose names start this way."""
    where, _, start = path_of(prefix).rpartition("/")
    for name in system.names_in(where):
        if name.startswith(start):
            _remove(f"{where}/{name}")


def trim(where: str, keep: int) -> None:
    names = system.names_in(where)
    if len(names) > keep:
        ages = {path: age(path) for path in (f"{where}/{name}" for name in names)}
        soon = time.time() + 60  # what is dated later was written before the clock was set back
        for path in sorted(ages, key=lambda one: (ages[one] < soon, ages[one]))[: -keep * 3 // 4]:
            for inner in system.names_in(path):
                _remove(f"{path}/{inner}")
            _remove(path)


def expire(name: str, seconds: float) -> None:
    """Removes the folder's files that are older than that. It looks once a day."""
    names = system.names_in(path_of(name))
    for one in names if names and due("expire " + name, 86400) else ():
        if age(path_of(f"{name}/{one}")) < time.time() - seconds:
            _remove(path_of(f"{name}/{one}"))


def remove_folder(path: str) -> None:
    """With all that is in it. It may also be a file."""
    for name in () if system.link_target(path) else system.names_in(path):
        remove_folder(f"{path}/{name}")
    _remove(path)


def age(path: str) -> float:
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0


def _remove(path: str) -> None:
    try:
        (os.rmdir if system.is_folder(path) else os.unlink)(path)
    except OSError:
        return
