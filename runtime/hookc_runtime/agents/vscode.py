"""VS Code's agent, from its documentation and its source."""

from __future__ import annotations

from hookc_runtime.agents.payload import text_at
from hookc_runtime.agents.translated import Said, Translated, mcp_names
from hookc_runtime.base import jsonio, paths
from hookc_runtime.model.call import SUCCESS, UNKNOWN, Call, FileUse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_FILE = {"filePath": "file_path", "path": "file_path"}
_NEW_TEXT = dict.fromkeys(("newString", "code", "newCode"), "new_string")
# By tool: its list of targets, and the key that each one stands for.
_LISTS = {
    "multi_replace_string_in_file": ("replacements", ""),
    "editFiles": ("files", "filePath"),
    "fetch_webpage": ("urls", "url"),
}


class VsCode(Translated):
    renamed = {  # noqa: RUF012
        "Bash": {"isBackground": "run_in_background"},
        "Write": _FILE,
        "Read": _FILE,
        "Edit": {**_FILE, **_NEW_TEXT, "oldString": "old_string"},
        "Grep": {"query": "pattern", "includePattern": "glob"},
        "Glob": {"query": "pattern"},
    }

    def common_payload(self, event: str, data: Json) -> Json:
        payload = {"session_id": data.get("sessionId"), **data}
        if payload.get("source") == "new":
            payload["source"] = "startup"
        if data.get("tool_name") == "apply_patch" and isinstance(data.get("tool_input"), dict):
            payload["tool_input"] = {"command": data["tool_input"].get("input")}
        return payload

    def tool_names(self, payload: Json) -> list[str]:
        own = text_at(payload, "tool_name")
        return [*mcp_names(own[4:], "_"), own] if own[:4] == "mcp_" else super().tool_names(payload)

    def inputs_in(self, own_tool: str, given: Json, cwd: str) -> list[Json]:
        if own_tool == "create_and_run_task" and isinstance(task := given.get("task"), dict):
            words = jsonio.texts_in([task.get("command"), task.get("args")])
            return [{**given, "command": " ".join(words)}]
        field, key = _LISTS.get(own_tool, ("", ""))
        listed = given[field] if isinstance(given.get(field), list) else []
        inputs = [one if isinstance(one, dict) else {key: one} for one in listed] or [given]
        return [_with_plain_path(one) for one in inputs]

    def part(self, event: str, payload: Json, names: list[str], given: Json) -> Call:
        call = super().part(event, payload, names, given)
        call.cwd_is_unsure = bool(call.shell)  # a terminal stays where the last line went
        call.is_guess |= names[-1] in ("send_to_terminal", "create_and_run_task")
        if names[-1] == "deleteFile":
            call.files = [FileUse(use.path, "delete") for use in call.files]
        return call

    def outcome_of(self, payload: Json) -> str:
        is_shell = "Bash" in self.abilities.tools.get(text_at(payload, "tool_name"), ())
        return UNKNOWN if is_shell else SUCCESS

    def reply(self, event: str, said: Said) -> Json:
        output: Json = {"systemMessage": said.warning}
        specific: Json = {"additionalContext": said.context, "updatedInput": said.own_input}
        if event == "PreToolUse":
            specific.update(permissionDecision=said.decision, permissionDecisionReason=said.reason)
        elif said.decision and event == "UserPromptSubmit":
            output.update({"continue": False, "stopReason": said.reason})
        elif said.decision:  # Stop takes it inside, and SubagentStop outside
            for place in (output, specific):
                place.update(decision="block", reason=said.reason)
        specific = {key: value for key, value in specific.items() if value}
        return {**output, "hookSpecificOutput": specific and {"hookEventName": event, **specific}}


def _with_plain_path(given: Json) -> Json:
    path = text_at(given, "filePath")
    return {**given, "filePath": paths.from_url(path)} if path.startswith("file://") else given


AGENT = VsCode("vscode")
