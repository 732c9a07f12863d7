"""Gives each change of a look to the calls that may have made it, and writes the records."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.records.journal.authorship import Suspect
from hookc_runtime.records.journal.databases import (
    files_of_database,
    is_database,
    main_file_of,
    start_of,
)
from hookc_runtime.records.journal.live import BUSY, LIVE, QUIET, SHARED
from hookc_runtime.records.journal.record import (
    NAMED,
    POSSIBLE,
    RUNNING,
    UNLIKELY,
    WHOLE,
    Change,
    Record,
)
from hookc_runtime.repo.entries import ABSENT, COMMITTED, FILE, NOTHING, UNREAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.checkpoint import Checkpoint
    from hookc_runtime.records.journal.ignored import Batch
    from hookc_runtime.records.journal.ledger import OpenCall
    from hookc_runtime.records.journal.live import Activity
    from hookc_runtime.records.journal.recorder import Recorder
    from hookc_runtime.repo.survey import Survey

    Links = tuple[tuple[Suspect, str], ...]

_PASSING = "-"  # in place of a maker: a server made it, and will take it away again


class Attribution:
    def __init__(
        self,
        journal: Recorder,
        earlier: Checkpoint,
        survey: Survey,
        activity: Activity,
        ending: OpenCall | None,
    ) -> None:
        self._journal, self._earlier, self._survey = journal, earlier, survey
        self._activity, self._root = activity, survey.root
        calls = [call for call in journal.ledger.calls if self._root in call.roots]
        self._open = [Suspect(call, call is ending) for call in calls]
        self._past: list[Suspect] | None = None
        self.authors: dict[str, list[str]] = {}  # by name: whose change it is. "" is anyone else

    def record(self, changes: dict[str, Change], batch: Batch) -> set[str]:
        """Returns the names that a record now has."""
        groups: dict[Links, dict[str, Change]] = {}
        self.authors.update({name: [""] for name in changes})
        for name, change in changes.items():
            path = f"{self._root}/{name}"
            if path in self._journal.restored:
                continue
            links = self._links(name, change, batch)
            if links is not None:
                self._take_kept_copy(path, change)
                groups.setdefault(links, {})[name] = change
        for links, own in groups.items():
            own.update(self._rest_of_databases(own, batch))
            authors = [one.call.author.linked(link, _has_ended(one)) for one, link in links]
            record = Record(authors, {f"{self._root}/{name}": own[name] for name in own})
            self._journal.add(record, self._survey)
            self._note_makers(record, batch)
            likely = [one.conversation for one in record.likely() if one.link in (NAMED, RUNNING)]
            for name, change in own.items():
                self.authors[name] = likely if likely and not change.git else ["", *likely]
        return {name for own in groups.values() for name in own}

    def _links(self, name: str, change: Change, batch: Batch) -> Links | None:
        """None if the change is not worth a record."""
        path = f"{self._root}/{name}"
        found = [(one, one.link_to(path, change)) for one in self._suspects(change, batch)]
        found = [(one, link) for one, link in found if link]
        is_ignored = change.before.is_ignored or change.after.is_ignored
        level = self._activity_level(name, change, found, is_ignored)
        if level == LIVE or (is_ignored and not found):
            return None
        if not found and not self._journal.ledger.conversations:
            return None
        weaker = {QUIET: RUNNING, SHARED: POSSIBLE, BUSY: UNLIKELY}[level]
        if level == QUIET and self._is_database_at_work(name, change):
            weaker = POSSIBLE
        return tuple(
            (one, weaker if link == RUNNING and not self._mentions(one, name) else link)
            for one, link in found
        )

    def _suspects(self, change: Change, batch: Batch) -> list[Suspect]:
        """A rewrite in a large folder may be found late. Its time then tells whose it is."""
        moment = change.after.ctime / 10**9
        if not (batch.is_large and change.is_rewrite and 0 < moment < self._earlier.time):
            return self._open
        if self._past is None:
            self._past = [Suspect(call) for call in self._journal.past_calls()]
        return [one for one in (*self._past, *self._open) if one.ran_at(moment)]

    def _activity_level(
        self, name: str, change: Change, found: list[tuple[Suspect, str]], is_ignored: bool
    ) -> int:
        """Notes the change, and says how live its file is."""
        before, after = change.before, change.after
        if (
            COMMITTED in (before.kind, after.kind)
            or name in self._survey.committed
            or after.is_clean
        ):
            return QUIET
        folder, main = name.rpartition("/")[0] + "/", main_file_of(name)
        if any(link == NAMED for _, link in found):
            self._activity.forget(main)
            return QUIET
        is_during = any(not one.call.left_running for one, _ in found)
        if change.is_rewrite or (main != name and self._is_there(main)):
            self._activity.note(main, is_during)
            return self._activity.level(main, is_ignored)
        if not is_ignored or not self._is_there(folder[:-1]):
            return QUIET
        # Files that come and go. Only those that came while the folder was busy count.
        if before.kind == FILE:
            self._activity.note(folder, is_during)
        level = self._activity.level(folder, is_ignored)
        if before.kind == ABSENT and after.kind == FILE and level >= BUSY:
            after.maker = _PASSING
        return level if _PASSING in (before.maker, after.maker) else QUIET

    def _is_there(self, name: str) -> bool:
        return system.exists(f"{self._root}/{name}")

    def _is_database_at_work(self, name: str, change: Change) -> bool:
        """A server may have written to it, however little it has done so before."""
        main = main_file_of(name)
        is_touched = change.is_rewrite or main != name
        return is_touched and is_database(start_of(f"{self._root}/{main}"))

    def _mentions(self, suspect: Suspect, name: str) -> bool:
        return main_file_of(name).rpartition("/")[2] in suspect.call.author.cause

    def _take_kept_copy(self, path: str, change: Change) -> None:
        """A call may have copied what the checkpoint had no room for."""
        for suspect in self._open:
            kept = suspect.call.kept.pop(path, None)
            is_better = kept and (kept.copy or change.before.kind == UNREAD)
            if kept and is_better and kept.is_folder == change.before.is_folder:
                kept.maker, kept.is_ignored = change.before.maker, change.before.is_ignored
                change.before = kept

    def _rest_of_databases(self, changes: dict[str, Change], batch: Batch) -> dict[str, Change]:
        """A database goes back whole, so its record also has those of its files that stood."""
        rest = {}
        for name in changes:
            for other in files_of_database(name):
                entry = batch.now.get(other, NOTHING)
                old = batch.before.get(other, NOTHING)
                if other not in changes and entry.kind == FILE and old.equals(entry):
                    rest[other] = Change(old, entry)
        return rest

    def _note_makers(self, record: Record, batch: Batch) -> None:
        """A conversation may tidy away what is all its own work, and nobody need hear of it."""
        from hookc_runtime.records.journal.damage import marks_of

        sure = [author for author in record.likely() if record.is_surely_of(author)]
        if not sure:
            return
        maker = sure[0].conversation
        fresh = {id(change.after) for change in record.changes.values()}
        known = [*batch.before.values(), *[e for e in batch.now.values() if id(e) not in fresh]]
        others = {
            m for entry in known if entry.maker != maker and entry.size for m in marks_of(entry)
        }
        for path, change in record.changes.items():
            before, after = change.before, change.after
            is_replaced = change.loss == WHOLE and not is_database(start_of(path))
            is_all_own = before.kind in (ABSENT, COMMITTED) or before.maker == maker or is_replaced
            # A copy of someone else's file, or that file under a new name, is still theirs.
            if is_all_own and after.kind != ABSENT and others.isdisjoint(marks_of(after)):
                after.maker = after.maker or maker


def _has_ended(suspect: Suspect) -> bool:
    call = suspect.call
    return suspect.is_ending or bool(call.ended and not call.left_running)
