"""Text that may be one of several, as when a variable is set in both arms of a conditional."""

from __future__ import annotations

from hookc_runtime.base import paths

Choices = list[str]

UNKNOWN = "\uf025"  # stands for text that only running something could tell
MAX_COMBINATIONS = 16
MAX_CHOICES = 64
MAX_TEXT = 2**20


def distinct(choices: Choices) -> Choices:
    """Past the limit, the rest count as one that is unknown."""
    found = list(dict.fromkeys(choices))
    if sum(map(len, found)) > MAX_TEXT:
        raise paths.TooLarge(f"a variable's value is over {MAX_TEXT >> 20} MB")
    return found if len(found) <= MAX_CHOICES else [*found[: MAX_CHOICES - 1], UNKNOWN]


def combinations(parts: list[Choices]) -> list[list[str]]:
    """One choice from each part: in every way while those are few, else so that each is used."""
    found: list[list[str]] = [[]]
    for part in parts:
        if len(part) == 1:
            for earlier in found:
                earlier.append(part[0])
        elif len(found) * len(part) <= MAX_COMBINATIONS:
            found = [[*earlier, choice] for earlier in found for choice in part]
        else:
            count = max(len(found), len(part))
            found = [[*found[at % len(found)], part[at % len(part)]] for at in range(count)]
    return found


def joined(parts: list[Choices], between: str = "") -> Choices:
    return distinct([between.join(texts) for texts in combinations(parts)])


def for_a_shell(text: str) -> str:
    """What is unknown becomes a variable, except before a program's name, where it may be empty."""
    bare = text.lstrip(UNKNOWN)
    return (bare if bare[:1].isalpha() else text).replace(UNKNOWN, "${UNKNOWN}")


def output_of(command: str, cwd: str, root: str) -> str:
    """What the few commands print that build files use to find a folder or a program."""
    words = command.partition("2>")[0].partition("||")[0].split()
    if words == ["pwd"]:
        return cwd
    if words == ["git", "rev-parse", "--show-toplevel"]:
        return root
    if words[:-1] in (["which"], ["command", "-v"], ["type", "-p"]):
        return words[-1]
    if words[:1] == ["echo"] and not any(sign in command for sign in "$`|;&<>*\"'\\"):
        return " ".join(words[1:])
    return UNKNOWN
