"""The patch format of `apply_patch`, as the Write and Edit calls that would do the same."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.model.call import FileUse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

MAX_PIECES = 5_000
_ADD, _DELETE, _UPDATE = "*** Add File:", "*** Delete File:", "*** Update File:"
_MOVE, _END_OF_FILE = "*** Move to:", "*** End of File"


class Piece:
    """A new file, a deleted one, one hunk, or the old name of a file that is moved."""

    def __init__(self, section: int, kind: str, path: str, anchor: str = "@@") -> None:
        self.section, self.kind, self.path, self.anchor = section, kind, path, anchor
        self.origin = ""  # where the file is moved from
        self.lines: list[str] = []  # each with its sign
        self.at_end = False

    def _text(self, signs: str) -> str:
        return "".join([line[1:] + "\n" for line in self.lines if line[0] in signs])

    @property
    def tool(self) -> str:
        return "Write" if self.kind == _ADD else "Edit"

    def as_input(self, cwd: str) -> Json:
        path = paths.join(cwd, self.path)
        if self.kind == _ADD:
            return {"file_path": path, "content": self._text("+")}
        return {"file_path": path, "old_string": self._text(" -"), "new_string": self._text(" +")}

    def as_use(self) -> FileUse:
        if self.kind in (_DELETE, _MOVE):
            return FileUse(self.path, "delete" if self.kind == _DELETE else "move")
        use = FileUse(self.path, "write", [self._text("+")])
        use.edits = None if self.kind == _ADD else [(self._text(" -"), self._text(" +"), False)]
        use.origin = self.origin
        return use


def pieces_of(patch: str) -> list[Piece]:
    """Lenient as the clients are: blanks around a heading, and no @@ before the first hunk."""
    found: list[Piece] = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        last, bare = found[-1] if found else None, line.strip()
        # Within a hunk, a line that starts with a blank is the file's own text.
        heading = line.rstrip() if last and last.kind == _UPDATE else bare
        kind = next((one for one in (_ADD, _DELETE, _UPDATE) if heading.startswith(one)), "")
        if kind:
            found.append(Piece(len(found), kind, heading[len(kind) :].strip()))
        elif heading == "*** End Patch":
            break
        elif last and last.kind == _UPDATE and bare.startswith(_MOVE) and not last.lines:
            found.append(Piece(last.section, _UPDATE, bare[len(_MOVE) :].strip()))
            last.kind, found[-1].origin = _MOVE, last.path
        elif last and last.kind == _UPDATE and line.startswith("@@"):
            if last.lines:
                found.append(Piece(last.section, _UPDATE, last.path))
                found[-1].origin = last.origin
            found[-1].anchor = line
        elif last and heading == _END_OF_FILE:
            last.at_end = True
        elif last and line[:1] in ("+", "-", " ", ""):
            last.lines.append(line or " ")
        if len(found) > MAX_PIECES:
            raise paths.TooLarge(f"the patch has more than {MAX_PIECES:,} files and hunks")
    return found


def patch_of(pieces: list[Piece], inputs: list[Json]) -> str:
    """The patch that does what these calls, one for each piece, would do."""
    lines, previous = ["*** Begin Patch"], None
    for piece, given in zip(pieces, inputs):
        if previous is None or previous.section != piece.section:
            lines.append(f"{_UPDATE if piece.kind == _MOVE else piece.kind} {given['file_path']}")
        elif previous.kind == _MOVE:
            lines.append(f"{_MOVE} {given['file_path']}")
        if piece.kind == _UPDATE and piece.lines:
            lines.append(piece.anchor)
        for sign, key in (("-", "old_string"), ("+", "new_string"), ("+", "content")):
            text = given.get(key, "")
            lines += [sign + line for line in text.removesuffix("\n").split("\n") if text]
        if piece.at_end:
            lines.append(_END_OF_FILE)
        previous = piece
    return "\n".join([*lines, "*** End Patch\n"])


def patches_in(line: str, cwd: str) -> list[tuple[str, str]]:
    """The folder and the text of each `apply_patch` in a shell line."""
    from hookc_runtime.shell.walk.walker import read_line

    return [
        (command.cwd, text)
        for command in read_line(line, cwd, paths.home(), cwd).commands
        if command.forms[-1].program in ("apply_patch", "applypatch")
        for text in [command.input or "", *[word.text for word in command.forms[-1].words[1:]]]
        if "*** Begin Patch" in text
    ]
