"""An answer in the form that Claude Code needs for the event."""

from __future__ import annotations

from hookc_runtime.agents.common import errors_of
from hookc_runtime.base import jsonio
from hookc_runtime.model.events import Traits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.call import Call

# How an event that can be blocked takes a decision, where that is not by `decision: block`.
_FORMS = {
    "permission": ("PreToolUse", "PreSkillShellCommand", "PreModelSwitch"),
    "behavior": ("PermissionRequest",),
    "exit": (
        "TaskCreated", "TaskCompleted", "TeammateIdle", "Elicitation", "ElicitationResult",
        "WorktreeCreate", "WorktreeRemove",
    ),
}  # fmt: skip


def reply(event: str, call: Call | None, answer: Answer) -> tuple[str, str, int]:
    """Standard output, standard error and the exit status."""
    usual = "decision" if Traits(event).blocks else ""
    blocks = next((form for form, events in _FORMS.items() if event in events), usual)
    decision, reason = answer.decision, answer.reason
    output: Json = dict(answer.passed_on)
    specific: Json = dict(output.pop("hookSpecificOutput", {}))
    updated = {} if answer.updated_input is None else {"updatedInput": answer.updated_input}
    if call and answer.plan is not None:
        updated = {"updatedInput": {**call.input, "plan": answer.plan}}
    errors, status = errors_of(answer), 0
    if blocks == "permission":
        if decision:
            specific.update(permissionDecision=decision, permissionDecisionReason=reason)
        specific.update(updated if decision != "deny" else {})
    elif blocks == "behavior" and decision in ("deny", "allow"):
        detail = {"message": reason} if decision == "deny" else updated
        specific["decision"] = {**specific.get("decision", {}), "behavior": decision, **detail}
    elif blocks == "behavior":
        specific.pop("decision", None)
    elif blocks == "decision" and decision == "deny":
        output.update(decision="block", reason=reason)
        if event in ("UserPromptSubmit", "UserPromptExpansion"):
            specific["suppressOriginalPrompt"] = True  # it may be blocked for holding a secret
    elif blocks == "exit" and decision == "deny":
        errors, status = reason + "\n", 2
    if answer.result is not None:  # with no call, the shape is not known, and Bash's is likeliest
        as_bash = {"stdout": answer.result, "stderr": "", "interrupted": False}
        specific["updatedToolOutput"] = answer.result if call else as_bash
    if answer.of_kind("context") or answer.receipt:
        specific["additionalContext"] = answer.context or answer.receipt
    if specific:
        output["hookSpecificOutput"] = {"hookEventName": event, **specific}
    if answer.of_kind("warn"):
        output["systemMessage"] = answer.warnings
    if answer.terminal:
        output["terminalSequence"] = answer.terminal
    return jsonio.dumps(output) + "\n" if output else "", errors, status
