"""What a conversation has done that some rule's `earlier` asks about.

Each mapping has a list of its own, with a line for each call that met it: the time, the subagent,
and the values that a placeholder may be compared with. Nothing else of a call is kept.
"""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Values = dict[str, list[str]]

# Lists that no mapping has.
PROMPTS, STARTS = "prompts", "starts"
WHOLE, LATE = "whole", "late"  # one line: the record began with the conversation, or after it


class History:
    """In memory, for examples and replays."""

    def __init__(self) -> None:
        self._lists: dict[str, str] = {}
        self.now = 0  # all that one call adds has one time

    def add(self, name: str, subagent: str = "", values: Values | None = None) -> None:
        self._append(name, jsonio.dumps([self.now, subagent, values or {}]) + "\n")

    def latest(self, name: str, holding: str = "") -> Iterator[tuple[int, str, Values]]:
        """From the last one back. Lines without that text are not even parsed."""
        text, needle = self._read(name), jsonio.dumps(holding)[1:-1] or "]"
        at = text.rfind(needle)
        while at >= 0:
            start = text.rfind("\n", 0, at) + 1
            try:
                when, subagent, values = jsonio.loads(text[start : text.find("\n", at)])
                yield when, subagent, values
            except (ValueError, TypeError):
                pass  # it was cut short
            at = text.rfind(needle, 0, start)

    def has(self, name: str) -> bool:
        return name in self._lists

    def _append(self, name: str, line: str) -> None:
        self._lists[name] = self._lists.get(name, "") + line

    def _read(self, name: str) -> str:
        return self._lists.get(name, "")


class StoredHistory(History):
    def __init__(self, session: str, scope: str, may_store: bool) -> None:
        self._start, self._may_store = f"{state.session(session)}/{scope}-earlier-", may_store
        self.now = time.time_ns()

    def has(self, name: str) -> bool:
        return system.exists(state.path_of(self._start + name))

    def _append(self, name: str, line: str) -> None:
        if self._may_store and not state.append(self._start + name, line.encode()):
            raise OSError(f"{state.folder()} cannot be written")

    def _read(self, name: str) -> str:
        return system.read_text(state.path_of(self._start + name))
