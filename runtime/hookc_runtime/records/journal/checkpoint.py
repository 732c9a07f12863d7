"""A checkpoint: the state of all the files of one tree that git could not give back."""

from __future__ import annotations

import time

from hookc_runtime.base import paths, system
from hookc_runtime.base.system import os
from hookc_runtime.records.journal.entries import ABSENT, is_same, read_like
from hookc_runtime.records.journal.survey import Survey, git_entry
from hookc_runtime.repo.fingerprint import hash_files
from hookc_runtime.repo.git import GitError, git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.records.journal.store import Store

COPYING_SECONDS = 1.0  # what is not copied by then waits for the next checkpoint
_BRINGING = ("checkout", "pull", "merge", "rebase", "cherry-pick")  # as the reflog names them


class Checkpoint:
    """`wanted` says which files to copy, and `most` how many bytes of them."""

    def __init__(
        self,
        root: str,
        earlier: Json | None,
        store: Store,
        most: int,
        wanted: Callable[[str], bool],
    ) -> None:
        self.root, self._earlier = root, earlier
        self._survey = Survey(root, earlier or {})
        self.files = self._survey.files
        self.copied_bytes = 0
        self.left_out = [name + "/" for name in self._survey.too_large]  # for their size
        self.waiting: list[str] = []  # for lack of time
        self._copy(store, most, wanted)

    def stored(self, project: str) -> Json:
        survey = self._survey
        kept = {key: getattr(survey, key) for key in ("repositories", "skipped", "too_large")}
        only_staged = {name: survey.index[name] for name in survey.index.keys() - survey.staged}
        return {"project": project, "files": self.files, "only_staged": only_staged, **kept}

    def _copy(self, store: Store, most: int, wanted: Callable[[str], bool]) -> None:
        """The smallest first. A file is read again only if it, or its copy, has changed."""
        known = self._earlier["files"] if self._earlier else {}
        deadline = time.monotonic() + COPYING_SECONDS
        files = [(entry["size"], name) for name, entry in self.files.items() if "size" in entry]
        for size, name in sorted(files):
            entry, old, path = self.files[name], known.get(name, ABSENT), f"{self.root}/{name}"
            is_known = "digest" in old and entry["stamp"] and entry["stamp"] == old["stamp"]
            if is_known and _copy_stamp(store, old) == old["copy"]:
                self.files[name] = old
            elif not wanted(path):
                continue
            elif size > most:
                self.left_out.append(name)
                continue
            elif time.monotonic() > deadline:
                self.waiting.append(name)
            else:
                self._keep(name, store)
            most -= size

    def _keep(self, name: str, store: Store) -> None:
        path = f"{self.root}/{name}"
        try:
            kept = store.keep(path)
        except (FileNotFoundError, PermissionError) as error:
            if error.filename != path:
                raise
            return  # it has gone meanwhile, or is not this user's to read
        if "digest" in kept:
            self.files[name].update(kept, copy=_copy_stamp(store, kept))
            self.copied_bytes += kept["size"]

    def changes(self) -> dict[str, tuple[Json, Json]]:
        """Since the earlier checkpoint: each name with its entries before and after."""
        earlier, survey = self._earlier, self._survey
        if earlier is None:
            return {}
        moved, arrived = self._between_heads()
        committed = {**survey.committed, **moved}
        unseen = {*earlier["skipped"], *earlier["too_large"], *survey.skipped, *survey.too_large}
        unseen.update(one.rstrip("/") for one in self._repositories_that_lost_git())
        found = {}
        for name in {**earlier["files"], **self.files, **moved}:
            before = earlier["files"].get(name) or committed.get(name, ABSENT)
            now = self.files.get(name)
            if now is before:
                continue
            if name not in earlier["files"] and _is_beneath(name, unseen):
                continue  # it may have been there all along
            after = now or _read(f"{self.root}/{name}", before)
            if not is_same(before, after):
                is_clean = now is None and after["kind"] == "file" and name in arrived
                found[name] = before, arrived[name] if is_clean else after
        for name in self._as_committed(found) if moved or survey.staged else ():
            del found[name]
        for name, staged in earlier.get("only_staged", {}).items():
            if name in found and "blob" in staged and "blob" not in survey.index.get(name, ()):
                found[name] = {**found[name][0], "staged": staged}, found[name][1]
        return found

    def _repositories_that_lost_git(self) -> list[str]:
        """Their committed files now look untracked, and are not new."""
        assert self._earlier
        return [
            one for one in self._earlier["repositories"] if one not in self._survey.repositories
        ]

    def _heads(self) -> list[tuple[str, Json, Json]]:
        assert self._earlier
        old, new = self._earlier["repositories"], self._survey.repositories
        return [(folder, old[folder], new[folder]) for folder in new if folder in old]

    def _between_heads(self) -> tuple[dict[str, Json], dict[str, Json]]:
        """The files that differ between the earlier HEAD and this one, as they are in each."""
        left: dict[str, Json] = {}
        arrived: dict[str, Json] = {}
        for folder, old, new in self._heads():
            if old["head"] != new["head"]:
                left.update(self._differing(folder, old["head"], new["head"]))
                arrived.update(self._differing(folder, new["head"], old["head"]))
        return left, {name: entry for name, entry in arrived.items() if entry is not ABSENT}

    def _differing(self, folder: str, old: str, new: str) -> dict[str, Json]:
        top = f"{self.root}/{folder}"
        try:
            ends = [
                one or git(top, "hash-object", "-t", "tree", "--stdin").strip()
                for one in (old, new)
            ]
            fields = git(top, "diff-tree", "-r", "-z", "--relative", "--no-renames", *ends).split(
                "\0"
            )
        except GitError:  # the commit has gone
            return {}
        rows = [(about[1:].split(), name) for about, name in zip(fields[::2], fields[1::2])]
        return {
            folder + name: git_entry(row[0], row[2])
            for row, name in rows
            if "160000" not in row[:2]
        }

    def _as_committed(self, changes: dict[str, tuple[Json, Json]]) -> list[str]:
        """Those that only git's view of has changed, as after `git reset HEAD~`."""
        names = [
            name
            for name, (before, after) in changes.items()
            if (before["kind"], after["kind"]) == ("git", "file")
            and (before["mode"] == "100755") == bool(after["mode"] & 0o100)
        ]
        try:
            blobs = hash_files(self.root, names) if names else []
        except GitError:
            return []
        return [name for name, blob in zip(names, blobs) if blob == changes[name][0]["blob"]]

    def brought_by_git(self) -> set[str]:
        """The files that a switch, pull, merge, rebase or cherry-pick wrote, and nothing else."""
        brought: set[str] = set()
        for folder, old, new in self._heads() if self._earlier else ():
            theirs, ours = set[str](), set[str]()
            for start, end, verb in _moves(new["log"][0], old["log"][1]):
                (theirs if verb in _BRINGING else ours).update(self._differing(folder, start, end))
            brought |= theirs - ours - set(self.files)
            if new["merging"] and new["merging"] != old["merging"]:  # it stopped half way
                differing = self._differing(folder, new["head"], new["merging"])
                brought |= self._survey.staged.intersection(differing)
        return brought


def _moves(log: str, offset: int) -> list[tuple[str, str, str]]:
    """Each move of HEAD that the reflog has gained, with its verb. Ending a conflict has none."""
    if system.size_of(log) <= offset:
        return []
    with open(log, "rb") as file:
        file.seek(offset)
        rows = [line.decode(errors="replace").partition("\t") for line in file]
    found = []
    for about, _, message in rows:
        start, end, *_ = *about.split(), "", ""
        verb = "" if "(continue)" in message else message.partition(" ")[0].rstrip(":")
        found.append((start.strip("0") and start, end, verb))
    return found


def _read(path: str, before: Json) -> Json:
    """Of a file that the survey no longer lists: it has gone, or is as committed."""
    try:
        entry = read_like(path, before)
    except OSError:
        return before
    return {**entry, "clean": True} if entry["kind"] == "file" else entry


def _is_beneath(name: str, folders: set[str]) -> bool:
    return bool(folders) and any(one[1:] in folders for one in paths.ancestors("/" + name))


def _copy_stamp(store: Store, entry: Json) -> list[int]:
    try:
        about = os.stat(store.content(entry["digest"]))
    except OSError:
        return []
    return [about.st_size, about.st_mtime_ns]
