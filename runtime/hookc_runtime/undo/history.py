"""The journal's records, put together by call and by turn."""

from __future__ import annotations

from hookc_runtime.records.journal.record import BROUGHT, NAMED, RESTORE, Change
from hookc_runtime.repo.entries import COMMITTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.record import Author, Record
    from hookc_runtime.records.journal.store import Store
    from hookc_runtime.repo.entries import Entry


class Outcome(Change):
    """What became of one path, over all the records of a call or a turn."""

    __slots__ = ("call", "has_ended", "is_named", "is_sure", "last_record")

    def __init__(self, change: Change, call: str = "", is_sure: bool = False) -> None:
        super().__init__(change.before, change.after, change.loss, change.git, change.staged)
        self.call = call  # the id of the last one that changed it
        self.is_sure = is_sure  # nobody else had a part in it
        self.is_named = self.has_ended = False  # of the call that first changed it
        self.last_record = ""


class Deed:
    """All that one call, or one turn, changed."""

    def __init__(self, own_id: str, author: Author, store: Store) -> None:
        self.id, self.author, self.store = own_id, author, store  # `author` is its first call
        self.changes: dict[str, Outcome] = {}
        self.last_record, self.time = "", 0.0

    @property
    def is_restore(self) -> bool:
        return self.author.kind == RESTORE

    @property
    def files(self) -> list[str]:
        """Or its folders, if it changed nothing else."""
        changed = {p: one for p, one in self.changes.items() if not one.before.equals(one.after)}
        files = [p for p, one in changed.items() if one.before.has_content or one.after.has_content]
        return sorted(files or changed)

    def add(self, record: Record, author: Author, is_sure: bool, latest: dict[str, str]) -> None:
        """`latest` has the record that last changed each path before this one."""
        for path, change in record.changes.items():
            if change.git == BROUGHT and not change.loss:
                continue
            known = self.changes.get(path)
            if known is None:
                known = self.changes[path] = Outcome(change, author.id, is_sure)
                known.is_named, known.has_ended = author.link == NAMED, author.has_ended
            else:
                is_next = latest[path] == known.last_record and follows(known.after, change.before)
                known.is_sure = known.is_sure and is_sure and is_next
                known.after, known.call = change.after, author.id
                known.loss, known.git = known.loss or change.loss, known.git or change.git
            known.last_record = record.id
            self.last_record, self.time = record.id, record.time


def follows(after: Entry, before: Entry) -> bool:
    """A file that was committed in between is known only to git."""
    return after.equals(before) or (before.kind == COMMITTED and after.has_content)


class History:
    """Of the records after `since`."""

    def __init__(self, store: Store, since: str = "") -> None:
        self.store, self.damaged = store, 0
        self.records: list[Record] = []
        self._restores: dict[str, Record] = {}  # by path: the latest that changed it
        self._calls: dict[str, Deed] = {}
        self._turns: dict[str, Deed] = {}
        latest: dict[str, str] = {}
        for name in [name for name in store.names() if name.partition(".")[0] > since]:
            record = store.record(name)
            if record is None:
                self.damaged += 1
                continue
            self.records.append(record)
            self._add(record, latest)
            latest.update(dict.fromkeys(record.changes, record.id))

    def _add(self, record: Record, latest: dict[str, str]) -> None:
        likely = record.likely()
        sure = [author for author in likely if record.is_surely_of(author)]
        # Where a call was seen to end, one that was only open is not listed beside it.
        authors = sure or likely
        for author in authors:
            call = self._calls.setdefault(author.id, Deed(author.id, author, self.store))
            call.add(record, author, bool(sure), latest)
            if author.kind == RESTORE:
                self._restores.update(dict.fromkeys(record.changes, record))
        for turn, author in {author.turn: author for author in authors if author.turn}.items():
            deed = self._turns.setdefault(turn, Deed(turn, author, self.store))
            deed.add(record, author, bool(sure), latest)

    def has_put_back(self, path: str, deed: Deed) -> bool:
        """Whether a restore has taken back what the deed did there, whatever happened after."""
        restore = self._restores.get(path)
        if restore is None or restore.id < deed.last_record:
            return False
        return restore.changes[path].after.equals(deed.changes[path].before)

    @property
    def calls(self) -> list[Deed]:
        return [deed for deed in self._calls.values() if deed.changes]

    @property
    def turns(self) -> list[Deed]:
        return [deed for deed in self._turns.values() if deed.changes]
