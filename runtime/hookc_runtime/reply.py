"""An answer in the form that Claude Code needs for the event."""

from __future__ import annotations

from hookc_runtime import jsonio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.answer import Answer
    from hookc_runtime.jsonio import Json

MAX_CONTEXT = 10_000  # the client's own limit
# Enough to answer by `on_error` when the rules, which hold the table of events, cannot be read.
_WITHOUT_RULES = {
    "PreToolUse": "permission",
    "PreSkillShellCommand": "refusal",
    "PermissionRequest": "behavior",
}


def context_of(answer: Answer) -> str:
    return "\n\n".join(remark.text for remark in answer.of_kind("context"))[:MAX_CONTEXT]


def reply(event: str, traits: Json | None, answer: Answer) -> tuple[str, str, int]:
    """Standard output, standard error and the exit status."""
    blocks = traits["blocks"] if traits else _WITHOUT_RULES.get(event, "")
    decision = answer.decision
    reason = "\n".join(map(str, answer.of_kind(decision)))
    output: Json = dict(answer.passed_on)
    specific: Json = dict(output.pop("hookSpecificOutput", {}))
    updated = {} if answer.updated_input is None else {"updatedInput": answer.updated_input}
    errors, status = "", 0
    if blocks in ("permission", "refusal"):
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
    if answer.of_kind("context"):
        specific["additionalContext"] = context_of(answer)
    if specific:
        output["hookSpecificOutput"] = {"hookEventName": event, **specific}
    if answer.of_kind("warn"):
        output["systemMessage"] = "\n".join(map(str, answer.of_kind("warn")))
    if answer.terminal:
        output["terminalSequence"] = answer.terminal
    if not status:
        errors = "".join(f"hookc: {error.removeprefix('hookc: ')}\n" for error in answer.errors)
    return jsonio.dumps(output) + "\n" if output else "", errors, status
