"""The commits that were made during a call."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.repo.objects import moves_of_head

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.records.journal.ledger import OpenCall

_MADE = r"(?:commit(?: \(\w+\))?|cherry-pick|revert|am): (.*)|((?:merge|pull)\b.*): Merge made by.*"
_MAKES = r"\b(?:commit|cherry-pick|revert|am|merge|pull)\b"


def commits_of(call: OpenCall, folders: list[str], facts: Facts) -> list[Json]:
    """A person may commit while a call runs, so it is sure only if the line shows that."""
    commands = facts.line.commands if facts.line else []
    is_sure = any(
        one.forms[-1].program == "git" and regex(_MAKES).search(one.text) for one in commands
    )
    found = []
    for folder in folders if is_sure or not call.is_plain else ():
        for before, commit, words in moves_of_head(folder, call.heads[folder]) or ():
            if made := regex(_MADE).fullmatch(words):
                amends = {"amends": before} if words.startswith("commit (amend)") else {}
                found.append(
                    {"id": commit, "title": made[1] or made[2], "is_sure": is_sure, **amends}
                )
    return found
