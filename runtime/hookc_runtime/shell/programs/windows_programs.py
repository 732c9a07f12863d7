"""Windows' own programs that touch files, each as the command that the packs know."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SWITCH = r"(?is)/([a-z?]+)(?::(.*))?$"


def as_posix(program: str, words: list[Word], path: Callable[[Word], Word]) -> list[Word]:
    """Empty for any other program."""
    switches = {found[1].lower() for word in words if (found := regex(_SWITCH).match(word.text))}
    operands = [word for word in words if not regex(_SWITCH).match(word.text)]
    if program == "findstr":
        start, operands = "cat", operands if switches & {"c", "g"} else operands[1:]
    elif program == "notepad":
        start = "cat"
    elif program == "xcopy":
        start, operands = "cp -r", operands[:2]
    elif program == "robocopy":  # which copies what is in one folder into another
        start = "rsync -r --delete" if switches & {"mir", "purge"} else "rsync -r"
        start += " --dry-run" if "l" in switches else ""
        operands = [Word(word.text + "/", word.known) for word in operands[:2]]
    elif program == "format" and any(word.text[1:] == ":" for word in operands):
        return [Word("Format-Volume"), *operands]
    else:
        return []
    return [*map(Word, start.split()), *map(path, operands)]
