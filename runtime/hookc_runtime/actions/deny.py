"""`deny`: blocks, and says why and what to do instead."""

from __future__ import annotations

from hookc_runtime.actions.step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import Deny


def act(step: Step[Deny]) -> None:
    texts = [step.options.get("reason", ""), step.options.get("suggest", "")]
    try:
        texts = [step.text(key) for key in ("reason", "suggest")]
    finally:  # a placeholder that cannot be filled must not weaken the denial
        step.say("deny", f"{texts[0].strip() or 'Blocked by a hookc rule.'} {texts[1]}".strip())
