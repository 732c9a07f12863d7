"""What a hook script printed, read as Claude Code would read it."""

from __future__ import annotations

from hookc_runtime.base import jsonio
from hookc_runtime.model.answer import DECISIONS, Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_PLAIN_TEXT_IS_CONTEXT = ("SessionStart", "UserPromptSubmit", "UserPromptExpansion")


def heed(event: str, output: str, rule: str, answer: Answer) -> None:
    if output.lstrip().startswith("{"):
        try:
            _merge(jsonio.loads(output), rule, answer)
        except (TypeError, AttributeError) as error:
            raise ValueError(error) from None
    elif output.strip() and event in _PLAIN_TEXT_IS_CONTEXT:
        answer.say("context", rule, output.strip())


def _merge(given: Json, rule: str, answer: Answer) -> None:
    specific = dict(given.pop("hookSpecificOutput", None) or {})
    specific.pop("hookEventName", None)
    request = dict(specific.pop("decision", None) or {})
    general = {"block": "deny", "approve": "allow"}.get(given.pop("decision", ""))
    decisions = (
        (specific.pop("permissionDecision", None), specific.pop("permissionDecisionReason", "")),
        (request.pop("behavior", None), request.pop("message", "")),
        (general, given.pop("reason", "")),
    )
    for decision, reason in decisions:
        if decision in DECISIONS:
            answer.say(decision, rule, str(reason or "Decided by the rule's script."))
        elif decision == "defer":
            specific["permissionDecision"] = decision
    updated = specific.pop("updatedInput", None) or request.pop("updatedInput", None)
    if updated is not None:
        answer.updated_input = dict(updated)
    for kind, text in (
        ("context", specific.pop("additionalContext", None)),
        ("warn", given.pop("systemMessage", None)),
    ):
        if text:
            answer.say(kind, rule, str(text))
    answer.terminal += given.pop("terminalSequence", "")
    specific.update({"decision": request} if request else {})
    specific = {**answer.passed_on.get("hookSpecificOutput", {}), **specific}
    answer.passed_on.update(given, **({"hookSpecificOutput": specific} if specific else {}))
