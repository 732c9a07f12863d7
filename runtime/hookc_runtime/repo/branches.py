"""Whether a branch's work would outlive it."""

from __future__ import annotations

from hookc_runtime.repo.git import git

_MOST_COMMITS = 1000  # of a main branch, in which a squashed one is looked for
_MAIN = ("refs/heads/main", "refs/heads/master", "refs/remotes/*/main", "refs/remotes/*/master")
_AS_A_PATCH = ("-p", "--binary", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames")


def is_kept_elsewhere(folder: str, name: str, doomed: list[str], has_remote: bool) -> bool:
    """Whether it is merged, squashed or pushed. The `doomed` branches do not count."""
    tip = git(folder, "rev-parse", "--verify", f"refs/heads/{name}").strip()
    local = [*[f"--exclude={one}" for one in doomed], "--branches"]
    remote = [*[f"--exclude=*/{one}" for one in doomed if not has_remote], "--remotes"]
    if not git(folder, "rev-list", "-1", tip, "--not", *local, *remote, "--tags"):
        return True
    mains = git(
        folder, "for-each-ref", "--format=%(refname)", *_MAIN, "refs/remotes/*/HEAD"
    ).split()
    mains += git(folder, "rev-parse", "--symbolic-full-name", "HEAD").split()
    mains = [ref for ref in dict.fromkeys(mains) if ref.removeprefix("refs/heads/") not in doomed]
    return any(_is_squashed_into(folder, tip, ref) for ref in mains if ref != "HEAD")


def _is_squashed_into(folder: str, tip: str, main: str) -> bool:
    """As one commit, or commit by commit."""
    base = git(folder, "merge-base", tip, main).strip()
    form = (*_AS_A_PATCH, "--format=commit %H", "--no-show-signature")
    theirs = _patch_ids(folder, git(folder, "log", *form, f"-{_MOST_COMMITS}", f"{base}..{main}"))
    whole = _patch_ids(folder, git(folder, "diff", *_AS_A_PATCH, base, tip))
    each = _patch_ids(folder, git(folder, "log", *form, "-m", f"{base}..{tip}"))
    return any(ids and ids <= theirs for ids in (whole, each))


def _patch_ids(folder: str, patches: str) -> set[str]:
    return {*git(folder, "patch-id", "--stable", text=patches).split()[::2]}
