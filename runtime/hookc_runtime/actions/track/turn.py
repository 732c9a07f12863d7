"""Marks the start of a turn. On Stop there is nothing to do: the engine ends the turn."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.records.failures import failing_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import TrackTurn


def act(step: Step[TrackTurn]) -> None:
    if step.call.event != "UserPromptSubmit":
        return
    facts, turn = step.facts, step.facts.turn
    turn.note_prompt()
    if turn.begin(failing_in(facts.project.root)) and step.options["files"]:
        observer = step.observer
        version = observer.start(facts.root)
        # Without the journal, all that changes counts as this conversation's.
        last_id = "" if observer.has_failed else observer.journal.ledger.last_id or "0"
        turn.note_start(version, last_id, step.options.get("conversation", False))
