"""Reads the ignored folders, so that a call pays only for what has changed in them.

The small ones are read whole each time. In a large one, a folder is read only if its own time has
changed, which shows that a name in it came or went. A file that is rewritten in place there is
found when a call names it, or by the full look at each end of a turn.
"""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.system import os
from hookc_runtime.records.journal.checkpoint import ALL_COPIED, Folder
from hookc_runtime.repo.entries import ABSENT, FILE, FOLDER, Entry, entry_at
from hookc_runtime.repo.survey import unknown_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from hookc_runtime.records.journal.checkpoint import Checkpoint

READ_WHOLE = 1000  # entries in all, of the smallest ignored folders
_BATCH = 5000


class Batch:
    """Some entries, as they were and as they are. A large tree comes in many, to bound memory."""

    def __init__(self, is_large: bool = True) -> None:
        self.before: dict[str, Entry] = {}
        self.now: dict[str, Entry] = {}
        self.is_large = is_large
        self.read: dict[str, tuple[Folder, list[str]]] = {}  # each folder, with the names in it


class IgnoredFolders:
    def __init__(self, earlier: Checkpoint, tops: list[str], closely: list[str]) -> None:
        """Beneath the names in `closely` each file is looked at. "" stands for all."""
        self._earlier, self._root = earlier, earlier.root
        self._closely = set(closely)
        self._holding = {name.rpartition("/")[0] for name in closely}
        self._known = {top: earlier.trees.get(top) or self._inherited(top) for top in tops}
        self.trees: dict[str, dict[str, Folder]] = {top: {} for top in tops}
        self.has_large = False
        self._pending: list[str] = []  # the folders of the tree that is being walked

    def _inherited(self, top: str) -> dict[str, Folder]:
        """What is known of it from other trees, as they were before .gitignore changed."""
        trees = self._earlier.trees.values()
        return {
            n: one for tree in trees for n, one in tree.items() if f"{n}/".startswith(top + "/")
        }

    def batches(self, first: Batch, can_copy: Callable[[int], bool]) -> Iterator[Batch]:
        """`first` also gets the small trees. Each must be saved before the next is asked for."""
        batch, left = first, READ_WHOLE
        counts = {
            top: sum([one.count for one in tree.values()]) for top, tree in self._known.items()
        }
        counts.update({top: READ_WHOLE + 1 for top in counts if not self._known[top]})  # it may be
        for top in sorted(counts, key=counts.__getitem__):
            left -= counts[top]
            self.has_large = self.has_large or left < 0
            for folder, entry in self._to_read(top, left >= 0, can_copy):
                if len(batch.now) > _BATCH or (left < 0 and not batch.is_large):
                    yield batch
                    batch = Batch()
                self._read(top, folder, entry, batch)
        present = {folder for tree in self.trees.values() for folder in tree}
        for folder in [one for tree in self._earlier.trees.values() for one in tree]:
            if folder not in present:
                if len(batch.before) > _BATCH:
                    yield batch
                    batch = Batch()
                batch.before.update(self._earlier.listing(folder))
                batch.read[folder] = Folder(0, 0, 0, 0, ALL_COPIED), []
        yield batch

    def _to_read(
        self, top: str, is_small: bool, can_copy: Callable[[int], bool]
    ) -> Iterator[tuple[str, Entry]]:
        """Each folder comes before those inside it. One that need not be read is kept as it was."""
        known, tree = self._known[top], self.trees[top]
        inside: dict[str, list[str]] = {}
        for folder in known:
            inside.setdefault(folder.rpartition("/")[0], []).append(folder)
        self._pending = [top]
        for folder in self._pending:  # which grows on the way
            old = None if is_small else known.get(folder)
            if old and self._stands(folder, old) and not (old.lacks >= 0 and can_copy(old.lacks)):
                tree[folder] = old
                self._pending += inside.get(folder, ())
            elif (entry := entry_at(f"{self._root}/{folder}")).kind == FOLDER:
                yield folder, entry

    def _stands(self, folder: str, old: Folder) -> bool:
        path = f"{self._root}/{folder}"
        try:
            if os.lstat(path).st_mtime_ns != old.stamp:
                return False
            if not self._is_close(folder):
                return True
            stats = [os.lstat(f"{path}/{name}") for name in os.listdir(path)]
        except OSError:
            return False
        return old.signature == sum([one.st_mtime_ns + one.st_ctime_ns for one in stats])

    def _is_close(self, folder: str) -> bool:
        if not self._closely:
            return False
        steps = paths.ancestors("/" + folder)
        return folder in self._holding or any(step[1:] in self._closely for step in steps)

    def _read(self, top: str, folder: str, own: Entry, batch: Batch) -> None:
        names = [f"{folder}/{name}" for name in system.names_in(f"{self._root}/{folder}")]
        entries = {name: unknown_entry(f"{self._root}/{name}", True) for name in names}
        entries = {name: entry for name, entry in entries.items() if entry.kind != ABSENT}
        self._pending += [name for name, entry in entries.items() if entry.kind == FOLDER]
        is_settled = all(entry.ctime for entry in entries.values())
        signature = sum([entry.mtime + entry.ctime for entry in entries.values()])
        brief = Folder(own.mtime if own.ctime else 0, signature * is_settled, len(entries), 0, 0)
        self.trees[top][folder] = brief
        batch.read[folder] = brief, [*entries]
        batch.before.update(self._earlier.listing(folder))
        batch.now.update(entries)


def save_listings(batch: Batch, checkpoint: Checkpoint, changed: set[str]) -> None:
    """`changed` has the names whose entries are not as they were stored."""
    touched = {name.rpartition("/")[0] for name in changed}
    for folder, (brief, names) in batch.read.items():
        entries = {name: batch.now[name] for name in names}
        count_copies(brief, entries)
        if folder in touched:
            checkpoint.save_listing(folder, entries)


def count_copies(brief: Folder, entries: dict[str, Entry]) -> None:
    files = [entry for entry in entries.values() if entry.kind == FILE]
    brief.copied = sum([entry.size for entry in files if entry.copy])
    brief.lacks = min([entry.size for entry in files if not entry.copy], default=ALL_COPIED)
