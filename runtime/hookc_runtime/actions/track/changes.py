"""Takes the journal's checkpoints: around each call that may write, and at a turn's ends."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, system
from hookc_runtime.base.text import listed
from hookc_runtime.matching.changes import journal_for
from hookc_runtime.matching.writing import leaves_running, may_write, roots_of
from hookc_runtime.records.marks import is_new_in_project
from hookc_runtime.secrets.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Call
    from hookc_runtime.records.journal.journal import Journal


def act(step: Step) -> None:
    call, facts = step.call, step.facts
    if call.tool and not may_write(facts):
        return
    with journal_for(facts) as journal:
        if call.event == "PreToolUse":
            open_call(step, journal)
        elif call.tool:
            _end_call(step, journal)
            facts.found["seen to change"] = journal.seen_to_change
        else:
            _end_of_a_turn(step, journal)
    _tell_the_person(step, journal)


def call_id(call: Call) -> str:
    """Some agents give a call no id, so it is known by its input."""
    return system.short_hash(repr([call.session, call.subagent, call.tool, call.subject]))


def open_call(step: Step, journal: Journal) -> str:
    """Returns its id in the journal. An earlier call whose end never came is closed."""
    call, roots = step.call, roots_of(step.facts)
    if "journal" not in step.facts.found:
        journal.close(journal.open_calls(call.session, call.subagent), roots)
        step.facts.found["journal"] = journal.checkpoints, _begin(step, journal, roots)
        step.facts.turn.note_worktrees(roots, step.facts.fingerprint if _has_spans(step) else None)
    return str(step.facts.found["journal"][1])


def _begin(step: Step, journal: Journal, roots: list[str]) -> str:
    call, facts = step.call, step.facts
    subject = redact(call.subject[:2000], step.rules.options["redact"])[:300]
    about: Json = {
        "id": f"{call_id(call)} {system.os.urandom(4).hex()}",
        "session": call.session,
        "subagent": call.subagent,
        "cause": subject
        if call.command and not call.is_guess
        else f"{call.tool} {subject}".strip(),
        "kind": "line",
        "roots": roots,
    }
    if call.files and not (call.is_guess or call.command):
        is_edit = all(use.edits is not None for use in call.files)
        written = [file.path for file in facts.files_of(None) if "writes" in file.uses]
        about.update(kind="edit" if is_edit else "write", paths=written)
    journal.open(about)
    return str(about["id"])


def _end_call(step: Step, journal: Journal) -> None:
    call, facts, roots = step.call, step.facts, roots_of(step.facts)
    running = journal.open_calls(call.session, call.subagent)
    own = [one for one in running if one.startswith(call_id(call))] or running[-1:]
    own = own or [_begin(step, journal, roots)]  # its start was missed, or taken for its end
    about = journal.calls[own[0]]
    about["roots"] = [*dict.fromkeys([*about["roots"], *roots])]
    if facts.has_run_commands:  # a formatter's work is the call's too
        about.pop("paths", None)
    if kind := leaves_running(facts):
        about.update(will_linger=True, is_task=kind == "task")
    journal.close(own[:1])
    facts.turn.note_worktrees(roots, None, are_new=_has_spans(step))


def _end_of_a_turn(step: Step, journal: Journal) -> None:
    call = step.call
    journal.close(journal.open_calls(call.session, call.subagent))
    if call.payload.get("background_tasks") == []:
        ended = [one for one, about in journal.calls.items() if about.get("is_task")]
        for one in [one for one in ended if journal.calls[one]["session"] == call.session]:
            journal.calls[one].pop("lingers", None)
            journal.close([one])
    if call.event == "UserPromptSubmit":
        journal.begin_turn(call.session)


def _has_spans(step: Step) -> bool:
    return bool(step.rules.journal.get("spans"))


def _tell_the_person(step: Step, journal: Journal) -> None:
    for note in journal.notes:
        step.say("warn", note)
    if not step.rules.journal.get("copies"):
        return
    for root, checkpoint in journal.checkpoints.items():
        large = [name for name in checkpoint.left_out if is_new_in_project(root, name)]
        if large:
            limit = f"{journal.most / 10**6:g} MB"
            step.say(
                "warn", f"`hookc undo` has no room for {listed(large)}. Its `max_size` is {limit}."
            )
        if checkpoint.waiting and is_new_in_project(root, "waiting"):
            folders = sorted({paths.parent("/" + name)[1:] or name for name in checkpoint.waiting})
            step.say(
                "warn", f"`hookc undo` has yet to copy {listed(folders)}, over the next calls."
            )
