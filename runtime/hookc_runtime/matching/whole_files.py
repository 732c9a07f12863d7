"""A file as the call would leave it, or as it is: whether it is gone, and what it contains."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.text_patterns import text_matches
from hookc_runtime.model.events import Traits
from hookc_runtime.repo.diffs import Found, text_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import TextPattern
    from hookc_runtime.shell.line import File


def is_gone(file: File, facts: Facts) -> bool:
    if "changed" not in file.uses:
        return "deletes" in file.uses
    if "deletes" in facts.assumed:
        return file.path in [f"{facts.root}/{name}" for name in facts.assumed["deletes"]]
    return "changed" not in facts.assumed and not system.lexists(file.path)


def text_of(file: File, facts: Facts) -> str | None:
    """None if it cannot be known."""
    assumed = facts.assumed
    if Traits(facts.call.event).guarded and "writes" in file.uses:
        from hookc_runtime.matching.line_conditions import picked_by

        changes = picked_by({}, facts).changes
        change = changes.get(file.given) or changes.get(file.path)
        text = change.after if change else None
    elif "texts" in assumed:
        text = assumed["texts"](file.path)[1]
    else:
        text = (
            assumed.get("after", assumed["before"]) if "before" in assumed else text_at(file.path)
        )
    return text and text.removeprefix("\ufeff").replace("\r\n", "\n")


def first_match(patterns: list[TextPattern], path: str, text: str) -> Found | None:
    """The line on which it starts."""
    pattern = next((one for one in patterns if text_matches(one, text)), None)
    if pattern is None:
        return None
    if "regex" in pattern:
        at = next(regex(pattern["regex"]).finditer(text)).start()
    else:
        at = text.find(pattern.get("contains") or pattern.get("glob", "").strip("*").split("*")[0])
    start = text.rfind("\n", 0, at) + 1
    return Found(path, text.count("\n", 0, at) + 1, text[start:].partition("\n")[0])
