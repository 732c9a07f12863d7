"""GitHub Copilot CLI."""

from __future__ import annotations

from hookc_runtime.agents.payload import text_at
from hookc_runtime.agents.translated import Said, Translated, mcp_names
from hookc_runtime.base import jsonio
from hookc_runtime.base.regex import regex
from hookc_runtime.model.call import FAILURE, SUCCESS, UNKNOWN, Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_KEYS = {
    "sessionId": "session_id",
    "toolName": "tool_name",
    "toolArgs": "tool_input",
    "toolInput": "tool_input",
    "toolResult": "tool_response",
    "transcriptPath": "transcript_path",
    "agentName": "agent_type",
}
_FILE_KEYS = {
    "path": "file_path",
    "file_text": "content",
    "old_str": "old_string",
    "new_str": "new_string",
}
_TYPING = ("write_bash", "write_powershell")  # into a shell that is running
_EDITOR_TOOLS = {"create": "Write", "view": "Read"}
_STATUS = r"<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*\Z"


class Copilot(Translated):
    root_variable = "COPILOT_PROJECT_DIR"
    text_key = "textResultForLlm"
    renamed = {  # noqa: RUF012
        **dict.fromkeys(("Write", "Edit", "Read"), _FILE_KEYS),
        **{tool: {"paths": "path"} for tool in ("Grep", "Glob")},
    }

    def common_payload(self, event: str, data: Json) -> Json:
        payload = {_KEYS.get(key, key): value for key, value in data.items()}
        if payload.get("source") == "new":
            payload["source"] = "startup"
        given = payload.get("tool_input")
        if isinstance(given, str) and given.lstrip()[:1] == "{":
            given = payload["tool_input"] = jsonio.loads(given)
        if payload.get("tool_name") == "apply_patch":
            texts = given.values() if isinstance(given, dict) else [given]
            patch = next((text for text in texts if "*** Begin Patch" in str(text)), None)
            payload["tool_input"] = {"command": patch} if patch else given
        return payload

    def tool_names(self, payload: Json) -> list[str]:
        own = text_at(payload, "tool_name")
        if own == "str_replace_editor":
            return [_EDITOR_TOOLS.get(text_at(payload["tool_input"], "command"), "Edit"), own]
        return [*mcp_names(own, "-"), *super().tool_names(payload)]

    def inputs_in(self, own_tool: str, given: Json, cwd: str) -> list[Json]:
        if own_tool in _TYPING:
            return [{**given, "command": text_at(given, "input").replace("{enter}", "\n")}]
        several = given.get("paths")
        if own_tool in ("grep", "rg", "glob") and isinstance(several, list):
            return [{**given, "paths": path} for path in several or ["."]]
        return [given]

    def part(self, event: str, payload: Json, names: list[str], given: Json) -> Call:
        call = super().part(event, payload, names, given)
        if names[-1] in _TYPING:  # what reads it may be no shell, and is in any folder
            call.is_guess = call.cwd_is_unsure = True
        return call

    def outcome_of(self, payload: Json) -> str:
        result = payload.get("tool_response")
        if not isinstance(result, dict):
            return UNKNOWN
        if result.get("resultType") != "success":
            return FAILURE
        if payload.get("tool_name") not in ("bash", "powershell", *_TYPING):
            return SUCCESS
        status = regex(_STATUS).search(text_at(result, self.text_key)[-200:])
        return UNKNOWN if not status else SUCCESS if status[1] == "0" else FAILURE

    def can_replace(self, call: Call, event: str) -> bool:
        """A failed command has a result like any other. A failed tool has only an `error`."""
        return call.event == "PreToolUse" or "tool_response" in call.own_payload

    def reply(self, event: str, said: Said) -> Json:
        output: Json = {"additionalContext": said.context, "modifiedArgs": said.own_input}
        decision: Json
        if said.result:
            own = said.own_result if isinstance(said.own_result, dict) else {}
            kind = "failure" if own.get("resultType") == "failure" else "success"
            output["modifiedResult"] = {"resultType": kind, self.text_key: said.result}
        if event == "PreToolUse":
            decision = {
                "permissionDecision": said.decision,
                "permissionDecisionReason": said.reason,
            }
            if said.decision and said.is_blind:  # VS Code may be the one that is calling
                decision["hookSpecificOutput"] = {"hookEventName": event, **decision}
        elif event == "PermissionRequest":
            decision = {"behavior": said.decision, "message": said.reason}
        else:
            decision = {"decision": said.decision and "block", "reason": said.reason}
        return {**decision, **output}


AGENT = Copilot("copilot")
