"""Marks the start of a turn. On Stop there is nothing to do: the engine ends the turn."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.matching.changes import is_picked, journal_for
from hookc_runtime.records.failures import failing_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import TrackTurn


def act(step: Step[TrackTurn]) -> None:
    if step.call.event == "UserPromptSubmit":
        start = (lambda: _start(step)) if step.options["files"] else None
        turn, failing = step.facts.turn, failing_in(step.facts.project.root)
        turn.note_prompt()
        turn.begin(start, step.options.get("conversation", False), failing)


def _start(step: Step[TrackTurn]) -> Json:
    """Also keeps the text of each uncommitted file whose lines a rule may ask about."""
    facts, picks = step.facts, step.rules.journal.get("texts")
    start = facts.fingerprint()
    if picks and start["differs"]:
        from hookc_runtime.repo.spans import keep_texts

        keep_texts(start, lambda path: any(is_picked(keys, path, facts) for keys in picks))
    journal = journal_for(facts)
    try:
        with journal:  # what has changed until now is no part of this turn
            journal.close(journal.open_calls(step.call.session, ""), [facts.root])
    except OSError:
        return start  # then all that changes counts as this conversation's
    return {**start, "journal": journal.last_id or "0"}
