"""One look at a worktree: it takes a checkpoint, and records what has changed since the last."""

from __future__ import annotations

import time

from hookc_runtime.base import paths
from hookc_runtime.records.journal.attribution import Attribution
from hookc_runtime.records.journal.checkpoint import Checkpoint, load_checkpoint, standing_bytes
from hookc_runtime.records.journal.comparison import Comparison
from hookc_runtime.records.journal.copying import Copier
from hookc_runtime.records.journal.databases import files_of_database, main_file_of
from hookc_runtime.records.journal.ignored import Batch, IgnoredFolders, save_listings
from hookc_runtime.records.journal.live import LIVE, Activity
from hookc_runtime.repo.entries import FILE, NOTHING, UNREAD, Entry
from hookc_runtime.repo.survey import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.ledger import OpenCall
    from hookc_runtime.records.journal.recorder import Recorder
    from hookc_runtime.repo.versions import Version

_LARGE, _RECENT = 8 * 2**20, 60  # a live file of so many bytes is copied once in so many seconds


class Look:
    """`closely` has the paths beneath which each file is looked at. `ending` has just ended."""

    def __init__(
        self, journal: Recorder, root: str, closely: list[str], ending: OpenCall | None = None
    ) -> None:
        self._journal, self._copies, self.root = journal, journal.store.copies, root
        self._earlier = earlier = load_checkpoint(journal.store, root)
        self.checkpoint = Checkpoint(journal.store, root)
        self.checkpoint.time = time.time()
        self.survey = Survey(root, earlier.repositories)
        self._closely = [n for n in (paths.within(one, root) for one in closely) if n is not None]
        self._activity = Activity(earlier.activity)
        self._attribution = Attribution(journal, earlier, self.survey, self._activity, ending)
        self.copier = Copier(root + "/", self._copies, journal.ledger)
        self._unread = {name for name, one in self.survey.files.items() if one.kind == UNREAD}
        self.version: Version | None = None
        self.has_large_folders = False

    def take(self, with_version: bool) -> Look:
        earlier, survey, checkpoint = self._earlier, self.survey, self.checkpoint
        comparison = Comparison(earlier, survey) if earlier.time else None
        ignored = IgnoredFolders(earlier, survey.ignored_folders, self._closely)
        first = Batch(is_large=False)
        first.before, first.now = dict(earlier.files), dict(survey.files)
        keeps_all = bool(self._journal.ledger.limits)
        for batch in ignored.batches(first, lambda size: keeps_all and self.copier.can_copy(size)):
            self._take_batch(batch, comparison, batch is first)
            if batch is first:
                survey.files = {name: first.now[name] for name in survey.files}
        self.version = survey.version() if with_version else None
        self.has_large_folders = ignored.has_large
        checkpoint.repositories, checkpoint.files = survey.repositories, survey.files
        checkpoint.trees, checkpoint.activity = ignored.trees, self._activity.marks
        only_staged = survey.staged.keys() - survey.as_staged
        checkpoint.only_staged = {name: survey.staged[name] for name in only_staged}
        checkpoint.authors = self._authors()
        checkpoint.save()
        self._journal.ledger.standing[checkpoint.name] = standing_bytes(checkpoint)
        if earlier.is_damaged:
            self._journal.notes.append(
                "The last checkpoint was damaged, so what has changed since cannot be undone."
            )
        return self

    def _authors(self) -> dict[str, list[str]]:
        survey, earlier, new = self.survey, self._earlier, self._attribution.authors
        found = {}
        for name, entry in survey.files.items():
            if not (entry.is_ignored or entry.is_folder):
                known = earlier.authors.get(name) or ([""] if name in earlier.files else [])
                if name in new and earlier.files.get(name, NOTHING).is_clean:
                    known = []
                found[name] = sorted({*known, *new.get(name, ())}) or [""]
        return {name: authors for name, authors in found.items() if authors != [""]}

    def _take_batch(self, batch: Batch, comparison: Comparison | None, is_first: bool) -> None:
        renewed = self._carry_over(batch)
        files = {n: e for n, e in batch.now.items() if e.kind == FILE and self._is_wanted(n, e)}
        uncopied = [name for name, entry in files.items() if not entry.copy]
        self.copier.copy(files, batch.is_large, self._is_busy)
        self._keep_last_whole_copies(batch, uncopied)
        changes = comparison.changes(batch, is_first) if comparison else {}
        changes = {name: one for name, one in changes.items() if not self._is_apart(name)}
        recorded = self._attribution.record(changes, batch)
        for name in renewed:
            old = batch.before.get(name)
            if old and old.copy and name not in recorded:
                if old.copy != batch.now.get(name, NOTHING).copy:
                    self._journal.ledger.spare += self._copies.release(old)
        save_listings(batch, self.checkpoint, {*renewed, *[n for n in uncopied if files[n].copy]})

    def _carry_over(self, batch: Batch) -> list[str]:
        """What is known of a file holds while it stands. Returns the names of the others."""
        renewed = [name for name in batch.before if name not in batch.now]
        has_room_to_check = not batch.is_large
        for name, entry in batch.now.items():
            old = batch.before.get(name) or self._earlier.entry(name)
            if old and entry.is_untouched(old) and entry.kind == old.kind:
                batch.now[name], old.is_ignored = old, entry.is_ignored
                if old.copy and has_room_to_check and not self._copies.seems_whole(old):
                    self.copier.standing -= old.size
                    old.copy = ""
                if name in batch.before:
                    continue
            elif old and self._has_recent_copy(name, old) and entry.kind == FILE:
                batch.now[name] = old
                continue
            elif old and entry is not NOTHING and entry.is_same_file(old):
                entry.maker = old.maker
            renewed.append(name)
        gone = [batch.before[name] for name in renewed if name in batch.before]
        self.copier.standing -= sum([entry.size for entry in gone if entry.copy])
        return renewed

    def _has_recent_copy(self, name: str, old: Entry) -> bool:
        """A database's files are copied together or not at all, so the main file decides."""
        if not (old.is_ignored and self._activity.level(main_file_of(name), True) == LIVE):
            return False
        group = [self._earlier.entry(one) or NOTHING for one in files_of_database(name)]
        is_named = any(one and f"{name}/".startswith(one + "/") for one in self._closely)
        if is_named or not old.copy or max([entry.size for entry in group]) < _LARGE:
            return False
        return (
            len([entry for entry in group if entry.copy]) == 1
            and self._copies.age(old.copy) < _RECENT
        )

    def _keep_last_whole_copies(self, batch: Batch, uncopied: list[str]) -> None:
        """A live file that could not be copied this time keeps the copy that it had."""
        for name in uncopied:
            main = main_file_of(name)
            if not batch.now[name].copy and self._activity.level(main, True) == LIVE:
                if batch.now[name].is_ignored and batch.before.get(main, NOTHING).copy:
                    group = [one for one in files_of_database(name) if one in batch.now]
                    batch.now.update({one: batch.before.get(one, NOTHING) for one in group})

    def _is_busy(self, name: str) -> bool:
        marks = self._activity.marks
        return main_file_of(name) in marks or name.rpartition("/")[0] + "/" in marks

    def _is_wanted(self, name: str, entry: Entry) -> bool:
        if self._journal.ledger.limits:
            return not self._is_apart(name)
        return not entry.is_ignored and self._journal.is_wanted(f"{self.root}/{name}")

    def _is_apart(self, name: str) -> bool:
        """It lies in hookc's own folder, or among dependencies that git was not told to ignore."""
        if not self._unread or name in self.survey.committed:
            return False
        return any(step[1:] in self._unread for step in paths.ancestors("/" + name)[1:])
