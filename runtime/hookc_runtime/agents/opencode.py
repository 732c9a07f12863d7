"""OpenCode, as hookc's plugin passes its events on."""

from __future__ import annotations

from hookc_runtime.agents.payload import text_at
from hookc_runtime.agents.translated import Said, Translated
from hookc_runtime.base import jsonio, paths
from hookc_runtime.base.regex import regex
from hookc_runtime.model.call import FAILURE, SUCCESS, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

_FILE_KEYS = {
    "filePath": "file_path",
    "oldString": "old_string",
    "newString": "new_string",
    "replaceAll": "replace_all",
}


class OpenCode(Translated):
    root_variable = "OPENCODE_PROJECT_DIR"
    renamed = {  # noqa: RUF012
        **dict.fromkeys(("Write", "Edit", "Read"), _FILE_KEYS),
        "Grep": {"include": "glob"},
    }

    def common_payload(self, event: str, data: Json) -> Json:
        payload, given = dict(data), data.get("tool_input")
        if data.get("tool_name") == "apply_patch" and isinstance(given, dict):
            payload["tool_input"] = {"command": given.get("patchText", given.get("command"))}
        if data.get("tool_name") == "bash" and isinstance(given, dict):
            start = text_at(data, "cwd") or self.started_in()
            payload["cwd"] = paths.absolute(start, text_at(given, "workdir"))
        return payload

    def tool_names(self, payload: Json) -> list[str]:
        """An MCP tool is SERVER_TOOL."""
        own = text_at(payload, "tool_name")
        for server in sorted(jsonio.texts_in(payload.get("mcp_servers")), key=len, reverse=True):
            start = regex("[^A-Za-z0-9_-]").sub("_", server) + "_"
            if own.startswith(start) and own not in self.abilities.tools:
                return [f"mcp__{server}__{own[len(start) :]}", own]
        return super().tool_names(payload)

    def outcome_of(self, payload: Json) -> str:
        response = payload.get("tool_response")
        status = response.get("exit") if isinstance(response, dict) else None
        if payload.get("tool_name") != "bash":
            return SUCCESS
        return UNKNOWN if type(status) is not int else FAILURE if status else SUCCESS

    def reply(self, event: str, said: Said) -> Json:
        args = said.own_input
        if args and text_at(args, "command").startswith("*** Begin Patch"):
            args = {"patchText": args["command"]}
        return {
            "deny": said.reason if said.decision else "",
            "context": said.context,
            "warning": said.warning,
            "args": args,
            "result": said.result,
        }


AGENT = OpenCode("opencode")
