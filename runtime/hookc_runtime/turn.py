"""A turn: from the user's prompt until a Stop is let through."""

from __future__ import annotations

from hookc_runtime import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.answer import Answer
    from hookc_runtime.jsonio import Json
    from hookc_runtime.payload import Call

CALLS = "calls"  # a file for each conversation, written at each of its tool calls
_KEPT_MARKS = 300


def _name(call: Call, what: str) -> str:
    return f"{state.session(call.session)}/{call.install}-{what}"


def _start(call: Call) -> Json | None:
    from hookc_runtime import fingerprint

    start: Json | None = state.load(_name(call, "start"), dict)
    return start if fingerprint.is_whole(start) else None


def begin(call: Call, with_files: bool) -> None:
    """A prompt in the middle of a turn, after an interruption, begins nothing."""
    if not state.claim(_name(call, "open")):
        return
    state.forget(_name(call, "blocks"))
    if with_files:
        from hookc_runtime import fingerprint

        state.forget(_name(call, "start"))
        state.trim(state.path_of(CALLS), _KEPT_MARKS)
        said = system.size_of(str(call.data.get("transcript_path")))
        state.save(_name(call, "start"), {**fingerprint.take(call.root), "transcript": said})


def _mark(session: str) -> str:
    """A launcher writes this file too, for ids that are safe as names."""
    is_safe = session.replace("-", "").replace("_", "").isalnum() and session.isascii()
    return f"{CALLS}/{session if is_safe and len(session) < 100 else system.short_hash(session)}"


def note_call(call: Call) -> None:
    state.write(_mark(call.session), b"\n")


def _made_no_call(call: Call, start: Json) -> bool:
    """A missing mark may also mean that a hook did not run, so it takes a second witness: other
    conversations' marks, which account for the changes, or this one's transcript."""
    began = state.age(state.path_of(_name(call, "open")))
    names = [f"{CALLS}/{name}" for name in system.names_in(state.path_of(CALLS))]
    marks = [name for name in names if state.age(state.path_of(name)) >= began]
    if not began or "transcript" not in start or _mark(call.session) in marks:
        return False
    from hookc_runtime.transcript import has_no_call

    return bool(marks) or has_no_call(call.data, start["transcript"])


def changed_files(call: Call) -> list[str]:
    from hookc_runtime import fingerprint
    from hookc_runtime.process import GitError

    start = _start(call)
    if start and not call.tool and _made_no_call(call, start):
        return []
    now = fingerprint.take(call.root)
    if start and start["root"] != now["root"]:
        start = {**start, "differs": {}}  # it moved to a worktree, which began clean
    try:
        if start:
            return fingerprint.differences(start, now)
    except GitError:
        pass  # the commit that the turn began on has gone
    return sorted(now["differs"])


def bound_blocks(call: Call, answer: Answer) -> None:
    """Lets the agent stop once it was held back `attempts` times in this turn."""
    holding = [remark for remark in answer.remarks if remark.kind in ("deny", "context")]
    if holding:
        who = [call.event, call.agent, call.data.get("task_id"), call.data.get("teammate_name")]
        name = _name(call, "blocks-" + system.short_hash(repr(who)))
        count = state.load(name, int) or 0
        spent = [remark for remark in holding if count >= remark.attempts]
        why = f"Stopping after {count} attempts, though this still stands:"
        if len(spent) < len(holding) and not state.save(name, count + 1):
            # With nowhere to count, the client's flag allows one block.
            spent = [] if call.data.get("stop_hook_active") is False else holding
            why = "Attempts cannot be counted (the state folder is not writable). Still standing:"
        for remark in spent:
            remark.kind, remark.text = "warn", f"{why} {remark.text}"
        holding = [remark for remark in holding if remark not in spent]
    if call.event == "Stop" and not holding:
        state.forget(_name(call, "open"))
