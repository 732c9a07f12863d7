"""The content of the files that git does not ignore, in a form that is cheap to compare."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.repo.entries import Entry
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from hookc_runtime.base.jsonio import Json


def repository_of(name: str, folders: Container[str]) -> str | None:
    """The innermost that holds the name, with its slash. None outside git."""
    at = len(name)
    while at >= 0:
        at = name.rfind("/", 0, at)
        if name[: at + 1] in folders:
            return name[: at + 1]
    return None


class Version:
    """A turn's start, a pass and a failure each keep one."""

    def __init__(self, root: str, heads: dict[str, str], blobs: dict[str, str]) -> None:
        self.root = root
        self.heads = heads  # each repository's commit, by its folder and slash
        self.blobs = blobs  # of each file that differs from that commit. "" if it is gone
        self.copies: dict[str, Entry] = {}  # of those among them whose lines a rule may ask about

    def stored(self) -> Json:
        copies = {name: entry.row() for name, entry in self.copies.items()}
        return {"root": self.root, "heads": self.heads, "blobs": self.blobs, "copies": copies}

    def as_committed(self, root: str = "") -> Version:
        return Version(root or self.root, self.heads, {})

    def head_of(self, folder: str) -> str:
        """For a repository that was not looked into, it is the commit that the outer one names."""
        if folder in self.heads or not folder:
            return self.heads.get(folder, "")
        outer = repository_of(folder[:-1], self.heads)
        if outer is None or not self.heads[outer]:
            return ""
        link = f"{self.heads[outer]}:./{folder[len(outer) : -1]}"
        try:
            return git(f"{self.root}/{outer}", "rev-parse", "--verify", link).strip()
        except GitError:
            return ""

    def differences(self, later: Version) -> list[str]:
        """The files whose content is not the same. Raises GitError if a commit has gone."""
        old: dict[str, str] = {}
        new: dict[str, str] = {}
        for folder in {**self.heads, **later.heads}:
            for name, (before, after) in self._committed_since(later, folder).items():
                if f"{folder}{name}/" not in later.heads:
                    old[folder + name], new[folder + name] = before.blob, after.blob
        old.update(self.blobs)
        new.update(later.blobs)
        # A name that only one side has is as committed on the other, and so not the same.
        names = {name for name in {**old, **new} if old.get(name) != new.get(name)}
        for folder in filter(None, later.heads):  # a submodule is a change of its own
            if any(name.startswith(folder) for name in names):
                names.add(folder[:-1])
        return sorted(names)

    def _committed_since(self, later: Version, folder: str) -> dict[str, tuple[Entry, Entry]]:
        top = paths.normal(f"{later.root}/{folder}")
        if not folder:
            return between(top, self.head_of(""), later.head_of(""))
        try:
            is_there = folder in later.heads and system.is_folder(top)
            return between(top, self.head_of(folder), later.heads[folder]) if is_there else {}
        except GitError:  # the submodule lacks the old commit, so any file may have changed
            return between(top, "", later.heads[folder])


def load_version(stored: Json | None) -> Version | None:
    """None if it is damaged."""
    try:
        if stored is None:
            return None
        if "heads" not in stored:
            return _of_format_1(stored)
        version = Version(str(stored["root"]), dict(stored["heads"]), dict(stored["blobs"]))
        version.copies = {name: Entry(*row) for name, row in stored["copies"].items()}
        return version
    except (LookupError, TypeError, ValueError, AttributeError):
        return None


def _of_format_1(stored: Json) -> Version:
    """Up to 0.3.0, each repository inside the project had a record of its own, in `inner`."""
    heads = {"": str(stored["head"])} if stored["head"] or "inner" in stored else {}
    version = Version(str(stored["root"]), heads, dict(stored["differs"]))
    for folder, record in stored.get("inner", {}).items():
        inner = _of_format_1(record)
        version.blobs.pop(folder, None)
        version.heads.update({f"{folder}/{name}": head for name, head in inner.heads.items()})
        version.blobs.update({f"{folder}/{name}": blob for name, blob in inner.blobs.items()})
    return version
