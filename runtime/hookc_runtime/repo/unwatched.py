"""The files that git was told not to look at, by `assume-unchanged` or `skip-worktree`."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.git import git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_FLAGGED = r"\0[hsS] (\d+) (\w+) \d\t([^\0]+)"


def list_unwatched(root: str, index_stamp: str, earlier: Json | None) -> Json:
    """`files` has the mode and the blob of each. An earlier listing holds while the index does."""
    if index_stamp and earlier and earlier["index"] == index_stamp:
        return earlier
    listed = "\0" + git(root, "ls-files", "-z", "-v", "--stage")
    files = {name: [mode, blob] for mode, blob, name in regex(_FLAGGED).findall(listed)}
    setting = ("config", "--type=bool", "--default=false", "core.sparseCheckout")
    is_sparse = bool(files) and git(root, *setting).strip() == "true"
    return {"index": index_stamp, "files": files, "is_sparse": is_sparse}


def checked_out(root: str, listing: Json) -> dict[str, list[str]]:
    """Without those that a sparse checkout leaves out."""
    return {
        name: indexed
        for name, indexed in listing["files"].items()
        if not listing["is_sparse"] or system.lexists(f"{root}/{name}")
    }
