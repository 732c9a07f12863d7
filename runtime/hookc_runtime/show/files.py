"""The changes that some turns made to files, without anyone else's."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.records.journal.damage import marks_of
from hookc_runtime.records.journal.ownership import texts_in
from hookc_runtime.records.journal.record import BROUGHT, Change
from hookc_runtime.undo.diffs import Edit, hunks_of
from hookc_runtime.undo.history import follows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.records.journal.store import Store
    from hookc_runtime.repo.entries import Entry
    from hookc_runtime.undo.history import History

_MOST_FILES, _MOST_BYTES = 2000, 2**24  # whose texts are held at once


class Stretch(Change):
    """Changes to one file with nobody else's between them."""

    __slots__ = ("path",)

    def __init__(self, path: str, before: Entry, after: Entry) -> None:
        super().__init__(before, after)
        self.path = path


class Files:
    def __init__(self, history: History, turns: set[str], top: str) -> None:
        self._store: Store = history.store
        self._top = top
        self._doubtful: set[str] = set()
        self.stretches: list[Stretch] = []
        latest: dict[str, Stretch] = {}
        for record in history.records:
            authors = [author for author in record.likely() if author.turn in turns]
            is_own = any(map(record.is_surely_of, authors))
            for path, change in record.changes.items():
                last = latest.pop(path, None)
                if change.git == BROUGHT and not change.loss:
                    continue
                if is_own and last and follows(last.after, change.before):
                    latest[path], last.after = last, change.after
                elif is_own:
                    latest[path] = Stretch(path, change.before, change.after)
                    self.stretches.append(latest[path])
                elif authors and change.alters_a_file and not change.is_ignored:
                    self._doubtful.add(path)
        self.stretches = [one for one in self.stretches if one.alters_a_file]
        self.stretches.sort(key=lambda one: one.path)

    def name_of(self, path: str) -> str:
        return paths.within(path, self._top) or path

    @property
    def in_doubt(self) -> list[str]:
        return sorted(map(self.name_of, self._doubtful))

    @property
    def ignored(self) -> list[str]:
        return sorted({self.name_of(one.path) for one in self.stretches if one.is_ignored})

    def edits(self) -> Iterator[list[Edit]]:
        """A batch at a time. What git ignores is left out."""
        batch: list[Stretch] = []
        size = 0
        for stretch in [one for one in self.stretches if not one.is_ignored]:
            batch.append(stretch)
            size += 2 * max(stretch.before.size, stretch.after.size)
            if size > _MOST_BYTES or len(batch) == _MOST_FILES:
                yield self.edits_of(batch)
                batch, size = [], 0
        if batch:
            yield self.edits_of(batch)

    def edits_of(self, batch: list[Stretch]) -> list[Edit]:
        old = texts_in(self._store, [(one.path, one.before) for one in batch])
        new = texts_in(self._store, [(one.path, one.after) for one in batch])
        return [
            Edit(self.name_of(one.path), was, now, (one.before.git_mode, one.after.git_mode))
            for one, was, now in zip(batch, old, new)
        ]

    def rows(self) -> list[Json]:
        """One for each file. Its lines are None unless both its texts are known."""
        rows: dict[str, Json] = {}
        marks = {
            self.name_of(one.path): marks_of(one.after if one.after.has_content else one.before)
            for one in self.stretches
        }
        for edits in self.edits():
            hunks = hunks_of([(edit.old or "", edit.new or "") for edit in edits])
            for edit, lines in zip(edits, hunks):
                is_text = None not in (edit.old, edit.new)
                if lines or not is_text or edit.modes[0] != edit.modes[1]:
                    _count(rows, edit, lines if is_text else None)
                marks[edit.name] += [hash(edit.new or edit.old)] if lines else []
        _join_moves(rows, marks)
        return [*rows.values()]


def _join_moves(rows: dict[str, Json], marks: dict[str, list[object]]) -> None:
    """`marks` has those by which a file's content is known under another name."""
    gone = {
        m: name for name, row in rows.items() if row["change"] == "deleted" for m in marks[name]
    }
    for name in [name for name, row in rows.items() if row["change"] == "added"]:
        if source := next((gone[mark] for mark in marks[name] if gone.get(mark) in rows), None):
            rows[name].update(change="moved", added=0, removed=0, source=source)
            del rows[source]


def _count(rows: dict[str, Json], edit: Edit, lines: list[str] | None) -> None:
    first = {"path": edit.name, "change": "changed" if edit.modes[0] else "added"}
    row = rows.setdefault(edit.name, {**first, "added": 0, "removed": 0})
    if not edit.modes[1]:
        row["change"] = "deleted"
    for key, sign in (("added", "+"), ("removed", "-")):
        is_known = lines is not None and row[key] is not None
        row[key] = row[key] + sum(line[0] == sign for line in lines or ()) if is_known else None
