"""A rule that matched, with what it matched."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.rule import Rule
    from hookc_runtime.repo.diffs import Found
    from hookc_runtime.shell.line import Command, File


class Hit:
    def __init__(
        self, rule: Rule, command: Command | None = None, file: File | None = None
    ) -> None:
        self.rule = rule
        self.commands = [command] if command else []
        self.files = [file] if file else []
        self.lines: list[Found] = []  # by which `adds` and its like held
        self.parts: list[Call] = []  # of a call that has parts: those that matched

    @property
    def is_sure(self) -> bool:
        """Reading a file cannot tell which of its branches runs."""
        return not self.commands or not all(command.in_file for command in self.commands)

    @property
    def way(self) -> str:
        """To what was found, if the line only starts that."""
        if not self.commands or not all(command.way for command in self.commands):
            return ""
        first = min(self.commands, key=lambda command: command.in_file)
        return " → ".join([step[:200] for step in (*first.way, first.text)])

    def include(self, other: Hit) -> None:
        self.commands += other.commands
        self.files += other.files
        known = {id(found) for found in self.lines} if other.lines else ()
        self.lines += [found for found in other.lines if id(found) not in known]
