"""What was found in a shell line: its simple commands, their words and their files."""

from __future__ import annotations

from hookc_runtime.base import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WINDOWS_SHELLS = ("pwsh", "powershell", "cmd")  # their lines are read by walk/powershell


class Word:
    """A word after expansion. What cannot be known ahead stays in `text` as it was written."""

    __slots__ = ("feeders", "known", "operator", "pattern", "stands_for", "start", "text")

    def __init__(self, text: str, known: bool = True, pattern: str = "", start: int = -1) -> None:
        self.text = text
        self.known = known
        self.pattern = pattern  # set if the shell will expand wildcards in it
        self.operator = ""  # for a redirection's target, with its descriptor: 2>>
        self.start = start  # its place in the line, if it has one
        self.feeders: list[Command] = []  # the commands substituted into it
        self.stands_for: list[Word] = []  # for find's {}: the files meant

    def piece(self, text: str) -> Word:
        """A part of this word, such as an option's attached value."""
        word = Word(text, self.known, text if self.pattern and paths.has_wildcard(text) else "")
        word.feeders = self.feeders
        return word


class StandIn(Word):
    """A name directly under one of find's folders, for all the files that it finds by that name."""

    __slots__ = ("find",)
    find: tuple[Word, ...]


class File:
    """One path that a call touches. A path behind a link gives two: as given, and resolved.

    `uses` holds condition names: reads, writes, deletes, wipes, touches, changed. It also
    holds `tree` when everything beneath the path is written with it.
    """

    __slots__ = ("given", "path", "search", "uses")

    def __init__(self, path: str, uses: frozenset[str], given: str = "") -> None:
        self.path = path
        self.uses = uses
        self.given = given or path
        self.search: tuple[tuple[Word, ...], str] | None = None  # a stand-in's find, and its folder


class Form:
    """A simple command as written, or with something taken off its front."""

    __slots__ = ("cwd", "program", "readings", "text", "words")

    def __init__(self, words: list[Word], cwd: str) -> None:
        self.words = words
        self.cwd = cwd
        self.program = words[0].text if words else ""
        self.text = " ".join([word.text for word in words])
        self.readings: list[Any] = []  # filled by programs.arguments


class Command:
    """A simple command. `forms[0]` is as written, and `forms[-1]` is what finally runs."""

    def __init__(self, forms: list[Form]) -> None:
        self.forms = forms
        self.span = (-1, -1)  # its place in the line, or that of the command that holds it
        self.redirects: list[tuple[str, Word]] = []  # ("read" or "write", target)
        self.feeders: list[Command] = []  # by a pipe or a substitution
        self.pipeline: list[Command] = []  # if it ends one of simple commands: all of them
        self.code_feeders: list[Command] = []  # those that supply code for it to run
        self.input: str | None = None  # its standard input, where that is known
        self.opaque = False
        self.forks_itself = False
        self.only_text = False  # the `cat` of $(cat <<'EOF' ...)
        self.handed_on = False  # found in text that another command runs
        self.guessed = False  # it runs only if an unknown option before it takes a value
        self.way: list[str] = []  # for one that the line only starts: the steps that lead to it
        self.in_file = False  # one of them is a file, which may not run it
        self.source_file = ""  # the file that it, or its input, was read from
        self.message: str | None = None  # of a git commit or tag, where that is known
        # The latest command before it that may check out another branch. That one names the next.
        self.last_switch: Command | None = None
        # Groups of those. It runs only if one of each group has succeeded.
        self.sure_switches: list[list[Command]] = []
        self.files: list[File] | None = None  # filled by programs.files
        self.upstream_matches: dict[int, bool] = {}  # answers kept by command_patterns

    def identity(self) -> object:
        """Equal for two commands only if their words and their folder are all there is to them."""
        words = self.forms[0].words
        is_more = self.redirects or self.feeders or self.code_feeders or self.input is not None
        is_more = is_more or self.last_switch is not None
        if is_more or self.handed_on or self.forks_itself or self.message is not None:
            return self
        return self.forms[0].cwd, *[w.text if w.known and not w.pattern else w for w in words]

    @property
    def text(self) -> str:
        return self.forms[0].text

    @property
    def cwd(self) -> str:
        return self.forms[-1].cwd


class Line:
    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.error = ""  # the syntax error, if it has one
        self.uncertainty = ""  # why no rule may approve it, if there is a reason
        self.alters_shell: list[Command] = []  # they may change what a later command does
        self.has_background = False  # it starts something with `&`
        self.final_cwd: str | None = None
        # The commands at its end that must all have succeeded if the line did.
        self.must_succeed: list[Command] = []

    def doubt(self, why: str) -> None:
        """An earlier reason stays."""
        self.uncertainty = self.uncertainty or why

    @property
    def opaque(self) -> bool:
        return any(command.opaque for command in self.commands)
