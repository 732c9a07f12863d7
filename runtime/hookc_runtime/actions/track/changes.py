"""Keeps the journal: it looks around each call that may write, and at a turn's ends."""

from __future__ import annotations

import time

from hookc_runtime.actions.step import Step
from hookc_runtime.base import paths, state, system
from hookc_runtime.base.text import listed
from hookc_runtime.matching import writing
from hookc_runtime.records.journal.copying import NO_DISK, NO_ROOM, NO_TIME
from hookc_runtime.records.journal.ledger import OpenCall
from hookc_runtime.records.journal.record import EDIT, LINE, WRITE, Author
from hookc_runtime.records.marks import is_new_in_project
from hookc_runtime.repo.entries import UNREAD, entry_at
from hookc_runtime.secrets.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.call import Call
    from hookc_runtime.records.journal.look import Look

_HOOK_DELAY = 2  # seconds, at most, from a call's end to the start of its hook
_LEFT_OUT = {
    NO_ROOM: "`hookc undo` has no room for {names}. Its `max_size` is {limit:g} MB.",
    NO_DISK: "`hookc undo` has no copy of {names}, since the state folder's disk is full.",
    NO_TIME: "`hookc undo` has yet to copy {names}, over the next calls.",
}


def act(step: Step) -> None:
    call, facts = step.call, step.facts
    if call.tool and not writing.may_write(facts):
        return
    journal = step.observer.journal
    is_new = not system.exists(journal.store.folder)
    try:
        with journal:
            if call.event == "PreToolUse":
                open_call(step)
            elif call.tool:
                _end_call(step)
            else:
                _end_of_a_turn(step)
    except OSError as error:
        step.fail_once(f"the journal cannot be kept, so `hookc undo` may miss a loss: {error}")
    if is_new or not call.tool or state.due("sweep", 3600):
        from hookc_runtime.records.journal.room import sweep

        sweep(journal.store)
    _tell_the_person(step)


def _key_of(call: Call) -> str:
    """Some agents give a call no id, so it is also known by its input."""
    use = system.short_hash(repr([call.session, call.subagent, call.payload.get("tool_use_id")]))
    return f"{use} {system.short_hash(call.tool + call.subject)}"


def open_call(step: Step) -> OpenCall:
    """Inside the journal's `with`."""
    facts, observer = step.facts, step.observer
    if observer.call is None:
        roots = writing.roots_of(facts)
        looks = [observer.look(root) for root in roots]
        observer.call = _new_call(step, roots)
        observer.call.heads = _heads(looks)
        observer.journal.begin(observer.call)
        _note_moves_out_of_sight(step, observer.call, looks)
        if _has_spans(step):
            facts.turn.note_worktrees(roots, observer.start)
    return observer.call


def _new_call(step: Step, roots: list[str]) -> OpenCall:
    call, facts, journal = step.call, step.facts, step.observer.journal
    subject = redact(call.subject[:2000], step.rules.options["redact"])[:300]
    is_line = bool(call.command) and not call.is_guess
    cause = subject if is_line else f"{call.tool} {subject}".strip()
    kind = LINE
    if call.files and not (call.is_guess or call.command):
        kind = EDIT if all(use.edits is not None for use in call.files) else WRITE
    turn = journal.conversation(call.session).turn
    author = Author(journal.new_id(), call.session, call.subagent, turn, kind, cause)
    opened = OpenCall(author, _key_of(call), roots, time.time())
    opened.paths = writing.paths_written(facts)
    opened.is_plain = kind != LINE or writing.shows_all_it_writes(facts)
    return opened


def _note_moves_out_of_sight(step: Step, call: OpenCall, looks: list[Look]) -> None:
    """So that a move into or out of what the journal watches can be undone by moving back."""
    for path in writing.paths_moved(step.facts):
        names = [(look, paths.within(path, look.root)) for look in looks]
        if not any(name and not look.checkpoint.is_unread(name) for look, name in names):
            entry = call.kept.setdefault(path, entry_at(path))
            if entry.is_folder:
                entry.kind = UNREAD


def _end_call(step: Step) -> None:
    facts, observer, journal = step.facts, step.observer, step.observer.journal
    roots, call = writing.roots_of(facts), _call_that_ends(step)
    is_start_missed = call is None
    if call is None:  # whatever changed since the last look may be its work, or may not
        call = _new_call(step, roots)
        journal.begin(call)
    call.roots = [*dict.fromkeys([*call.roots, *roots])]
    call.is_plain = call.is_plain and not facts.has_run_commands  # a formatter's work is its too
    if isinstance(milliseconds := step.call.payload.get("duration_ms"), (int, float)):
        call.running_since = facts.began - milliseconds / 1000 - _HOOK_DELAY
    looks = [observer.look(root, None if is_start_missed else call) for root in call.roots]
    left_running = writing.leaves_running(facts)
    if moved := {
        top: head for top, head in _heads(looks).items() if call.heads.get(top, head) != head
    }:
        from hookc_runtime.actions.track.commits import commits_of

        step.answer.about_the_turn["commits"] = commits_of(call, [*moved], facts)
    if is_start_missed and not left_running:
        journal.drop(call)
    else:
        journal.end(call, left_running, any(look.has_large_folders for look in looks))
    if _has_spans(step):
        facts.turn.note_worktrees(roots, None)


def _heads(looks: list[Look]) -> dict[str, str]:
    return {
        f"{look.root}/{folder}": repository.head
        for look in looks
        for folder, repository in look.survey.repositories.items()
    }


def _call_that_ends(step: Step) -> OpenCall | None:
    """Another hook may have changed its input since it began."""
    call, key = step.call, _key_of(step.call)
    running = [one for one in step.observer.journal.ledger.calls if not one.ended]
    same = [one for one in running if one.key == key]
    if not same and call.payload.get("tool_use_id"):
        same = [one for one in running if one.key.partition(" ")[0] == key.partition(" ")[0]]
    return same[-1] if same else None


def _end_of_a_turn(step: Step) -> None:
    call, observer, journal = step.call, step.observer, step.observer.journal
    is_prompt = call.event == "UserPromptSubmit"
    if is_prompt and not step.is_persons_prompt:
        step.answer.about_the_turn["goes_on"] = True
        return
    over = journal.over_with(call.session, call.payload.get("background_tasks") != [])
    conversation = journal.conversation(call.session)
    roots = [root for one in over for root in one.roots]
    if journal.own_limits and (is_prompt or conversation.has_written):
        roots.append(step.facts.root)
    for root in dict.fromkeys(roots):
        observer.look(root)
    for one in over:
        journal.drop(one)
    if is_prompt:
        step.answer.about_the_turn["turn"] = journal.begin_turn(call.session).turn
    elif journal.own_limits and conversation.has_written:
        from hookc_runtime.undo.notice import notice_of_losses

        notice = notice_of_losses(journal, call.session, step.hookc_command)
        conversation.told, conversation.has_written = journal.ledger.last_id, False
        if notice:
            step.tell_the_person(notice)


def _has_spans(step: Step) -> bool:
    return bool(step.rules.journal.get("spans"))


def _tell_the_person(step: Step) -> None:
    observer = step.observer
    for note in observer.journal.notes:
        step.say("warn", note)
    for root, look in observer.looks.items() if observer.journal.own_limits else ():
        for cause, names in look.copier.left_out.items():
            # Many files are named by their outermost folder.
            tops = {name.partition("/")[0] + "/" * ("/" in name) for name in names}
            shown = sorted(tops if len(names) > 10 else names)
            if new := [name for name in shown if is_new_in_project(root, f"{cause} {name}")]:
                limit = observer.journal.ledger.most / 10**6
                step.say("warn", _LEFT_OUT[cause].format(names=listed(new), limit=limit))
