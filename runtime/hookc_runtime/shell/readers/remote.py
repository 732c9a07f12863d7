"""What ssh and containers share: a command that is sent elsewhere, with what it is fed."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command
from hookc_runtime.shell.programs.catalogue import row_of
from hookc_runtime.shell.programs.output import files_fed_to
from hookc_runtime.shell.readers.databases import fed_files, run_by
from hookc_runtime.shell.readers.start import Start, quoted, source_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BARE_SHELL = r"(?:sudo )?(?:\S*/)?(?:ba|da|z|a)?sh(?: -[a-bd-z]+)*(?: --.*)?$"  # it runs its input


def elsewhere(root: str) -> Callable[[str], str]:
    """A path on another machine is outside the project, even if it is spelled the same."""
    return lambda path: path if paths.within(path, root) is None else "/elsewhere" + path


def sent(text: str, cwd: str, place: Callable[[str], str], command: Command) -> list[Start]:
    if not text:
        return []
    fed = command.input
    start = Start(text if fed is None else f"printf %s {quoted([fed])} | {{ {text}\n}}", cwd)
    if regex(_BARE_SHELL).match(text.replace("'", "")):
        for word in files_fed_to(command)[:1]:
            path = paths.absolute(command.cwd, word.text)
            start = Start(source_of(path), cwd, path)
    start.place = place
    programs = [(row_of(name).like or [name])[0] for name in regex(r"[\w.-]+").findall(text)]
    clients = [name for name in programs if row_of(name).starts == "statements"]
    return [start, *(run_by(clients[0], fed_files(command), command.cwd) if clients else [])]
