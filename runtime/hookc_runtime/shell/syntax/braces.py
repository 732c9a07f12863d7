"""Brace expansion: `a{b,c}` and `{1..3}`."""

from __future__ import annotations

from hookc_runtime.base.paths import TooLarge
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.syntax.tree import MAX_DEPTH, Part

MAX_WORDS = 4096
MAX_RANGE = 256


def spellings_of(text: str) -> list[str]:
    """For text that has no quoting, such as a pattern."""
    return ["".join(part.text for part in parts) for parts in expand_braces([Part("text", text)])]


def expand_braces(parts: list[Part]) -> list[list[Part]]:
    atoms: list[Part] = []
    for part in parts:
        if part.kind == "text" and not part.quoted:
            atoms += [Part("text", text) for text in regex(r"[{},]|[^{},]+").findall(part.text)]
        else:
            atoms.append(part)
    # For each opening brace that is closed: where its commas and its closing brace are.
    groups: dict[int, list[int]] = {}
    open_groups: list[list[int]] = []
    for index, atom in enumerate(atoms):
        mark = atom.text if atom.kind == "text" and not atom.quoted else ""
        if mark == "{":
            open_groups.append([index])
        elif mark in (",", "}") and open_groups:
            open_groups[-1].append(index)
            if mark == "}":
                group = open_groups.pop()
                groups[group[0]] = group
    return [_rejoined(word) for word in _expand(atoms, groups, 0, len(atoms), 0)]


def _expand(
    atoms: list[Part], groups: dict[int, list[int]], at: int, end: int, depth: int
) -> list[list[Part]]:
    if depth > MAX_DEPTH:
        raise TooLarge(f"braces are nested more than {MAX_DEPTH} deep")
    words: list[list[Part]] = [[]]
    while at < end:
        marks = groups.get(at, [])
        choices: list[list[Part]] = []
        if len(marks) > 2:
            for before, after in zip(marks, marks[1:]):
                choices += _expand(atoms, groups, before + 1, after, depth + 1)
        elif marks and marks[1] == at + 2 and not atoms[at + 1].quoted:
            choices = _range(atoms[at + 1].text)
        if len(words) * max(len(choices), 1) * (len(words[0]) + 1) > MAX_WORDS * 64:
            raise TooLarge(f"braces expand to more than {MAX_WORDS:,} words")
        if choices:
            if len(words) * len(choices) > MAX_WORDS:
                raise TooLarge(f"braces expand to more than {MAX_WORDS:,} words")
            words = [word + choice for word in words for choice in choices]
            at = marks[-1]
        else:
            for word in words:
                word.append(atoms[at])
        at += 1
    return words


def _range(text: str) -> list[list[Part]]:
    found = regex(
        r"(?:(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})|([A-Za-z])\.\.([A-Za-z]))(?:\.\.-?([0-9]{1,18}))?"
    ).fullmatch(text)
    if not found:
        return []
    first, last = (ord(found[3]), ord(found[4])) if found[3] else (int(found[1]), int(found[2]))
    way = 1 if first <= last else -1
    numbers = range(first, last + way, way * (int(found[5] or 1) or 1))
    ends = [end for end in (found[1], found[2]) if end]
    padded = any(len(end) > 1 and end.lstrip("-")[0] == "0" for end in ends)
    width = max(map(len, ends)) if padded else 0
    texts = [chr(n) if found[3] else str(n).zfill(width) for n in numbers[:MAX_RANGE]]
    rest = [[Part("math", "{" + text + "}")]] if len(numbers) > MAX_RANGE else []
    return [[Part("text", text)] for text in texts] + rest


def _rejoined(atoms: list[Part]) -> list[Part]:
    """Joins a word's leading text again, so that `~{,/x}` still starts with a whole `~/`."""
    count = 0
    while count < len(atoms) and atoms[count].kind == "text" and not atoms[count].quoted:
        count += 1
    head = "".join(atom.text for atom in atoms[:count])
    return [Part("text", head), *atoms[count:]] if head else atoms
