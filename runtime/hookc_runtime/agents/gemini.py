"""Gemini CLI."""

from __future__ import annotations

from hookc_runtime.agents.gemini_paths import files_meant_by
from hookc_runtime.agents.payload import text_at
from hookc_runtime.agents.translated import IT_RAN, Said, Translated
from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.model.call import FAILURE, SUCCESS, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

# What follows a command's output. A status of 0 is left out.
_ENDING = (
    r"((?:\n(?:Error|Exit Code|Signal|Background PIDs): .*)*)"
    r"\nProcess Group PGID: \d+(?:\n</untrusted_context>)?\s*\Z"
)


class Gemini(Translated):
    root_variable = "GEMINI_PROJECT_DIR"
    text_key = "llmContent"
    renamed = {  # noqa: RUF012
        "Bash": {"is_background": "run_in_background"},
        "Edit": {"allow_multiple": "replace_all"},
        "Grep": {"dir_path": "path", "include_pattern": "glob"},
        "Glob": {"dir_path": "path"},
    }

    def common_payload(self, event: str, data: Json) -> Json:
        payload = {**data, "last_assistant_message": data.get("prompt_response")}
        if data.get("notification_type") == "ToolPermission":
            payload["notification_type"] = "permission_prompt"
        given = data.get("tool_input")
        if data.get("tool_name") == "run_shell_command" and isinstance(given, dict):
            start = text_at(data, "cwd") or self.started_in()
            payload["cwd"] = paths.absolute(
                start, files_meant_by(text_at(given, "dir_path"), start)[0]
            )
        return payload

    def tool_names(self, payload: Json) -> list[str]:
        own, about = text_at(payload, "tool_name"), payload.get("mcp_context")
        if isinstance(about, dict) and about.get("server_name") and about.get("tool_name"):
            return [f"mcp__{about['server_name']}__{about['tool_name']}", own]
        if own.startswith("mcp_"):
            return ["mcp__" + own[4:].replace("_", "__", 1), own]
        return super().tool_names(payload)

    def inputs_in(self, own_tool: str, given: Json, cwd: str) -> list[Json]:
        if own_tool == "web_fetch" and "url" not in given:
            found = regex(r"https?://[^\s\"'<>]+").findall(text_at(given, "prompt"))
            return [{**given, "url": url} for url in found] or [given]
        if own_tool == "read_many_files" and isinstance(given.get("include"), list):
            keys = [("glob" if paths.has_wildcard(str(t)) else "path", t) for t in given["include"]]
            return [{key: text} for key, text in keys] or [given]
        if own_tool in self.abilities.tools and own_tool != "run_shell_command":  # see its `cwd`
            for key in ("file_path", "dir_path"):
                if text_at(given, key):
                    meant = files_meant_by(given[key], cwd, searches=own_tool == "replace")
                    return [{**given, key: path} for path in meant]
        return [given]

    def outcome_of(self, payload: Json) -> str:
        response, given = payload.get("tool_response"), payload.get("tool_input")
        if not isinstance(response, dict) or not isinstance(given, dict):
            return UNKNOWN
        if response.get("error"):
            return FAILURE
        if payload.get("tool_name") != "run_shell_command":
            return SUCCESS
        text = text_at(response, self.text_key)[-4000:]
        ending = regex(_ENDING).search(text)
        notes = (ending[1] if ending else text).replace("\nExit Code: 0", "")
        if regex(r"(?m)^(?:Exit Code: -?[1-9]|Signal: \w)").search(notes):
            return FAILURE
        return SUCCESS if ending and not notes and not given.get("is_background") else UNKNOWN

    def reply(self, event: str, said: Said) -> Json:
        specific = {"additionalContext": said.context, "tool_input": said.own_input}
        specific = {key: value for key, value in specific.items() if value}
        own_event = self.abilities.own_events[event][0]
        return {
            "decision": (said.decision or said.result) and ("block" if event == "Stop" else "deny"),
            "reason": said.result + IT_RAN if said.result else said.reason,
            "systemMessage": said.warning,
            "hookSpecificOutput": specific and {"hookEventName": own_event, **specific},
        }


AGENT = Gemini("gemini")
