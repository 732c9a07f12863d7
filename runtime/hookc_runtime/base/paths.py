"""Paths as absolute text with forward slashes, and the wildcards that shells and git share."""

from __future__ import annotations

import sys

from hookc_runtime.base import system
from hookc_runtime.base.regex import regex

FOLDS_CASE = sys.platform in ("darwin", "win32")  # as their usual file systems do
_AFTER_DRIVE = (":/", ":") if system.WINDOWS else (":/",)
MAX_LINKS = 40
MAX_WILDCARD_FILES = 20_000
MAX_GLOB_FOLDERS = 200_000


class TooLarge(Exception):
    """Input is past one of the runtime's stated limits."""


def is_absolute(path: str) -> bool:
    return path[:1] == "/" or (path[1:3] in _AFTER_DRIVE and path[0].isalpha())


def _forward(path: str) -> str:
    """A Windows path with forward slashes. Elsewhere only a drive or a server marks one."""
    if system.WINDOWS or path[1:3] == ":\\" or path[:2] == "\\\\":
        path = path.replace("\\", "/")
        path = "/" + path[7:] if path[:8].upper() == "//?/UNC/" else path.removeprefix("//?/")
        if system.WINDOWS and path[:12].lower() == "//localhost/" and path[13:15] in ("$", "$/"):
            path = path[12] + ":" + path[14:]  # a drive of this machine, as a share
        return path[0].upper() + path[1:] if path[1:2] == ":" else path
    return path


def join(folder: str, path: str) -> str:
    path = _forward(path)
    if system.WINDOWS and path[:1] == "/" and path[2:3] in ("/", "") and path[1:2].isalpha():
        return path[1].upper() + ":/" + path[3:]  # Git Bash spells C:/ as /c/
    return path if is_absolute(path) else folder.rstrip("/") + "/" + path


def _root(path: str) -> str:
    """The drive or the share that the path is on, which `..` does not leave, or ""."""
    if system.WINDOWS and path[:2] == "//" and path[2:3] not in ("", "/"):
        return "/".join(path.split("/")[:4]).rstrip("/")
    return path[:2] if path[1:2] == ":" and path[0] != "/" else ""


def normal(path: str) -> str:
    """An absolute path without `.`, `..` or doubled slashes."""
    if path[:1] == "/" and path[-1] != "/" and "/." not in path and "//" not in path:
        return path
    root = _root(path)
    names: list[str] = []
    for name in path[len(root) :].split("/"):
        if name == "..":
            del names[-1:]
        elif name and name != ".":
            names.append(name)
    if root:
        return "/".join([root, *names])
    return ("/" if path[:1] == "/" else "") + "/".join(names)


def absolute(folder: str, path: str) -> str:
    return normal(join(folder, with_slashes(folder, path)))


def with_slashes(folder: str, path: str) -> str:
    """A backslash separates names, as on Windows, unless a file here really has it in its name."""
    if "\\" not in path:
        return path
    names = [] if system.WINDOWS or len(path) > 4096 else path.split("/")
    for count in range(len(names), 0, -1):
        start = "/".join(names[:count])
        if "\\" in names[count - 1] and system.exists(join(folder, start)):
            return start + path[len(start) :].replace("\\", "/")
    return path.replace("\\", "/")


def from_url(text: str) -> str:
    """With any file:// taken off, and its escapes decoded."""
    from urllib.parse import unquote

    path = unquote(text.removeprefix("file://"))
    return path[1:] if text[:8] == "file:///" and path[2:3] == ":" else path


def parent(path: str) -> str:
    return path.rpartition("/")[0] or "/"


def name(path: str) -> str:
    return path.rpartition("/")[2]


def ancestors(path: str) -> list[str]:
    """The path itself, then each folder above it."""
    found = [path]
    while found[-1] != "/":
        found.append(parent(found[-1]))
    return found


def nearest_folder(path: str) -> str:
    """The innermost above the path that exists."""
    return next(folder for folder in ancestors(parent(path)) if system.is_folder(folder))


def within(path: str, folder: str) -> str | None:
    """The path relative to the folder ("" for the folder itself), or None if it is outside."""
    if folder == "/":
        return path.lstrip("/")
    starts = (
        path[: len(folder)].lower() == folder.lower() if FOLDS_CASE else path.startswith(folder)
    )
    if starts and path[len(folder) : len(folder) + 1] in ("", "/"):
        return path[len(folder) + 1 :]
    return None


def entry(path: str) -> str:
    """Resolved but for its last name, so that a link there is meant itself."""
    return join(resolved(parent(path)), name(path))


class FoldersResolvedOnce:
    """For a `with` in which no file changes, and many paths may share a few folders."""

    known: dict[str, str] | None = None

    def __enter__(self) -> None:
        FoldersResolvedOnce.known = {}

    def __exit__(self, *error: object) -> None:
        FoldersResolvedOnce.known = None


def resolved(path: str) -> str:
    """Where the system would arrive: links followed, and `..` taken after them."""
    if system.WINDOWS:
        return normal(_forward(system.os.path.realpath(path + ("/" if path[1:] == ":" else ""))))
    if len(path) > 4096:  # longer than any system opens
        return normal(path)
    known = FoldersResolvedOnce.known
    if known is None:
        return _followed("", path) or "/"
    if path in known:
        return known[path] or "/"
    folder, _, last = path.rpartition("/")
    if folder not in known:
        known[folder] = _followed("", folder)
    return _followed(known[folder], last) or "/"


def _followed(here: str, path: str) -> str:
    """From a resolved folder. The root is "" here."""
    pending, links = path.split("/")[::-1], 0
    while pending:
        step = pending.pop()
        if step == "..":
            here = here.rpartition("/")[0]
        elif step and step != ".":
            there = here + "/" + step
            target = system.link_target(there) if links < MAX_LINKS else ""
            if target:
                links += 1
                pending += target.split("/")[::-1]
                there = "" if target[:1] == "/" else here
            here = there
    return here


def home() -> str:
    found = system.getenv("HOME")
    if not found:
        import os.path

        found = os.path.expanduser("~")
    return absolute("/", found)


def stars_match(pieces: list[str], text: str) -> bool:
    """Whether the text is these pieces with anything between them. Never backtracks."""
    if len(pieces) == 1:
        return text == pieces[0]
    at, end = len(pieces[0]), len(text) - len(pieces[-1])
    if at > end or not text.startswith(pieces[0]) or not text.endswith(pieces[-1]):
        return False
    for piece in pieces[1:-1]:
        at = text.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def name_matches(pattern: str, text: str) -> bool:
    """Whether one file name fits a pattern of `*`, `?` and `[...]`."""
    if "?" not in pattern and "[" not in pattern:
        return stars_match(pattern.split("*"), text)
    import fnmatch

    pattern = regex(r"\[:[a-z]+:\]").sub(lambda _: " -~", pattern)  # wider than the class named
    return fnmatch.fnmatchcase(text, pattern.replace("[^", "[!"))


def escape_wildcards(text: str) -> str:
    return text.replace("[", "[[]").replace("*", "[*]").replace("?", "[?]")


def expand_wildcards(folder: str, pattern: str) -> list[str]:
    """The existing files that a shell in that folder would put in the pattern's place."""
    pattern = join("", pattern) if is_absolute(_forward(pattern)) else _forward(pattern)
    drive = _root(pattern) if is_absolute(pattern) else ""
    found, pattern = [drive if is_absolute(pattern) else folder.rstrip("/")], pattern[len(drive) :]
    for step in filter(None, pattern.split("/")):
        if not has_wildcard(step):
            found = [f"{path}/{step}" for path in found]
            continue
        matched: list[str] = []
        for path in found:
            matched += (
                f"{path}/{entry}"
                for entry in system.names_in(path + "/")
                if (entry[0] != "." or step[0] == "." or system.WINDOWS)
                and name_matches(*((step.lower(), entry.lower()) if FOLDS_CASE else (step, entry)))
            )
            if len(matched) > MAX_WILDCARD_FILES:
                raise TooLarge(f"a wildcard matches more than {MAX_WILDCARD_FILES:,} files")
        found = matched
    return [path for path in found if system.exists(path) or system.link_target(path)]


def expand_glob(folder: str, pattern: str, skipping: tuple[str, ...] = ()) -> list[str]:
    """As `expand_wildcards`, where `**` is any number of folders but hidden and skipped ones."""
    steps = pattern.split("/")
    if "**" not in steps:
        return expand_wildcards(folder, pattern)
    at = steps.index("**")
    folders = expand_wildcards(folder, "/".join(steps[:at])) if at else [folder]
    for path in folders:  # which grows on the way
        inner = [f"{path}/{n}" for n in system.names_in(path) if n[0] != "." and n not in skipping]
        folders += [one for one in inner if system.is_folder(one) and not system.link_target(one)]
        if len(folders) > MAX_GLOB_FOLDERS:
            raise TooLarge(f"`{pattern}` goes through more than {MAX_GLOB_FOLDERS:,} folders")
    rest = "/".join(steps[at + 1 :]) or "*"
    found = [path for one in folders for path in expand_glob(one, rest, skipping)]
    return list(dict.fromkeys(found))
