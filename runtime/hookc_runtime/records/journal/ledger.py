"""What the journal must know between two hooks: the open calls, and how full the store is."""

from __future__ import annotations

from hookc_runtime.records.journal.record import Author
from hookc_runtime.records.journal.store import DAMAGE
from hookc_runtime.repo.entries import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.records.journal.store import Store

KEPT_SECONDS, MOST_BYTES = 7 * 86400, 200 * 10**6
TASK, PROCESS = "task", "process"  # what a call left running. The client watches a task
_KEPT_CONVERSATIONS = 200


class OpenCall:
    """A call that has begun and not ended, or that has left something running."""

    def __init__(self, author: Author, key: str, roots: list[str], started: float) -> None:
        self.author, self.roots, self.started = author, roots, started
        self.running_since = started  # later, if the client waited for the person's permission
        self.key = key  # by which its end finds it
        self.paths: list[str] = []  # that it names, to write or to delete
        self.is_plain = False  # it runs nothing that could write anywhere else
        self.ended = 0.0
        self.left_running = ""
        self.kept: dict[str, Entry] = {}  # what it was about to take where no checkpoint reaches
        self.heads: dict[str, str] = {}  # of each repository, when it began
        self.records: list[str] = []  # those that were written while it was open

    def stored(self) -> dict[str, Any]:
        kept = {path: entry.row() for path, entry in self.kept.items()}
        return {**vars(self), "author": self.author.row(), "kept": kept}


def load_call(stored: dict[str, Any]) -> OpenCall:
    call = OpenCall(Author(*stored["author"]), stored["key"], stored["roots"], stored["started"])
    call.paths, call.is_plain, call.ended = stored["paths"], stored["is_plain"], stored["ended"]
    call.running_since, call.heads = stored["running_since"], stored["heads"]
    call.left_running, call.records = stored["left_running"], stored["records"]
    call.kept = {path: Entry(*row) for path, row in stored["kept"].items()}
    return call


class Conversation:
    def __init__(self, turn: str, told: str, has_written: bool = False) -> None:
        self.turn = turn  # the id of its latest
        self.told = told  # the person has heard of its losses up to this id
        self.has_written = has_written  # since then, it has made a call that may write


class Ledger:
    def __init__(self) -> None:
        self.calls: list[OpenCall] = []
        self.conversations: dict[str, Conversation] = {}
        self.limits: dict[str, list[int]] = {}  # of each scope that saves: bytes and seconds
        self.last_id = ""
        self.restoring = ""  # the id of a restore that has not finished
        self.migrated = ""  # the last id that was taken over from an older format
        self.used = 0  # bytes, as are the next three
        self.lost = 0  # in the only copies of what is gone
        self.spare = 0  # in copies that may be needed no more
        self.standing: dict[str, int] = {}  # in copies of files that are there, by checkpoint
        self.next_pruning = 0.0

    @property
    def most(self) -> int:
        """The largest limit holds, so that no rule's limit prunes another's copies."""
        return max([most for most, _ in self.limits.values()], default=MOST_BYTES)

    @property
    def seconds(self) -> int:
        return max([seconds for _, seconds in self.limits.values()], default=KEPT_SECONDS)

    def stored(self) -> dict[str, Any]:
        recent = [*self.conversations.items()][-_KEPT_CONVERSATIONS:]
        return {
            **vars(self),
            "calls": [call.stored() for call in self.calls],
            "conversations": {name: [*vars(one).values()] for name, one in recent},
        }


def load_ledger(store: Store) -> Ledger:
    """A damaged one is begun again. It holds no copy's only record."""
    ledger = Ledger()
    try:
        stored: Any = store.load("ledger")
        vars(ledger).update({key: type(usual)(stored[key]) for key, usual in vars(ledger).items()})
        ledger.calls = [load_call(one) for one in stored["calls"]]
        ledger.conversations = {k: Conversation(*v) for k, v in stored["conversations"].items()}
    except DAMAGE:
        ledger = Ledger()
        ledger.last_id = "".join(store.names()[-1:]).partition(".")[0]
    return ledger
