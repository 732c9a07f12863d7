"""What has changed between the last checkpoint and a new survey, and what git had to do with it."""

from __future__ import annotations

from hookc_runtime.base import paths, state, system
from hookc_runtime.records.journal.record import BROUGHT, MIXED, Change
from hookc_runtime.repo.entries import (
    COMMITTED,
    FILE,
    LINK,
    LINK_IN_GIT,
    NOTHING,
    SUBMODULE,
    Entry,
    entry_to_compare,
)
from hookc_runtime.repo.git import GitError
from hookc_runtime.repo.objects import between, blob_id, hash_files, moves_of_head
from hookc_runtime.repo.project import Project
from hookc_runtime.repo.versions import repository_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.records.journal.checkpoint import Checkpoint
    from hookc_runtime.records.journal.ignored import Batch
    from hookc_runtime.repo.survey import Survey

_BRINGING = ("checkout", "pull", "merge", "rebase", "cherry-pick")  # as the reflog names them


class Comparison:
    def __init__(self, earlier: Checkpoint, survey: Survey) -> None:
        self._earlier, self._survey, self._root = earlier, survey, survey.root
        self._project = Project(survey.root)
        self._moved: dict[str, tuple[Entry, Entry]] = {}  # between the two HEADs
        self._git: dict[str, str] = {}
        old, new = earlier.repositories, survey.repositories
        self._lost_git = {folder for folder in old if folder not in new}
        for folder in [folder for folder in new if folder in old]:
            if old[folder].head != new[folder].head:
                self._follow_head(folder, old[folder].head, new[folder].head)
            if new[folder].merging not in ("", old[folder].merging):  # it stopped half way
                for name in self._between(folder, new[folder].head, new[folder].merging):
                    self._git[name] = BROUGHT if name in survey.as_staged else MIXED

    def _between(self, folder: str, old: str, new: str) -> dict[str, tuple[Entry, Entry]]:
        try:
            found = between(f"{self._root}/{folder}", old, new)
        except GitError:  # the commit has gone
            return {}
        return {folder + n: pair for n, pair in found.items() if SUBMODULE not in _modes(pair)}

    def _follow_head(self, folder: str, old: str, new: str) -> None:
        moved = self._between(folder, old, new)
        self._moved.update(moved)
        moves = moves_of_head(f"{self._root}/{folder}", old) if old else []
        if moves is None:  # with no reflog, any of them may have come from anywhere
            self._git.update(dict.fromkeys(moved, MIXED))
            return
        theirs, ours = set[str](), set[str]()
        runs: list[tuple[str, str, bool]] = []  # a rebase's many moves are compared as one
        for start, end, words in moves:
            is_theirs = (
                words.partition(" ")[0].rstrip(":") in _BRINGING and "(continue)" not in words
            )
            start = runs.pop()[0] if runs and runs[-1][2] == is_theirs else start
            runs.append((start, end, is_theirs))
        for start, end, is_theirs in runs:
            names = moved if len(runs) == 1 else self._between(folder, start, end)
            (theirs if is_theirs else ours).update(names)
        for name in theirs:
            self._git[name] = MIXED if name in ours or name in self._survey.files else BROUGHT

    def changes(self, batch: Batch, is_first: bool) -> dict[str, Change]:
        found = {}
        for name in {**batch.before, **batch.now, **(self._moved if is_first else {})}:
            now, old = batch.now.get(name), batch.before.get(name)
            if now is not None and now is old:
                continue
            if now is None and name in self._survey.files:
                continue  # it is no longer inside an ignored folder, and the first batch had it
            before = old or self._before(name)
            after = now or (before and self._unlisted(name, before, batch))
            if before and after and not before.equals(after):
                found[name] = Change(before, after, git=self._git.get(name) or self._in_clone(name))
        for name in self._as_committed(found):
            del found[name]
        for name, staged in self._earlier.only_staged.items():
            if name in found and staged.blob and not self._survey.staged.get(name, NOTHING).blob:
                found[name].staged = staged
        return found

    def _before(self, name: str) -> Entry | None:
        """None if it may have been there all along."""
        in_git = self._moved[name][0] if name in self._moved else self._survey.committed.get(name)
        known = self._earlier.entry(name) or in_git
        if known and known is not NOTHING:
            return known
        had_git = repository_of(name, self._earlier.repositories) in self._lost_git
        is_unseen = had_git or self._earlier.is_unread(name) or self._earlier.is_damaged
        return None if is_unseen and not self._earlier.entry(name) else NOTHING

    def _unlisted(self, name: str, before: Entry, batch: Batch) -> Entry:
        """Of a path that is no longer listed: it has gone, or is as committed."""
        path = f"{self._root}/{name}"
        for step in paths.ancestors("/" + name)[1:-1]:
            above = batch.now.get(step[1:]) or self._survey.files.get(step[1:])
            if above and above.kind == LINK:
                return NOTHING
        entry = entry_to_compare(path, before)
        if entry.has_content and self._survey.git_has(name):
            entry.is_clean, entry.is_ignored = True, False
            entry.blob = self._moved[name][1].blob if name in self._moved else ""
        return entry

    def _in_clone(self, name: str) -> str:
        """In an ignored folder no repository is asked, so only its index tells of git's work."""
        if not self._earlier.tree_of(name):
            return ""
        checkout = self._project.checkout_of(paths.parent(f"{self._root}/{name}"))
        inside = paths.within(checkout.top, self._root) if checkout else None
        if not (checkout and inside) or inside + "/" in self._survey.repositories:
            return ""
        return MIXED if state.age(checkout.git_dir + "/index") > self._earlier.time - 1 else ""

    def _as_committed(self, changes: dict[str, Change]) -> list[str]:
        """Those that only git's view of has changed, as after `git reset HEAD~`."""
        same, asked = [], dict[str, list[str]]()
        for name, change in changes.items():
            before, after = change.before, change.after
            is_listed_anew = self._moved or name in self._survey.staged or self._is_masked(name)
            if before.kind != COMMITTED or not is_listed_anew or after.is_clean:
                continue
            if after.kind == LINK and before.mode == LINK_IN_GIT:
                same += [name] * (
                    blob_id(system.as_bytes(after.target), before.blob) == before.blob
                )
            elif after.kind == FILE and before.mode & 0o100 == after.mode & 0o100:
                asked.setdefault(repository_of(name, self._survey.repositories) or "", []).append(
                    name
                )
        for folder, names in asked.items():
            try:
                blobs = hash_files(f"{self._root}/{folder}", [f"{self._root}/{n}" for n in names])
            except GitError:
                continue
            same += [name for name, blob in zip(names, blobs) if blob == changes[name].before.blob]
        return same

    def _is_masked(self, name: str) -> bool:
        folder = repository_of(name, self._survey.repositories)
        return (
            folder is not None and name[len(folder) :] in self._survey.repositories[folder].masked
        )


def _modes(pair: tuple[Entry, Entry]) -> tuple[int, int]:
    return pair[0].mode, pair[1].mode
