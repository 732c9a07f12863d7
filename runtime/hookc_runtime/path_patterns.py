"""Path patterns: gitignore's, with `~/` for home and `//` for the file system's root."""

from __future__ import annotations

import sys

from hookc_runtime import paths, system
from hookc_runtime.regex import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.project import Project
    from hookc_runtime.shell.line import File

FOLDS_CASE = sys.platform in ("darwin", "win32")  # as their usual file systems do


class PathPattern:
    def __init__(self, text: str) -> None:
        self.negated = text[:1] == "!"
        text = text[self.negated :]
        self.start = "root" if text[:2] == "//" else "home" if text[:2] in ("~", "~/") else "base"
        text = text[1:] if self.start == "home" or text[:2] == "./" else text
        self.folders_only = text[-1:] == "/"
        anchored = self.start != "base" or "/" in text.rstrip("/") or text in ("/", ".")
        if "\\" in text:
            text = regex(r"\\(.)").sub(lambda found: paths.escape_wildcards(found[1]), text)
        names = [name for name in (text.lower() if FOLDS_CASE else text).split("/") if name]
        self.names = [name for name in names if name != "."] if anchored else ["**", *names]
        if self.names[-1:] == ["**"]:
            self.names = [*self.names[:-1], "*"]  # what is inside, and so all that is beneath that

    def _states(self, names: list[str]) -> tuple[bool, bool, set[int]]:
        """Whether a folder above matched, whether the path did, and how far the pattern got."""
        own, states, above = self.names, {0}, False
        for name in names:
            above = above or len(own) in states
            following = set()
            for at in states:
                while at < len(own) and own[at] == "**":
                    following.add(at)
                    at += 1
                if at < len(own) and (own[at] == name or paths.name_matches(own[at], name)):
                    following.add(at + 1)
            states = following
            if above or not states:
                break
        return above, len(own) in states, states

    def matches(self, names: list[str], file: File) -> bool:
        above, itself, _ = self._states(names)
        if above or not itself:
            return above
        return not self.folders_only or "tree" in file.uses or not _is_plain_file(file)

    def beneath(self, names: list[str]) -> list[str] | None:
        """The rest of the pattern, if it is anchored and could match beneath this folder."""
        if self.names[:1] == ["**"]:
            return None
        unfinished = [at for at in self._states(names)[2] if at < len(self.names)]
        return self.names[max(unfinished) :] if unfinished else None


def _is_plain_file(file: File) -> bool:
    if system.exists(file.path):
        return not system.is_folder(file.path)
    return file.uses.isdisjoint(("wipes", "tree")) and not file.uses <= {"touches"}


_parsed: dict[str, PathPattern] = {}
_needles: dict[str, str] = {}


def parsed(text: str) -> PathPattern:
    if text not in _parsed:
        _parsed[text] = PathPattern(text)
    return _parsed[text]


def _needle(text: str) -> str:
    """Text that every matching path holds. Looking for it first spares most of the matching."""
    if text not in _needles:
        pieces = text.lstrip("!~").replace("/", "*").split("*")
        plain = "" if "?" in text or "[" in text or "\\" in text else max(pieces, key=len)
        _needles[text] = "" if plain == "." else plain.lower()
    return _needles[text]


def may_match(texts: list[str], files: list[File]) -> list[File]:
    """A quick first sieve for many files."""
    everything = "\n".join([file.path for file in files]).lower()
    needles = [n for n in {_needle(text) for text in texts if text[0] != "!"} if n in everything]
    return [file for file in files if any(n in file.path.lower() for n in needles)]


def path_matches(texts: list[str], file: File, project: Project, base: str, reach: bool) -> bool:
    """The last pattern that matches decides. With `reach`, a tree counts for what is beneath."""
    folders = {"root": "/", "home": project.home, "base": project.folder(base, file.path)}
    starts = {start: project.spellings(folder) for start, folder in folders.items()}
    if _verdict(texts, file.path, file, starts):
        return True
    if not reach or "tree" not in file.uses:
        return False
    if system.exists(file.path) and not system.is_folder(file.path):
        return False
    for index, pattern in enumerate(map(parsed, texts)):
        for start in [] if pattern.negated else starts[pattern.start]:
            names = _names(file.path, start)
            if names is not None:
                rest, under = pattern.beneath(names), file.path
            elif _names(start, file.path) is not None:
                rest, under = pattern.names, start
            else:
                continue
            if rest is not None:
                sample = paths.normal("/".join([under, *rest]))
                if _verdict(texts[index + 1 :], sample, file, starts) is not False:
                    return True
    return False


def _names(path: str, start: str) -> list[str] | None:
    inside = paths.within(path.lower(), start.lower()) if FOLDS_CASE else paths.within(path, start)
    return None if inside is None else inside.split("/") if inside else []


def _verdict(texts: list[str], path: str, file: File, starts: dict[str, list[str]]) -> bool | None:
    folded = path.lower()
    for text in reversed(texts):
        if _needle(text) in folded or not folded.isascii():
            pattern = parsed(text)
            for folder in starts[pattern.start]:
                names = _names(path, folder)
                if names is not None and pattern.matches(names, file):
                    return not pattern.negated
    return None
