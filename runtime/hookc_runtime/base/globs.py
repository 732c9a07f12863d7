"""One path pattern: gitignore's, with `~/` for home and `//` for the file system's root."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.paths import FOLDS_CASE
from hookc_runtime.base.regex import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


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

    def matches(self, names: list[str], is_plain_file: Callable[[], bool]) -> bool:
        above, itself, _ = self._states(names)
        return above or (itself and not (self.folders_only and is_plain_file()))

    def beneath(self, names: list[str]) -> list[str] | None:
        """The rest of the pattern, if it is anchored and could match beneath this folder."""
        if self.names[:1] == ["**"]:
            return None
        unfinished = [at for at in self._states(names)[2] if at < len(self.names)]
        return self.names[max(unfinished) :] if unfinished else None


_parsed: dict[str, PathPattern] = {}


def parsed(text: str) -> PathPattern:
    if text not in _parsed:
        _parsed[text] = PathPattern(text)
    return _parsed[text]
