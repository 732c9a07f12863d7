"""`allow-once`: the call that each rule last stopped in a project, and leave to let it through."""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, paths, state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Call

SECONDS = 600
_KEPT = 300


def _name(kind: str, root: str, rule: str) -> str:
    return f"{kind}/{system.short_hash(f'{paths.resolved(root)} {rule}')}"


def _identity(call: Call) -> str:
    return system.short_hash(jsonio.dumps([call.tool, call.cwd, call.agent.essentials(call)]))


def note_stop(root: str, rule: Json, call: Call, shown: str) -> None:
    stop = {"call": _identity(call), "shown": shown, "locked": "locked" in rule}
    state.save(_name("stopped", root, rule["name"]), stop, _KEPT)


def grant(folder: str, rule: str, reason: str) -> str:
    """Returns the call, as it may be shown. Raises ValueError with the cause."""
    if not reason.strip():
        raise ValueError("give a reason, for the log")
    for root in paths.ancestors(folder):
        if stop := state.load(_name("stopped", root, rule), dict):
            if stop["locked"]:
                raise ValueError(f"`{rule}` is locked, and cannot be lifted")
            leave = {"call": stop["call"], "reason": reason, "time": time.time()}
            if not state.save(_name("allowed", root, rule), leave, _KEPT):
                raise ValueError(f"{state.folder()} cannot be written")
            return str(stop["shown"])
    raise ValueError(f"no rule `{rule}` has stopped a call in this project. See `hookc log`")


def reason_for(root: str, rule: Json, call: Call) -> str:
    """The person's reason, if this call may pass this rule."""
    leave = None if "locked" in rule else state.load(_name("allowed", root, rule["name"]), dict)
    is_good = leave and 0 <= time.time() - leave.get("time", 0) <= SECONDS
    return str(leave["reason"]) if leave and is_good and leave["call"] == _identity(call) else ""


def use_up(root: str, rule: Json) -> bool:
    """Of parallel calls, exactly one gets True."""
    try:
        system.os.unlink(state.path_of(_name("allowed", root, rule["name"])))
    except OSError:
        return False
    return True
