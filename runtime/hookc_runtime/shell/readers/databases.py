"""Files of statements that a database's client runs."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import has_effect
from hookc_runtime.shell.readers.start import Start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

MAX_STATEMENTS = 64 * 2**20
# How the clients' own commands bring in a file: \i, source, .read, :r and load().
_INCLUDES = (
    r"(?im)(?:^|;)[ \t]*(\\ir?|\\include\w*|\\\.|source|\.read|:r|load\()"
    r"""[ \t]*["']?([^\s"';)]+)"""
)
# A text in quotes, or a comment. MySQL runs what stands in /*! ... */.
_NO_STATEMENT = r"(?s)'[^']*'|--[^\n]*|/\*(?!!)(?:.*?\*/|.*)"
# The rows that follow a dump's COPY, up to a line with only \. on it.
_ROWS = r"(?ms)^(COPY [^\n]* FROM stdin;)$.*?(?:^\\\.$|\Z)"


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    program, arguments = form.program, arguments_of(form)
    names = [word.text for word in arguments.with_role("statements")]
    texts = [word.text for word in form.words[1:]]
    if program in ("mongo", "mongosh"):
        names += [text for text in texts if text.endswith(".js")]
    found = [paths.absolute(form.cwd, name) for name in names]
    values = [word.text for _, word in arguments.values]
    for how, name in regex(_INCLUDES).findall("\n".join([command.input or "", *texts, *values])):
        beside = command.source_file if how in ("\\ir", "\\include_relative") else ""
        found.append(paths.absolute(paths.parent(beside) if beside else form.cwd, name))
    return run_by("psql" if program == "prisma" else program, found + fed_files(command), form.cwd)


def fed_files(command: Command) -> list[str]:
    """The files that come in by a redirection, or through a pipe from `cat` and its like."""
    found = []
    while True:
        found += [word.text for role, word in command.redirects if role == "read"]
        passing = [
            one for one in command.feeders if has_effect(one.forms[-1].program, "passes-input-on")
        ]
        for one in passing:
            for word in [] if one.forms[-1].program == "tee" else one.forms[-1].words[1:]:
                matched = paths.expand_wildcards(one.cwd, word.pattern) if word.pattern else []
                found += matched or [paths.absolute(one.cwd, word.text)]
        if not passing:
            return found
        command = passing[-1]


def run_by(client: str, files: list[str], cwd: str) -> list[Start]:
    """The client once for each file, with that file's statements as its input."""
    found = []
    for path in filter(system.is_file, dict.fromkeys(files)):
        if system.size_of(path) > MAX_STATEMENTS:
            raise paths.TooLarge(f"{path} is over {MAX_STATEMENTS >> 20} MB")
        text = system.read_text(path).removeprefix("\ufeff").replace("\r\n", "\n")
        start = Start(client, cwd, path, line=0)
        start.input = (
            text if client.endswith(("mongo", "mongosh", "-cli")) else bare_statements(text)
        )
        found.append(start)
    return found


def bare_statements(text: str) -> str:
    """Without comments and data. A short text in quotes stays, since it may name a file."""

    def kept(found: Match[str]) -> str:
        is_name = found[0][0] == "'" and len(found[0]) < 300 and len(found[0].split()) == 1
        return found[0] if is_name else " "

    return regex(_NO_STATEMENT).sub(kept, regex(_ROWS).sub(r"\1", text))
