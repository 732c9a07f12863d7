"""make's functions of text alone."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.readers.choices import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

UNSET = "\uf026"  # stands for a variable that no makefile sets
FILES = "\uf027"  # stands for the names of files that exist, as `$(shell find …)` gives them


def is_known(text: str) -> bool:
    return UNKNOWN not in text and UNSET not in text and FILES not in text


def stem_of(pattern: str, name: str) -> str | None:
    """What the pattern's % stands for in the name, or None if it does not match."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if name == pattern else None
    fits = len(name) >= len(before + after) and name.startswith(before) and name.endswith(after)
    return name[len(before) : len(name) - len(after)] if fits else None


def patsubst(pattern: str, replacement: str, text: str) -> str:
    def replaced(word: str) -> str:
        stem = word if word in (UNKNOWN, FILES) else stem_of(pattern.strip(), word)
        return word if stem is None else replacement.strip().replace("%", stem, 1)

    return _each(text, replaced)


def _each(text: str, change: Callable[[str], str]) -> str:
    return " ".join([word if word == UNSET else change(word) for word in text.split()])


def _filter(patterns: str, text: str, keep: bool) -> str:
    listed = set(patterns.split())
    wild = [pattern for pattern in listed if "%" in pattern]

    def kept(word: str) -> str:
        matches = word in listed or any(stem_of(pattern, word) is not None for pattern in wild)
        if not is_known(word):
            return word
        if keep and not matches and not is_known(patterns):
            return UNSET  # which may or may not be empty
        return word if matches == keep else ""

    return _each(text, kept).strip()


def _findstring(wanted: str, text: str) -> str:
    if wanted in text and is_known(wanted):
        return wanted
    return "" if is_known(wanted + text) else UNSET


def _wordlist(first: str, last: str, text: str) -> str:
    if not (first.strip().isdecimal() and last.strip().isdecimal()):
        return UNKNOWN
    words = text.split()
    return " ".join(words[int(first) - 1 : int(last)]) or ("" if is_known(text) else UNKNOWN)


def _suffix(word: str) -> str:
    _, dot, ending = paths.name(word).rpartition(".")
    return dot + ending if dot else ""


def _folder(word: str) -> str:
    if "/" in word:
        return word.rpartition("/")[0] + "/"
    return "./" if is_known(word) else word + "/"


def _join(firsts: str, seconds: str) -> str:
    left, right = firsts.split(), seconds.split()
    count = max(len(left), len(right))
    return " ".join(["".join(left[at : at + 1] + right[at : at + 1]) for at in range(count)])


# Each with the number of its arguments.
FUNCTIONS: dict[str, tuple[int, Callable[..., str]]] = {
    "subst": (3, lambda old, new, text: text.replace(old, new) if old else text + new),
    "patsubst": (3, patsubst),
    "strip": (1, lambda text: " ".join(text.split())),
    "findstring": (2, _findstring),
    "filter": (2, lambda patterns, text: _filter(patterns, text, keep=True)),
    "filter-out": (2, lambda patterns, text: _filter(patterns, text, keep=False)),
    "sort": (1, lambda text: " ".join(sorted(set(text.split())))),
    "word": (2, lambda number, text: _wordlist(number, number, text)),
    "wordlist": (3, _wordlist),
    "words": (1, lambda text: str(len(text.split())) if is_known(text) else UNKNOWN),
    "firstword": (1, lambda text: "".join(text.split()[:1])),
    "lastword": (1, lambda text: "".join(text.split()[-1:])),
    "dir": (1, lambda text: _each(text, _folder)),
    "notdir": (1, lambda text: _each(text, paths.name)),
    "suffix": (1, lambda text: _each(text, _suffix)),
    "basename": (1, lambda text: _each(text, lambda word: word.removesuffix(_suffix(word)))),
    "addsuffix": (2, lambda suffix, text: _each(text, lambda word: word + suffix)),
    "addprefix": (2, lambda prefix, text: _each(text, lambda word: prefix + word)),
    "join": (2, _join),
    "info": (1, lambda text: ""),
    "warning": (1, lambda text: ""),
    "error": (1, lambda text: ""),
}
