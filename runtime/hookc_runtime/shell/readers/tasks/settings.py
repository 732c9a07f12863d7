"""A task runner's file. It may hold anything, so each value is taken only if it is of its kind."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.readers.packages.manifest import lenient_json
from hookc_runtime.shell.readers.start import Start, source_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

MAX_TASKS = 2000  # that one command runs


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[object]:
    """One value stands for a list of one."""
    return value if isinstance(value, list) else [value] if value else []


def texts(value: object) -> list[str]:
    return [item for item in items(value) if isinstance(item, str)]


def text(value: object) -> str:
    return value if isinstance(value, str) else ""


def matching(pattern: str, names: list[str]) -> list[str]:
    """A name may have wildcards, or a part that the line does not show."""
    known, dollar, _ = pattern.partition("$")
    pieces = (known + ("*" if dollar else "")).split("*")
    return [name for name in names if paths.stars_match(pieces, name)]


def check_count(tasks: int) -> None:
    if tasks > MAX_TASKS:
        raise paths.TooLarge(f"it runs more than {MAX_TASKS:,} tasks")


class JsonFile:
    def __init__(self, path: str) -> None:
        self.path, self.folder, self._text = path, paths.parent(path), source_of(path)
        self.data = lenient_json(self._text)

    def start(self, task: str, source: str, cwd: str = "") -> Start:
        """Shell source that stands in that task."""
        at = max(self._text.find(f'"{task}"'), 0)
        return Start(source, cwd or self.folder, self.path, self._text.count("\n", 0, at) + 1)
