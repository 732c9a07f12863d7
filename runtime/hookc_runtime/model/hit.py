"""A rule that matched, with what it matched."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Call
    from hookc_runtime.repo.diffs import Found
    from hookc_runtime.shell.line import Command, File


class Hit:
    def __init__(
        self, rule: Json, command: Command | None = None, file: File | None = None
    ) -> None:
        self.rule = rule
        self.commands = [command] if command else []
        self.files = [file] if file else []
        self.lines: list[Found] = []  # by which `adds` and its like held
        self.parts: list[Call] = []  # of a call that has parts: those that matched

    def include(self, other: Hit) -> None:
        self.commands += other.commands
        self.files += other.files
        known = {id(found) for found in self.lines} if other.lines else ()
        self.lines += [found for found in other.lines if id(found) not in known]
