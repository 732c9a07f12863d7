"""How far a walk through a line has got. The walker's parts reach each other through this."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.shell.line import Command, Line, Word
from hookc_runtime.shell.walk.variables import FOLDER, Variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.syntax.tree import Node, RawWord
    from hookc_runtime.shell.walk.expansion import Expander, Value

MAX_EXPANDED = 8_000_000


class Streams:
    """What a command inherits from around it: its input, and enclosing redirections."""

    def __init__(self, feeders: list[Command] | None = None, text: str | None = None) -> None:
        self.feeders = feeders or []
        self.text = text
        self.redirects: list[tuple[str, Word]] = []
        self.forked = False  # in a pipeline or in the background

    def with_input(self, feeders: list[Command], text: str | None) -> Streams:
        streams = Streams(feeders, text)
        streams.redirects, streams.forked = self.redirects, self.forked
        return streams


class Walk:
    """Each visit returns the commands that must have succeeded last, if the node succeeded."""

    def __init__(self, project: str) -> None:
        self.line = Line()
        self.project = project
        self.functions: dict[str, Node] = {}
        self.calling: list[str] = []
        self.follows_calls_up_to = MAX_EXPANDED  # so many commands. Each body is read once anyway
        self.written: dict[str, Command] = {}  # path -> the command in this line that wrote it
        self.written_to = 0  # how many of the line's commands `written` covers
        self.holders: list[tuple[int, int]] = []  # spans of the commands that are being entered
        self.handing_on = 0
        self.guesses: dict[int, Word] = {}  # the words at which a guessed command began
        self.last_switch: Command | None = None  # these two are handed to each command
        self.sure_switches: list[list[Command]] = []
        self.switched: list[Command] = []  # if the last node succeeded, so did one of these
        self.depth = self.expanded = 0
        self.may_end_early = self.entered_missing_folder = self.goes_on_after_failure = False

    def spend(self, characters: int) -> None:
        self.expanded += characters
        if self.expanded > MAX_EXPANDED:
            raise paths.TooLarge(f"the line expands to more than {MAX_EXPANDED:,} characters")

    def sequence(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        must_succeed: list[Command] = []
        self.goes_on_after_failure |= len(node.children) > 1
        for child in node.children:
            must_succeed = self.visit(child, variables, streams)
        return must_succeed

    def folder(self, variables: Variables) -> str:
        return self.folder_of(variables.get(FOLDER)[-1])

    def folder_of(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        self.line.doubt("its folder is not known ahead")
        return self.project + "/$PWD"

    def guess(self, words: list[Word], variables: Variables, streams: Streams, cwd: str) -> None:
        """Records a command that may run. It is a guard's business, and nothing else's."""
        if id(words[0]) not in self.guesses:
            self.guesses[id(words[0])] = words[0]
            first, self.handing_on = len(self.line.commands), self.handing_on + 1
            self.run(words, variables, streams, cwd)
            self.handing_on -= 1
            for command in self.line.commands[first:]:
                command.guessed = True

    def enter(self, folder: str, variables: Variables) -> None:
        variables.set("OLDPWD", variables.get(FOLDER))
        variables.values[FOLDER] = (folder,)
        variables.values.pop("PWD", None)
        self.entered_missing_folder |= not system.is_folder(folder)

    # walker.Walker has these.

    def span(self) -> tuple[int, int]:
        raise NotImplementedError

    def record(self, command: Command) -> None:
        raise NotImplementedError

    def visit(self, node: Node, variables: Variables, streams: Streams) -> list[Command]:
        raise NotImplementedError

    def code(self, text: str, variables: Variables, streams: Streams) -> list[Command]:
        raise NotImplementedError

    def run(self, words: list[Word], variables: Variables, streams: Streams, cwd: str) -> Command:
        raise NotImplementedError

    def expanders(
        self, words: list[RawWord], variables: Variables, streams: Streams
    ) -> list[Expander]:
        raise NotImplementedError
