"""Finds a project's turns: each with its lines of the log, and its ids in the journal."""

from __future__ import annotations

import re
from datetime import datetime, timezone

from hookc_runtime.base import paths, state, system
from hookc_runtime.base.times import time_at
from hookc_runtime.records.journal.ledger import load_ledger
from hookc_runtime.records.journal.store import all_stores
from hookc_runtime.records.log_lines import newest_first
from hookc_runtime.repo.project import Project
from hookc_runtime.undo.history import History

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookc_runtime.base.jsonio import Json

_PROMPT = "UserPromptSubmit"
_SIDE_BY_SIDE = 2  # seconds within which the hooks of several scopes start on one event


class Turn:
    """From a person's prompt to their next."""

    def __init__(self, conversation: str, began: float) -> None:
        self.conversation, self.began = conversation, began
        self.prompt: str | None = None
        self.lines: list[Json] = []
        self.ids: list[str] = []  # the journal's. Each scope's hook begins one

    @property
    def id(self) -> str:
        return max(self.ids) if self.ids else state.name_after(self.began, 6, [])

    @property
    def agent(self) -> str:
        return self.lines[0]["agent"] if self.lines else ""

    @property
    def last_stop(self) -> list[Json]:
        """Its line from each scope. None if the agent went on working."""
        found: dict[str, Json] = {}
        for line in reversed([one for one in self.lines if one["tool"] or one["event"] == "Stop"]):
            if line["tool"] or found.setdefault(line.get("scope", ""), line) is not line:
                break
        return [*found.values()]

    @property
    def ended(self) -> float | None:
        stop = self.last_stop
        is_over = stop and all(line["decision"] != "deny" for line in stop)
        return time_at(stop[0]["time"]) if is_over else None


def start_of(line: Json) -> float:
    return time_at(line["time"]) - float(line["ms"]) / 1000


def is_twin(line: Json, other: Json) -> bool:
    """Whether the two are of one event, in different scopes."""
    is_alike = all(line[key] == other[key] for key in ("event", "subject", "conversation"))
    is_near = abs(start_of(line) - start_of(other)) < _SIDE_BY_SIDE
    return is_alike and is_near and line.get("scope") != other.get("scope")


def time_of_id(name: str) -> float:
    try:
        return datetime.strptime(name, "%Y%m%d-%H%M%S-%f").replace(tzinfo=timezone.utc).timestamp()
    except ValueError:
        return 0


class Records:
    """All that is recorded of the project around a folder."""

    def __init__(self, folder: str) -> None:
        checkout = Project(folder).checkout_of(folder)
        marked = [one for one in paths.ancestors(folder) if system.exists(one + "/hooks.yaml")]
        self.top = checkout.top if checkout else next(iter(marked), folder)
        self._known: dict[str, bool] = {}
        self.stores = [store for store in all_stores() if self._is_own(store.root)]
        self.ledgers = [load_ledger(store) for store in self.stores]
        self.histories: list[History] = []  # since the earliest turn that was asked for

    def _is_own(self, root: str) -> bool:
        if root not in self._known:
            counterpart = paths.resolved(Project(root).root_for(self.top)) if root else "/"
            self._known[root] = paths.within(counterpart, self.top) is not None
        return self._known[root]

    def _lines(self, holding: bytes = b"", since: float = 0) -> Iterator[Json]:
        """The newest first."""
        for line in newest_first(holding):
            if time_at(line["time"]) < since:
                break
            if self._is_own(line["project"]):
                yield line

    def latest(self) -> list[Turn]:
        prompt = next(filter(_begins_a_turn, self._lines(_PROMPT.encode())), None)
        starts = [
            time_of_id(one.turn) for own in self.ledgers for one in own.conversations.values()
        ]
        starts += [start_of(prompt)] if prompt else []
        return self.since(max(starts, default=0) - _SIDE_BY_SIDE)[-1:] or self.since(0)[-1:]

    def named(self, name: str) -> list[Turn]:
        """By its own id, or that of one of its calls."""
        if not re.fullmatch(r"\d{8}-\d{6}-\d+", name):
            return []
        for start in (time_of_id(name) - 60, 0):
            turns = self.since(start)
            calls = [deed for history in self.histories for deed in history.calls]
            own = next((deed.author.turn for deed in calls if deed.id == name), name)
            if found := [turn for turn in turns if own in (turn.id, *turn.ids)]:
                return found
        return []

    def since(self, start: float) -> list[Turn]:
        """Those that began then or later, the oldest first."""
        early = max(start - _SIDE_BY_SIDE, 0)
        self.histories = [History(one, state.name_after(early, 6, [])) for one in self.stores]
        turns = _turns_in([*self._lines(since=early)][::-1])
        turns = [turn for turn in turns if not self._began_before(turn, early)]
        known = {name for turn in turns for name in turn.ids}
        for deed in [deed for history in self.histories for deed in history.turns]:
            if deed.id not in known:
                _turn_for(deed.id, deed.author.conversation, turns).ids.append(deed.id)
        return sorted([turn for turn in turns if turn.began >= start], key=lambda turn: turn.began)

    def _began_before(self, turn: Turn, start: float) -> bool:
        """Whether its lines are only the rest of a turn whose prompt came before that time."""
        if turn.prompt is not None or not start:
            return False
        own = (
            one for one in self._lines(_PROMPT.encode()) if one["conversation"] == turn.conversation
        )
        return any(time_at(line["time"]) < start for line in own)


def _begins_a_turn(line: Json) -> bool:
    return bool(line["event"] == _PROMPT and not line.get("goes_on"))


def _turns_in(lines: list[Json]) -> list[Turn]:
    """Where no hook sees prompts, a turn begins with the first call after a stop."""
    turns: list[Turn] = []
    current: dict[str, Turn] = {}
    for line in lines:
        turn = current.get(line["conversation"])
        if _begins_a_turn(line):
            is_new = not (turn and is_twin(line, turn.lines[0]))
        else:
            is_over = turn is None or (turn.prompt is None and turn.lines[-1]["event"] == "Stop")
            is_new = bool(line["tool"]) and is_over and not (turn and turn.ended is None)
        if is_new:
            turn = current[line["conversation"]] = Turn(line["conversation"], start_of(line))
            turn.prompt = line["subject"] if _begins_a_turn(line) else None
            turns.append(turn)
        if turn:
            turn.lines.append(line)
            turn.ids += [line["turn"]] if "turn" in line else []
    return turns


def _turn_for(name: str, conversation: str, turns: list[Turn]) -> Turn:
    """For an id that the log does not name: it was off, or is older, or missed the prompt."""
    began = time_of_id(name)
    own = [turn for turn in turns if turn.conversation == conversation and turn.lines]
    own = [one for one in own if one.began - 0.1 <= began <= time_at(one.lines[-1]["time"])]
    if not own:
        turns.append(Turn(conversation, began))
    return (own or turns)[-1]
