"""Small facts about a conversation. Each is a file that is there or not."""

from __future__ import annotations

import time

from hookc_runtime.base import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.call import Call

_PARALLEL = 60  # seconds for which a question may be open while other calls finish


def note_plan(call: Call) -> None:
    state.claim(state.session(call.session) + "/plan")


def has_plan(call: Call) -> bool:
    return system.exists(state.path_of(state.session(call.session) + "/plan"))


def note_end(call: Call) -> None:
    state.save(state.session(call.session) + "/ended", time.time())


def ended_at(session: str) -> float:
    return float(state.load(state.session(session) + "/ended", float) or 0)


def note_asked(call: Call) -> None:
    """For prompts that cannot be worked out again: a script's, a plugin's, on_error's."""
    state.claim(_asked(call))


def await_answer(call: Call, rules: list[str]) -> None:
    """The launcher looks for the file's name in each later payload of a finished call."""
    name = "awaited/" + state.safe_name(call.session)
    state.save(name, {**(state.load(name, dict) or {}), _asked(call): [time.time(), rules]}, 20)


def approved_rules(call: Call) -> list[str]:
    """Those that asked about this call, which has now run. Older questions were refused."""
    name = "awaited/" + state.safe_name(call.session)
    awaited = state.load(name, dict) or {}
    _, rules = awaited.pop(_asked(call), (0, []))
    awaited = {
        key: one for key, one in awaited.items() if one[0] > time.time() - _PARALLEL or rules
    }
    if awaited:
        state.save(name, awaited)
    else:
        state.forget(name)
    return list(rules)


def was_asked(call: Call) -> bool:
    return system.exists(state.path_of(_asked(call)))


def _asked(call: Call) -> str:
    return (
        f"{state.session(call.session)}/asked-{system.short_hash(call.tool + call.subject[:4000])}"
    )


def is_new_warning(call: Call, text: str) -> bool:
    return state.claim(f"{state.session(call.session)}/shown-{system.short_hash(text)}")


def is_new_context(call: Call, scope: str, text: str) -> bool:
    return state.claim(_sent(call, scope) + system.short_hash(text))


def forget_context(call: Call, scope: str) -> None:
    state.forget(_sent(call, scope))


def _sent(call: Call, scope: str) -> str:
    return f"{state.session(call.session)}/sent-{scope}-{system.short_hash(call.subagent)}-"


def is_new_in_project(root: str, text: str) -> bool:
    name = "told/" + system.short_hash(f"{root} {text}")
    return state.claim(name)


def own_stashes(call: Call) -> list[str]:
    """The commits of the stashes that hold nothing but this conversation's changes."""
    found: list[str] = state.load(state.session(call.session) + "/stashes", list) or []
    return found


def note_own_stash(call: Call, commit: str) -> None:
    state.save(state.session(call.session) + "/stashes", [*own_stashes(call)[-100:], commit])
