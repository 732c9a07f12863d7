"""Decides what an undo will do, so that it does no harm. It changes nothing itself.

1. It may put back a file that is missing. It replaces or removes one only if that is still as the
   call left it, the change was surely the call's, and a whole copy is stored first.
2. A move is undone by moving back. Nothing is removed on behalf of a source that cannot return.
3. A database goes back with its side files or not at all, and never while it is open.
4. All else is left, each with its reason.
"""

from __future__ import annotations

import os

from hookc_runtime.base import paths, state
from hookc_runtime.records.journal.damage import marks_in, marks_of
from hookc_runtime.records.journal.databases import (
    files_of_database,
    is_database,
    main_file_of,
    start_of,
)
from hookc_runtime.records.journal.record import WHOLE, Change
from hookc_runtime.repo.entries import ABSENT, COMMITTED, FILE, NOTHING, SPECIAL, UNREAD, Entry
from hookc_runtime.undo.history import Outcome
from hookc_runtime.undo.holders import held_open
from hookc_runtime.undo.moves import find_moves
from hookc_runtime.undo.present import is_as, kept_by_git, read_present

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.copies import Copies

# Why a path is left. Each ends the sentence "Left alone, since …".
CHANGED = "they have changed since"
IN_DOUBT = "someone else may have changed them"
OF_GIT = "git brought other commits' lines into them"
NO_COPY = "they were not kept, or the copy is damaged"
NO_ROOM = "a copy of what is there now would not fit `max_size`"
OPEN = "a running program has them open"
TIED = "they go with a file that cannot go back"
FORCIBLE = (CHANGED, IN_DOUBT, OF_GIT)


class Plan:
    def __init__(
        self, changes: dict[str, Outcome], copies: Copies, most: int, force: bool = False
    ) -> None:
        self.changes, self._copies, self._most, self._force = dict(changes), copies, most, force
        self._databases = self._add_rest_of_databases()
        self._add_what_is_in_the_way()
        self.present = read_present(self.changes)
        self.wanted = {
            path: one.before
            for path, one in sorted(self.changes.items())
            if not is_as(self.present[path], one.before)
        }
        self.left: dict[str, str] = {}  # with the reason
        self.moves: dict[str, str] = {}  # by the old path, in their order: where each is now
        self._unread_sources: set[str] = set()  # the calls that took a folder that was not kept
        self._differing = dict(self.wanted)
        for path in [*self.wanted]:
            self._leave(path, self._obstacle(path))
        self._leave_what_is_open()
        self._settle()

    @property
    def replaced(self) -> list[str]:
        """The files that must be copied first."""
        moved = set(self.moves.values())
        return [p for p in self.wanted if self.present[p].kind == FILE and p not in moved]

    def rest_of_databases(self) -> dict[str, Entry]:
        """Those files of the databases that go back which are in place already."""
        groups = [group for group in self._databases if not self.wanted.keys().isdisjoint(group)]
        rest = [path for group in groups for path in group if path not in self.wanted]
        return {path: self.present[path] for path in rest if self.present[path].kind == FILE}

    def give_up(self, places: list[str], why: str) -> None:
        for path in places:
            self._leave(path, why)
        if places:
            self._settle()

    def _leave(self, path: str, why: str) -> None:
        if why and path in self.wanted:
            del self.wanted[path]
            self.left[path] = why

    def _add_rest_of_databases(self) -> list[list[str]]:
        """A side file that the record does not have was not there before the call."""
        groups = []
        for main in {main_file_of(path) for path in self.changes}:
            group, known = files_of_database(main), self.changes.get(main)
            has_side_files = any(one in self.changes for one in group[1:])
            start = self._copies.start_of(known.before) if known else b""
            if is_database(start or start_of(main)) or (has_side_files and known):
                groups.append(group)
                for path in [one for one in group if one not in self.changes]:
                    before = Entry(FILE) if path == main else NOTHING  # of which there is no copy
                    self.changes[path] = Outcome(Change(before, NOTHING))
        return groups

    def _add_what_is_in_the_way(self) -> None:
        blocking = []
        for path, one in self.changes.items():
            if one.before.kind == ABSENT:
                continue
            above = paths.ancestors(path)[1:]
            blocking += [up for up in above if os.path.lexists(up) and not os.path.isdir(up)]
            if one.before.has_content and not os.path.islink(path):
                for folder, folders, names in os.walk(path):
                    blocking += [paths.join(folder, name) for name in folders + names]
        for path in [path for path in blocking if path not in self.changes]:
            self.changes[path] = Outcome(Change(NOTHING, NOTHING))

    def _obstacle(self, path: str) -> str:
        one, present = self.changes[path], self.present[path]
        if SPECIAL in (present.kind, one.before.kind):
            return NO_COPY
        if self._force:
            return ""
        if present.kind == ABSENT:  # it is missing, unless the call only edited it
            return "" if one.loss or not one.after.has_content else CHANGED
        if present.is_folder and one.before.is_folder:
            return ""
        if not is_as(present, one.after):
            return CHANGED
        if one.git and one.loss != WHOLE:
            return OF_GIT
        return "" if one.is_sure else IN_DOUBT

    def _leave_what_is_open(self) -> None:
        groups = [group for group in self._databases if not self.wanted.keys().isdisjoint(group)]
        files = [path for path in self.wanted if self.present[path].kind == FILE]
        held = held_open(files, [path for group in groups for path in group])
        held.update([path for group in groups if not held.isdisjoint(group) for path in group])
        for path in held:
            self._leave(path, OPEN)

    def _settle(self) -> None:
        """A file that is left may keep others from going back, so this repeats until none does."""
        kept, count = self._with_copies(), -1
        while count != len(self.left):
            count = len(self.left)
            self.wanted = {p: one for p, one in self._differing.items() if p not in self.left}
            self.moves = find_moves(self.wanted, self.present, self.changes, self.left)
            self._pass_over_unread_folders()
            for path, entry in [*self.wanted.items()]:
                is_lacking = entry.kind in (FILE, COMMITTED) and path not in kept
                self._leave(path, NO_COPY if is_lacking and path not in self.moves else "")
            self._leave_what_does_not_fit()
            for path in self._tied():
                self._leave(path, TIED)

    def _with_copies(self) -> set[str]:
        in_git = {path: one for path, one in self._differing.items() if one.kind == COMMITTED}
        copied = [
            p for p, one in self._differing.items() if one.copy and self._copies.is_whole(one)
        ]
        return kept_by_git(in_git).union(copied)

    def _pass_over_unread_folders(self) -> None:
        """Unless one was moved. Dependencies and build output are neither removed nor missed."""
        moved = {*self.moves, *self.moves.values()}
        for path in [path for path in self.wanted if path not in moved]:
            one = self.changes[path]
            if one.before.kind == UNREAD:
                self._unread_sources.add(one.call)
                self._leave(path, NO_COPY if one.loss or self._has_moved_away(one) else "")
            if UNREAD in (one.before.kind, one.after.kind) and not one.before.has_content:
                if one.before.kind == UNREAD or self.present[path].is_folder:
                    self.wanted.pop(path, None)

    def _has_moved_away(self, source: Outcome) -> bool:
        inodes = [one.after.inode for one in self.changes.values() if one.before.kind == ABSENT]
        return source.before.inode in inodes

    def _leave_what_does_not_fit(self) -> None:
        room = self._most
        for path in sorted(self.replaced, key=lambda path: self.present[path].size):
            room -= self.present[path].size
            self._leave(path, NO_ROOM if room < 0 else "")

    def _tied(self) -> list[str]:
        left = {path: self.changes[path] for path in self.left}
        tied = [p for group in self._databases if not left.keys().isdisjoint(group) for p in group]
        above_left = {up for path in left for up in paths.ancestors(path)[1:]}
        sources = [one for one in left.values() if one.before.kind != ABSENT]
        marks = marks_in(one.before for one in sources)
        calls = {one.call for one in sources if one.is_removal}
        for path, entry in self.wanted.items():
            one, present = self.changes[path], self.present[path]
            is_blocked = entry.kind != ABSENT and any(
                up in left and not self.present[up].is_folder for up in paths.ancestors(path)[1:]
            )
            holds_what_is_left = entry.has_content and path in above_left
            if is_blocked or holds_what_is_left:
                tied.append(path)
            elif present.has_content and path not in self.moves.values():
                is_new = entry.kind == ABSENT
                has_no_source = is_new and (one.call in calls or self._came_from_unread(path))
                if has_no_source or not marks.isdisjoint(marks_of(present)):
                    tied.append(path)
        return tied

    def _came_from_unread(self, path: str) -> bool:
        """It is older than the call that made it, which also took a folder that was not kept."""
        call = self.changes[path].call  # an id is a time
        written = state.name_after(self.present[path].mtime / 10**9, 6, [])
        return call in self._unread_sources and written < call
