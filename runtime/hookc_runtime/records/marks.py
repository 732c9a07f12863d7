"""Small facts about a conversation. Each is a file that is there or not."""

from __future__ import annotations

from hookc_runtime.base import state, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.call import Call


def note_plan(call: Call) -> None:
    state.claim(state.session(call.session) + "/plan")


def has_plan(call: Call) -> bool:
    return system.exists(state.path_of(state.session(call.session) + "/plan"))


def note_asked(call: Call) -> None:
    """For prompts that cannot be worked out again: a script's, a plugin's, on_error's."""
    state.claim(_asked(call))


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
