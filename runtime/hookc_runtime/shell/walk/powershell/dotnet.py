"""Calls of .NET that touch files, name a path, download or run code."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Word
from hookc_runtime.shell.walk.powershell.values import Session

STATIC_CALL = r"(?i)\[(?:System\.)?((?:IO\.)?\w+)\]::(\w+)\("
DOWNLOADS = r"(?i)\.Download(?:String|Data|File)$"
HIDES_ITS_WORK = r"(?i)(?:\.(?:Invoke\w*|Delete)|::(?:Create|Start))$"

# A class and its method -> the POSIX command that does the same, and how many arguments are paths.
_FILE_CALLS = {
    r"(?:File|Directory) (?:Read|Open)|StreamReader new": ("cat", 1),
    r"(?:File|Directory) (?:Write|Create)|StreamWriter new": ("tee", 1),
    r"File Append": ("tee -a", 1),
    r"(?:File|Directory) Delete": ("rm -r", 1),
    r"File Copy": ("cp", 2),
    r"(?:File|Directory) Move": ("mv", 2),
}


def as_posix(session: Session, kind: str, method: str, given: list[Word]) -> list[Word]:
    """Empty if the call touches no file."""
    for pattern, (program, count) in _FILE_CALLS.items():
        if regex(rf"(?i)(?:System\.)?IO\.(?:{pattern})").match(f"{kind} {method}"):
            return [*map(Word, program.split()), *map(session.path, given[:count])]
    return []


def result_of(session: Session, kind: str, method: str, given: list[Word]) -> list[Word]:
    """Empty if it is not known."""
    called, texts = f"{kind} {method}".lower(), [word.text for word in given]
    if called in ("io.path combine", "io.path join", "io.path getfullpath") and given:
        return [Word("/".join(texts), all(word.known for word in given))]
    if called == "environment getfolderpath" and "".join(texts).lower().endswith("userprofile"):
        return [Word(session.home)]
    return []
