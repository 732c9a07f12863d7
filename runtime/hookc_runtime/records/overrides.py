"""`allow-once`: the calls that each rule has stopped in a project, and leave to let one through."""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.base.text import printable_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.rule import Rule

SECONDS = 600
_WAITING_SECONDS = 3600  # a call that was stopped so long before the latest is not offered
_KEPT = 300
_SHOWN_CALLS, _ID_LENGTH = 20, 6


def _start(kind: str, root: str, rule: str) -> str:
    """Of the names of a rule's records. Each call has one."""
    return f"{kind}/{system.short_hash(f'{paths.resolved(root)} {rule}')}"


def _records(kind: str, root: str, rule: str) -> dict[str, Json]:
    start = _start(kind, root, rule)
    names = [f"{kind}/{name}" for name in system.names_in(state.path_of(kind))]
    found = {name: state.load(name, dict) for name in names if name.startswith(start)}
    return {name: record for name, record in found.items() if record and "call" in record}


def _identity(call: Call) -> str:
    return system.short_hash(jsonio.dumps([call.tool, call.cwd, call.agent.essentials(call)]))


def note_stop(root: str, rule: Rule, call: Call, shown: str) -> None:
    stop = {"call": _identity(call), "shown": shown, "locked": "locked" in rule}
    state.save(f"{_start('stopped', root, rule['name'])}-{stop['call']}", stop, _KEPT)


def grant(folder: str, rule: str, reason: str, call_id: str = "") -> str:
    """Returns the call, as it may be shown. Raises ValueError with the cause."""
    if not reason.strip():
        raise ValueError("give a reason, for the log")
    for root in paths.ancestors(folder):
        if stops := _records("stopped", root, rule):
            stop = _picked(stops, rule, call_id)
            if stop["locked"]:
                raise ValueError(f"`{rule}` is locked, and cannot be lifted")
            leave = {"call": stop["call"], "reason": reason, "time": time.time()}
            if not state.save(f"{_start('allowed', root, rule)}-{stop['call']}", leave, _KEPT):
                raise ValueError(f"{state.folder()} cannot be written")
            return str(stop["shown"])
    raise ValueError(f"no rule `{rule}` has stopped a call in this project. See `hookc log`")


def _picked(stops: dict[str, Json], rule: str, call_id: str) -> Json:
    ages = {name: state.age(state.path_of(name)) for name in stops}
    # If the clock was set back, the latest call may seem the oldest.
    latest = min(max(ages.values()), time.time())
    names = sorted(stops, key=lambda name: -ages[name])
    if not call_id:
        names = [name for name in names if ages[name] > latest - _WAITING_SECONDS]
    waiting = {stops[name]["call"]: stops[name] for name in names}
    named = [stop for call, stop in waiting.items() if call.endswith(call_id)]
    if len(named) == 1:
        return named[0]
    lines = [
        f"\n  {call[-_ID_LENGTH:]}  {printable_line(stop['shown'])}"
        for call, stop in list(waiting.items())[:_SHOWN_CALLS]
    ]
    what = f"no one call with the id `{call_id}`" if call_id else f"{len(waiting)} calls"
    raise ValueError(f"`{rule}` has stopped {what}. Pick one with --call ID:{''.join(lines)}")


def _leaves(root: str, rule: Rule, call: Call) -> dict[str, Json]:
    is_fixed = "locked" in rule or "serves" in rule
    records = {} if is_fixed else _records("allowed", root, rule["name"])
    return {
        name: leave
        for name, leave in records.items()
        if 0 <= time.time() - leave.get("time", 0) <= SECONDS and leave["call"] == _identity(call)
    }


def reason_for(root: str, rule: Rule, call: Call) -> str:
    """The person's reason, if this call may pass this rule."""
    return next((str(leave["reason"]) for leave in _leaves(root, rule, call).values()), "")


def use_up(root: str, rule: Rule, call: Call) -> bool:
    """Of parallel calls, exactly one gets True. The call no longer waits."""
    for name in _leaves(root, rule, call):
        try:
            system.os.unlink(state.path_of(name))
        except OSError:
            continue
        state.forget(f"{_start('stopped', root, rule['name'])}-{_identity(call)}")
        return True
    return False
