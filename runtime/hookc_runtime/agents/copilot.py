"""GitHub Copilot CLI."""

from __future__ import annotations

from hookc_runtime.agents.payload import COPILOT_KEYS, text_at
from hookc_runtime.agents.translated import Said, Translated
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
_EDITOR_TOOLS = {"create": "Write", "view": "Read"}
_STATUS = r"<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*\Z"


class Copilot(Translated):
    root_variable = "COPILOT_PROJECT_DIR"
    renamed = {  # noqa: RUF012
        **dict.fromkeys(("Write", "Edit", "Read"), COPILOT_KEYS),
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
        # An MCP tool is SERVER-TOOL, and either name may have a hyphen of its own.
        cuts = [at for at, letter in enumerate(own[:200]) if letter == "-"]
        return [*[f"mcp__{own[:at]}__{own[at + 1 :]}" for at in cuts], *super().tool_names(payload)]

    def inputs_in(self, own_tool: str, given: Json) -> list[Json]:
        several = given.get("paths")
        if own_tool in ("grep", "rg", "glob") and isinstance(several, list):
            return [{**given, "paths": path} for path in several or ["."]]
        return [given]

    def outcome_of(self, payload: Json) -> str:
        result = payload.get("tool_response")
        if not isinstance(result, dict):
            return UNKNOWN
        if result.get("resultType") != "success":
            return FAILURE
        if payload.get("tool_name") not in ("bash", "powershell"):
            return SUCCESS
        status = regex(_STATUS).search(text_at(result, "textResultForLlm")[-200:])
        return UNKNOWN if not status else SUCCESS if status[1] == "0" else FAILURE

    def can_replace(self, call: Call, event: str) -> bool:
        """A failed command has a result like any other. A failed tool has only an `error`."""
        return call.event == "PreToolUse" or "tool_response" in call.own_payload

    def reply(self, event: str, said: Said) -> Json:
        output = {"additionalContext": said.context, "modifiedArgs": said.own_input}
        if said.result:
            kind = "failure" if said.has_failed else "success"
            output["modifiedResult"] = {"resultType": kind, "textResultForLlm": said.result}
        if event == "PreToolUse":
            decision = {
                "permissionDecision": said.decision,
                "permissionDecisionReason": said.reason,
            }
        elif event == "PermissionRequest":
            decision = {"behavior": said.decision, "message": said.reason}
        else:
            decision = {"decision": said.decision and "block", "reason": said.reason}
        return {**decision, **output}


AGENT = Copilot("copilot")
