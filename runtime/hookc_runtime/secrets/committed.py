"""Whether a committed file holds a text, which is then no secret."""

from __future__ import annotations

from hookc_runtime.base import state, system
from hookc_runtime.repo.project import Project


def committed_among(texts: dict[str, str], root: str, may_store: bool) -> set[str]:
    """Each text comes with its origin, or "": what names it for as long as its file is unchanged.

    Answers are kept by origin until the next commit. Where git cannot tell, none is committed.
    """
    head = _head_at(root)
    if not head:
        return set()
    record = f"secret-files/{system.short_hash(root)}-committed.json"
    answers: dict[str, bool] = (state.load(record, dict) or {}).get(head, {})
    new = [text for text, origin in texts.items() if origin not in answers]
    lines = _lines_with(new, root) if new else ""
    learned = {texts[text]: text in lines for text in new if texts[text]}
    if learned and may_store:
        state.save(record, {head: {**answers, **learned}})
    return {text for text, origin in texts.items() if answers.get(origin, text in lines)}


def _head_at(root: str) -> str:
    """It changes with each commit or checkout. "" outside git."""
    checkout = Project(root).checkout_of(root)
    if checkout is None:
        return ""
    shared = (f"refs/heads/{checkout.branch()}", "packed-refs", "reftable/tables.list")
    files = [f"{checkout.git_dir}/HEAD", *[f"{checkout.shared_dir}/{name}" for name in shared]]
    return str([system.stamp_of(path) for path in files if system.is_file(path)])


def _lines_with(texts: list[str], root: str) -> str:
    from hookc_runtime.repo.git import GitError, git

    try:  # on standard input, where other users cannot see them
        return git(root, "grep", "-hIF", "-f", "-", "HEAD", "--", ":/", text="\n".join(texts))
    except (GitError, UnicodeError):
        return ""
