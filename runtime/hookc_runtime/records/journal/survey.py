"""Finds the files of a tree that git could not give back: uncommitted, untracked and ignored."""

from __future__ import annotations

from hookc_runtime.base import paths, state, system
from hookc_runtime.base.regex import regex
from hookc_runtime.base.system import os
from hookc_runtime.records.journal.entries import ABSENT, entry_of
from hookc_runtime.repo.fingerprint import blob_ids, hash_files, index_stamp, is_ignored, stamp_of
from hookc_runtime.repo.git import GitError, git, git_side_by_side
from hookc_runtime.repo.project import MADE_AGAIN, NEVER_SOURCE, Checkout, Project
from hookc_runtime.repo.scopes import LOCAL_RULES, NEUTRAL_RULES, RULES
from hookc_runtime.repo.unwatched import checked_out, list_unwatched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

MAX_FOLDER = 20_000  # files in one folder that git does not know
MAX_FILES = 60_000
_STATUS = "status --porcelain=v2 -z -b --no-ahead-behind --no-renames -uno --ignore-submodules=all"
_MERGING = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")


def git_entry(mode: str, blob: str) -> Json:
    return {"kind": "git", "mode": mode, "blob": blob} if mode.strip("0") else ABSENT


def _is_apart(folder: str) -> bool:
    """hookc's own, or another worktree."""
    is_generated = folder.endswith((RULES, NEUTRAL_RULES, LOCAL_RULES))
    return is_generated or folder == state.folder() or system.is_file(folder + "/.git")


class Survey:
    """Names are relative to the root. `earlier` is the last checkpoint, as it was stored."""

    def __init__(self, root: str, earlier: Json) -> None:
        self.root, self._earlier = root, earlier
        self.files: dict[str, Json] = {}
        self.committed: dict[str, Json] = {}  # of the tracked ones among them
        self.staged: set[str] = set()  # those of them that are as in the index, or in conflict
        self.index: dict[str, Json] = {}  # what is staged, where that is not as committed
        self.repositories: dict[str, Json] = {}  # by folder, with "" for the root's own
        self.skipped: list[str] = []  # dependency, cache and build folders, and other worktrees
        too_large = earlier.get("too_large", [])
        self.too_large: list[str] = [
            name for name in too_large if system.is_folder(f"{root}/{name}")
        ]
        checkout = Project(root).checkout_of(root)
        if checkout is None or is_ignored(checkout.top, root) or not self._ask_git("", checkout):
            self._walk_all("", system.names_in(root), has_git=False)

    def _ask_git(self, folder: str, checkout: Checkout) -> bool:
        top = f"{self.root}/{folder}".rstrip("/")
        others = ["ls-files", "-z", "--others", "--directory"]
        try:
            status, untracked = git_side_by_side(top, [*_STATUS.split(), "."], others)
            unwatched = self._add_unwatched(folder, checkout)
        except GitError:
            return False
        head, above = "", len(paths.within(top, checkout.top) or "")
        for line in status.split("\0"):
            if line.startswith("# branch.oid ") and "(" not in line:
                head = line[13:]
            elif line[:2] in ("1 ", "u "):
                fields = line.split(" ", 8 if line[0] == "1" else 10)
                name = folder + fields[-1][above:].lstrip("/")
                mode, blob = (fields[3], fields[6]) if line[0] == "1" else (fields[4], fields[8])
                self.committed[name] = git_entry(mode, blob)
                self.staged.update([name] if line[0] == "u" or line[3] == "." else [])
                if line[0] == "1" and line[2] != ".":
                    self.index[name] = git_entry(fields[4], fields[7])
                self.files[name] = self._entry(name)
        merging = [system.read_text(f"{checkout.git_dir}/{name}")[:64].split() for name in _MERGING]
        self.repositories[folder] = {
            "head": head,
            "unwatched": unwatched,
            "merging": next((words[0] for words in merging if words), ""),
            "log": [
                checkout.git_dir + "/logs/HEAD",
                system.size_of(checkout.git_dir + "/logs/HEAD"),
            ],
        }
        modules = regex(r"(?m)^\s*path\s*=\s*(.+?)\s*$").findall(
            system.read_text(top + "/.gitmodules")
        )
        for module in modules:
            if ".." not in module.split("/") and system.exists(f"{top}/{module}/.git"):
                self._ask_git(f"{folder}{module}/", Checkout(f"{top}/{module}"))
        self._walk_all(folder, [name.rstrip("/") for name in untracked.split("\0") if name], True)
        return True

    def _add_unwatched(self, folder: str, checkout: Checkout) -> Json:
        """The changed files that `git status` passes over. Returns what the next survey reuses."""
        top = f"{self.root}/{folder}".rstrip("/")
        earlier = self._earlier.get("repositories", {}).get(folder, {}).get("unwatched", {})
        listing = list_unwatched(top, index_stamp(checkout), earlier)
        files = checked_out(top, listing)
        plain = [name for name, (mode, _) in files.items() if mode.startswith("100")]
        blobs, stamps = blob_ids(
            top, plain, earlier.get("stamps", {}), lambda names: hash_files(top, names)
        )
        for name in plain:
            mode, blob = files[name]
            if blobs.get(name) != blob:
                self.committed[folder + name] = git_entry(mode, blob)
                self.files[folder + name] = self._entry(folder + name)
        return {**listing, "files": files, "stamps": stamps}

    def _entry(self, name: str) -> Json:
        path = f"{self.root}/{name}"
        try:
            about = os.lstat(path)
            entry = entry_of(path, about)
        except OSError:
            return ABSENT
        return {**entry, "stamp": stamp_of(about)} if entry["kind"] == "file" else entry

    def _walk_all(self, folder: str, names: list[str], has_git: bool) -> None:
        """A folder with a build folder's name waits until git has said whether it ignores it."""
        pending = [folder + name for name in names]
        while pending:
            waiting = [one for name in pending for one in self._walk(name)]
            ignored = self._ignored(folder, waiting) if has_git else []
            self.skipped += ignored
            kept = [name for name in waiting if name not in ignored]
            self.files.update({name: self._entry(name) for name in kept})
            pending = [
                f"{one}/{name}" for one in kept for name in system.names_in(f"{self.root}/{one}")
            ]

    def _ignored(self, folder: str, names: list[str]) -> list[str]:
        asked = "".join([f"./{name[len(folder) :]}/\0" for name in names])
        try:
            options = ("check-ignore", "-z", "--stdin", "--no-index")
            said = git(f"{self.root}/{folder}", *options, text=asked) if names else ""
        except GitError:  # none is
            return []
        return [folder + name[2:-1] for name in said.split("\0") if name]

    def _walk(self, start: str) -> list[str]:
        """Returns the folders in it that may be made again."""
        found: dict[str, Json] = {}
        pending, waiting = [start], []
        for name in pending:  # which grows on the way
            entry, path = self._entry(name), f"{self.root}/{name}"
            own_name = paths.name(name)
            if entry["kind"] != "folder":
                if own_name != ".git":
                    found[name] = entry
            elif own_name in NEVER_SOURCE or _is_apart(path):
                self.skipped.append(name)
            elif own_name in MADE_AGAIN:
                waiting.append(name)
            elif name not in self.too_large:
                found[name] = entry
                if not (
                    system.is_folder(path + "/.git") and self._ask_git(name + "/", Checkout(path))
                ):
                    pending += [f"{name}/{inner}" for inner in system.names_in(path)]
            if len(pending) > MAX_FOLDER or len(pending) + len(self.files) > MAX_FILES:
                self.too_large.append(start)
                return []
        self.files.update(found)
        return waiting
