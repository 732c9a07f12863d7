"""How a command must start for an `allow` rule to cover it. None means that nothing is known.

An approval takes each command as it is written, and needs them all. So a line whose first command
starts in another way cannot be approved.
"""

from hookc.build import needles
from hookc.language.model import Json
from hookc_runtime.shell.services.table import CLIS

# After these, the first word of a line is not its first command.
_NO_COMMANDS = (";", "if ", "while ", "until ", "for ", "select ", "case ", "time ", "coproc ")
_MAX_LENGTH = 24


def approved_starts(keys: Json) -> set[str] | None:
    """Of the command's words, each with a space after it."""
    found = set(_NO_COMMANDS)
    for pattern in keys.get("command", [{}]):
        starts = _starts_of(pattern)
        if not starts or not all(starts):
            return None
        found.update(start[:_MAX_LENGTH] for start in starts)
    return found


def _starts_of(pattern: Json) -> set[str]:
    if "glob" in pattern:
        return {_start_of(pattern["glob"])}
    if "regex" in pattern:
        return needles.regex_starts(pattern["regex"])
    if "service" in pattern:
        return {_start_of(name) for name in CLIS}
    found: set[str] = set()
    for programs, *steps in pattern.get("program", []):
        for name in programs:
            if steps and "*" not in name and name != "python3":
                found.update(f"{name} {_start_of(step)}" for step in [*steps[0], "-*"])
            else:
                found.add(name if name == "python3" else _start_of(name))  # or python3.12
    return found


def _start_of(glob: str) -> str:
    return (glob + " ").partition("*")[0]
