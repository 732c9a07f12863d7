"""A PowerShell line: split on its separators, matched by text, and never approved."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Line, Word
from hookc_runtime.shell.programs.wrappers import forms_of
from hookc_runtime.shell.walk.walker import MAX_COMMANDS, MAX_LENGTH

_TOKEN = r"""#[^\n]*|[;|&\n(){}]|(?:'[^']*'|"[^"`]*(?:`[\s\S][^"`]*)*"|`[\s\S]|[^\s;|&(){}])+"""
_QUOTED = r"""'([^']*)'|"([^"]*)"|`\r?\n|`(.)"""


def read_powershell(text: str, cwd: str) -> Line:
    if len(text) > MAX_LENGTH:
        raise paths.TooLarge(f"the line is longer than {MAX_LENGTH:,} characters")
    line = Line()
    line.uncertainty = "it is PowerShell"
    words: list[Word] = []
    start = end = 0
    piped = False
    for token in regex(_TOKEN).finditer(text + "\n"):
        if token[0][0] == "#":
            continue
        if token[0] not in ";|&\n(){}":
            start, end = start if words else token.start(), token.end()
            bare = regex(_QUOTED).sub(
                lambda found: found[1] or found[2] or found[3] or "", token[0]
            )
            words += [Word(bare, known=bare[:1] != "$")] if bare else []
        elif words:
            forms, opaque = forms_of(words, cwd, [])
            command = Command(forms)
            command.opaque, command.span = opaque, (start, end)
            command.feeders = line.commands[-1:] if piped else []
            line.commands.append(command)
            if len(line.commands) > MAX_COMMANDS:
                raise paths.TooLarge(f"the line has more than {MAX_COMMANDS:,} commands")
            words, piped = [], token[0] == "|"
    return line
