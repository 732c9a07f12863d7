"""`contains`: a file's whole text, as the call would leave it or as it is."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.matching.sides import EXCUSES, WITHHOLDS
from hookc_runtime.matching.text_patterns import text_matches
from hookc_runtime.matching.trial import (
    BY_FILE,
    FILE,
    FINDS_LINES,
    TESTS_LINES,
    Condition,
    Trial,
    tested_by,
)
from hookc_runtime.model.events import Traits
from hookc_runtime.repo.diffs import Found, refuse_unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import TextPattern
    from hookc_runtime.shell.line import File


def holds(patterns: list[TextPattern], trial: Trial) -> bool:
    """A file that is gone is excused. So is an unknown text, if the stop will show it."""
    file = trial.file
    if file is None or trial.facts.is_gone(file):
        return file is not None and trial.side == EXCUSES
    text = _text_of(file, trial.facts)
    if text is None:
        is_tried_later = "Stop" in trial.rule.get("events", ()) and bool(trial.facts.call.tool)
        return trial.side == WITHHOLDS or (trial.side == EXCUSES and is_tried_later)
    found = _first_match(patterns, file.path, text.removeprefix("\ufeff").replace("\r\n", "\n"))
    if found and TESTS_LINES not in tested_by(trial.keys).traits:
        trial.lines.append(found)
    return found is not None


def _text_of(file: File, facts: Facts) -> str | None:
    """None if it is binary, or cannot be known ahead."""
    if Traits(facts.call.event).guarded and "writes" in file.uses:
        from hookc_runtime.matching.line_conditions import picked_by

        changes = picked_by({}, facts).changes
        change = changes.get(file.given) or changes.get(file.path)
        return change.after if change else None
    text = facts.text_now(file.path)
    if text is None:
        refuse_unreadable(file.path)
    return text


def _first_match(patterns: list[TextPattern], path: str, text: str) -> Found | None:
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


CONDITION = Condition(FILE, holds, BY_FILE, FINDS_LINES, cost=4)
