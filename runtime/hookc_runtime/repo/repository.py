"""One repository in a project: what git says of it."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.entries import Entry, committed, entry_at
from hookc_runtime.repo.git import git, git_side_by_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.repo.project import Checkout

_STATUS = (
    "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all "
    "--ignored=matching --ignore-submodules=dirty ."
)
_UNKNOWN = "ls-files -z --others --directory"  # unlike status, it lists empty folders
_INDEX = "ls-files -z -v --stage"
_FILTERED = " . :(exclude,attr:!filter) :(exclude,attr:filter=lfs)"
_ROW = r" (\d+) (\w+) \d\t([^\0]+)"
_MERGING = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")


class Repository:
    """What is kept of it from one look to the next."""

    def __init__(
        self,
        head: str = "",
        merging: str = "",
        stamp: str = "",
        masked: dict[str, list[str]] | None = None,
        modules: list[str] | None = None,
        is_sparse: bool = False,
    ) -> None:
        self.head = head  # "" before the first commit
        self.merging = merging  # the commit of a merge, rebase or cherry-pick that is under way
        self.stamp = stamp  # of the index and the attributes. While it stands, so does the rest
        # The files of which `git status` does not tell the truth, each with its mode and blob:
        # those marked assume-unchanged or skip-worktree, and those that a clean filter changes.
        self.masked = masked or {}
        self.modules = modules or []  # the repositories that the index holds
        self.is_sparse = is_sparse

    def row(self) -> list[Any]:
        return [self.head, self.merging, self.stamp, self.masked, self.modules, self.is_sparse]


class Tracked:
    """A tracked file that is not as committed."""

    def __init__(self, in_head: Entry, in_index: Entry | None, states: str) -> None:
        self.in_head = in_head
        self.in_index = in_index  # None if nothing is staged
        self.is_as_staged = states[1] == "." or (in_index is None and states[0] != ".")
        self.is_deleted = states[1] == "D" and states[0] in ".MATD"


class Status:
    """Names start at `folder`, which may lie below the checkout's top. Raises GitError."""

    def __init__(self, folder: str, checkout: Checkout, earlier: Repository | None) -> None:
        self.tracked: dict[str, Tracked] = {}
        self.untracked: list[str] = []  # a repository's name ends in a slash
        self.ignored: list[str] = []
        stamp = _stamp_of(checkout)
        reusable = earlier if earlier and stamp and stamp == earlier.stamp else None
        commands = [_STATUS, _UNKNOWN, *([] if reusable else [_INDEX, _INDEX + _FILTERED])]
        status, unknown, *index = git_side_by_side(folder, *[one.split() for one in commands])
        self.unknown = [name.rstrip("/") for name in unknown.split("\0") if name]
        self.repository = Repository(*reusable.row()) if reusable else _of_index(folder, *index)
        heads = [system.read_text(f"{checkout.git_dir}/{name}")[:64].split() for name in _MERGING]
        self.repository.merging = next((words[0] for words in heads if words), "")
        self.repository.stamp, self.repository.head = stamp, ""
        above = len(paths.within(folder, checkout.top) or "")
        for line in status.split("\0"):
            self._read(line, above + 1 if above else 0)

    def _read(self, line: str, above: int) -> None:
        if line[:2] == "? ":
            self.untracked.append(line[2 + above :])
        elif line[:2] == "! ":
            self.ignored.append(line[2 + above :].rstrip("/"))
        elif line[:2] == "1 ":
            _, states, _, head_mode, mode, _, head_blob, blob, name = line.split(" ", 8)
            staged = committed(mode, blob) if states[0] != "." else None
            self.tracked[name[above:]] = Tracked(committed(head_mode, head_blob), staged, states)
        elif line[:2] == "u ":  # in a conflict, the second stage is HEAD's
            fields = line.split(" ", 10)
            self.tracked[fields[10][above:]] = Tracked(committed(fields[4], fields[8]), None, "UU")
        elif line.startswith("# branch.oid ") and "(" not in line:
            self.repository.head = line[13:]


def _stamp_of(checkout: Checkout) -> str:
    """ "" if one of the files is too young to tell by."""
    places = (
        checkout.git_dir + "/index",
        checkout.shared_dir + "/info/attributes",
        checkout.top + "/.gitattributes",
    )
    entries = [entry for entry in map(entry_at, places) if entry.inode]
    if not all(entry.ctime for entry in entries):
        return ""
    return " ".join([f"{entry.size}-{entry.mtime}-{entry.ctime}" for entry in entries])


def _of_index(folder: str, listed: str, filtered: str) -> Repository:
    flagged = regex(r"\0[hsS]" + _ROW).findall("\0" + listed)
    rows = flagged + regex(r"\0\w" + _ROW).findall("\0" + filtered)
    masked = {name: [mode, blob] for mode, blob, name in rows if mode != "160000"}
    modules = regex(r"\0\w 160000 \w+ \d\t([^\0]+)").findall("\0" + listed)
    setting = ("config", "--type=bool", "--default=false", "core.sparseCheckout")
    is_sparse = bool(flagged) and git(folder, *setting).strip() == "true"
    return Repository(masked=masked, modules=modules, is_sparse=is_sparse)
