"""`script`: runs the user's own hook script, and merges its answer as the client would read it."""

from __future__ import annotations

import os
import sys

from hookc_runtime import jsonio, process
from hookc_runtime.actions import Step
from hookc_runtime.answer import DECISIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.jsonio import Json

_PLAIN_TEXT_IS_CONTEXT = ("SessionStart", "UserPromptSubmit", "UserPromptExpansion")


def act(step: Step) -> None:
    path = step.path("path")
    shown = step.call.project.within(path, step.call.project.root) or path
    result = process.run(
        _command_for(path),
        step.folder,
        step.payload,
        step.options["timeout"],
        {"CLAUDE_PROJECT_DIR": os.environ.get("CLAUDE_PROJECT_DIR", step.call.root)},
        is_hook=True,
    )
    if result.status == 2:
        reason = result.errors.strip() or f"{shown} exited with 2."
        step.say("deny" if step.traits.get("blocks") else "warn", reason[-process.SHOWN_OUTPUT :])
    elif result.status != 0:
        raise RuntimeError(result.failure(shown))
    elif result.output.lstrip().startswith("{"):
        try:
            _merge(step, jsonio.loads(result.output))
        except (ValueError, TypeError, AttributeError) as error:
            raise RuntimeError(f"{shown} printed an answer that cannot be read: {error}") from None
    elif result.output.strip() and step.call.event in _PLAIN_TEXT_IS_CONTEXT:
        step.say("context", result.output.strip())


def _command_for(path: str) -> list[str]:
    """By its first line, so that it needs no run bit."""
    with open(path, "rb") as file:
        first = file.readline(500)
    if first.startswith(b"#!"):
        return [*os.fsdecode(first[2:]).strip().split(None, 1), path]
    if path.endswith(".py"):
        return [sys.executable, path]
    return [path] if b"\0" in first else ["sh", path]


def _merge(step: Step, given: Json) -> None:
    answer, specific = step.answer, dict(given.pop("hookSpecificOutput", None) or {})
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
            step.say(decision, str(reason or "Decided by the rule's script."))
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
            step.say(kind, str(text))
    answer.terminal += given.pop("terminalSequence", "")
    specific.update({"decision": request} if request else {})
    specific = {**answer.passed_on.get("hookSpecificOutput", {}), **specific}
    answer.passed_on.update(given, **({"hookSpecificOutput": specific} if specific else {}))
