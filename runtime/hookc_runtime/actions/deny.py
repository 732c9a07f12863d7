"""`deny`: blocks, and says why and what to do instead."""

from __future__ import annotations

from hookc_runtime.actions.step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Deny


def act(step: Step[Deny]) -> None:
    if step.options.get("once") and not step.dry and _was_held(step):
        step.is_idle = True
        return
    texts = [step.options.get("reason", ""), step.options.get("suggest", "")]
    try:
        texts = [step.text(key) for key in ("reason", "suggest")]
    finally:  # a placeholder that cannot be filled must not weaken the denial
        step.say("deny", f"{texts[0].strip() or 'Blocked by a hookc rule.'} {texts[1]}".strip())


def _was_held(step: Step[Deny]) -> bool:
    """A mark that cannot be stored leaves the denial in force."""
    from hookc_runtime.base import jsonio, state, system

    call = step.call
    subject = jsonio.dumps(call.agent.essentials(call)) if call.tool else call.subject.strip()
    mark = f"{state.session(call.session)}/held-{system.short_hash(step.key + subject)}"
    was_held = system.exists(state.path_of(mark))
    state.claim(mark)
    return was_held
