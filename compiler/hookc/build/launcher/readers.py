"""The programs that the launcher may settle: those that only read, and that no rule names."""

from attrs import frozen

from hookc.build.lowering import literals
from hookc.language.catalogue import built_in, with_effect
from hookc.language.model import Json
from hookc_runtime.base.paths import stars_match
from hookc_runtime.shell.programs.catalogue import RUNS_NOTHING

_HARMLESS_ROLES = ("", "script")  # of an option's value: it is no file
_LEADING_CD = "cd"


@frozen
class Reader:
    """The options with which it may open or write a file that the launcher would not see."""

    letters: str
    long_starts: tuple[str, ...]  # an option may be cut short, so these are the shortest spellings
    expands_wildcards: bool


def settled_programs() -> set[str]:
    return {*with_effect("only-reads"), _LEADING_CD}


def reader_for(key: str) -> Reader:
    row = built_in()[key]
    options = row.get("options", {})
    risky = [
        name
        for name, (takes, role) in options.items()
        if role not in _HARMLESS_ROLES
        or takes == RUNS_NOTHING
        or name in row.get("never_approved", ())
    ]
    letters = {name[1] for name in options if len(name) == 2 and name not in risky}
    return Reader(
        "".join(sorted(letters.intersection(literals.LETTERS))) if options else "aen",
        tuple(sorted({name[:5] for name in risky if name[:2] == "--"})),
        "reader" in row,
    )


def named_by(pattern: Json, programs: set[str]) -> set[str] | None:
    """Those of the programs that the command pattern may match. None if its start does not tell."""
    if "service" in pattern or "code_from" in pattern or "forks_itself" in pattern:
        return set()  # no reader is a service's CLI, or runs code
    if "program" in pattern:
        listed = pattern["program"]
        return {key for key in programs if any(_may_be(steps, key.split()) for steps in listed)}
    if "glob" in pattern:
        starts = {pattern["glob"].partition("*")[0]}
    else:
        starts = literals.regex_starts(pattern["regex"]) if "regex" in pattern else set()
    if not starts or "" in starts:
        return None
    return {
        key
        for key in programs
        if any(f"{key} ".startswith(start) or start.startswith(f"{key} ") for start in starts)
    }


def _may_be(steps: list[list[str]], words: list[str]) -> bool:
    return all(
        any(stars_match(spelling.split("*"), word) for spelling in spellings)
        for spellings, word in zip(steps, words, strict=False)
    )


def readers() -> dict[Reader, list[str]]:
    """With the launcher's names for the programs that share each."""
    found: dict[Reader, list[str]] = {}
    for key in sorted(with_effect("only-reads")):
        found.setdefault(reader_for(key), []).append(key.replace(" ", "-"))
    return found
