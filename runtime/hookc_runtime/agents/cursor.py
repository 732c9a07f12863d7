"""Cursor, from its documentation."""

from __future__ import annotations

from hookc_runtime.agents.payload import text_at
from hookc_runtime.agents.translated import Said, Translated
from hookc_runtime.base import jsonio, paths, system
from hookc_runtime.matching.facts import values_at
from hookc_runtime.model.call import FAILURE, SUCCESS, UNKNOWN, Call, FileUse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer

_KEYS = {
    "conversation_id": "session_id",
    "tool_output": "tool_response",
    "error_message": "error",
    "subagent_type": "agent_type",
}
_FILE_KEYS = {"path": "file_path", "target_file": "file_path", "contents": "content"}


class Cursor(Translated):
    root_variable = "CURSOR_PROJECT_DIR"
    renamed = {  # noqa: RUF012
        **dict.fromkeys(("Write", "Edit", "Read"), _FILE_KEYS),
        "Grep": {"file_path": "path"},
    }
    shows_denials = True
    silence = "{}\n"  # where a hook fails closed, no output is a failure

    def parse(self, event: str, data: Json, root: str, raw: bytes = b"") -> Call:
        was_cut_short = data.get("status") in ("aborted", "error")
        is_stop = event in ("Stop", "SubagentStop")
        call = super().parse("Interrupt" if is_stop and was_cut_short else event, data, root)
        call.attached = jsonio.texts_in(values_at(data, "attachments.file_path"))
        return call

    def can_replace(self, call: Call, event: str) -> bool:
        return event == "PostToolUse" and call.tool.startswith("mcp__")

    def result_of(self, call: Call) -> object:
        """An MCP tool's is replaced by an object."""
        text = call.payload.get("tool_response")
        if not self.can_replace(call, call.event):
            return super().result_of(call)
        try:
            return jsonio.loads(text) if isinstance(text, str) else text
        except ValueError:
            return {"content": [{"type": "text", "text": text}]}

    def common_payload(self, event: str, data: Json) -> Json:
        payload = {**data, **{name: data[own] for own, name in _KEYS.items() if own in data}}
        if "loop_count" in data:
            payload["stop_hook_active"] = bool(data["loop_count"])
        if event == "SessionStart":
            payload["source"] = "startup"
        given = data.get("tool_input")
        if isinstance(given, str) and given.lstrip()[:1] == "{":
            given = payload["tool_input"] = jsonio.loads(given)
        if data.get("tool_name") == "Shell" and isinstance(given, dict):
            folder = text_at(given, "working_directory") or text_at(given, "cwd")
            start = text_at(data, "cwd") or self.started_in()
            payload["cwd"] = paths.absolute(start, folder) if start else folder
            payload["cwd_is_unsure"] = not (folder or text_at(data, "cwd")) or None
        return payload

    def tool_names(self, payload: Json) -> list[str]:
        own = text_at(payload, "tool_name")
        if own.startswith("MCP:"):  # it does not name the server
            return ["mcp____" + own[4:], own]
        return ["Write", "Edit"] if own == "Write" else super().tool_names(payload)

    def part(self, event: str, payload: Json, names: list[str], given: Json) -> Call:
        call = super().part(event, payload, names, given)
        call.cwd_is_unsure |= "cwd_is_unsure" in payload  # its shell stays where the last line went
        if "Delete" in names:
            call.files = [FileUse(use.path, "delete") for use in call.files]
        elif names[0] == "Write" and event == "PreToolUse":
            for use in call.files:
                _narrow_to_new_lines(use, system.read_text(paths.join(call.cwd, use.path)))
        return call

    def render(self, event: str, call: Call | None, answer: Answer) -> tuple[str, str, int]:
        """A stop's reply has no place for the person, who must learn that a rule gave up."""
        given_up = [str(remark) for remark in answer.remarks if remark.is_given_up]
        if given_up:
            from hookc_runtime.base import desktop

            desktop.notify("hookc", "\n".join(given_up)[:300], "")
        return super().render(event, call, answer)

    def outcome_of(self, payload: Json) -> str:
        if payload.get("tool_name") != "Shell":
            return SUCCESS
        try:
            output = payload["tool_response"]
            status = (jsonio.loads(output) if isinstance(output, str) else output)["exitCode"]
        except (ValueError, LookupError, TypeError):
            return UNKNOWN
        return UNKNOWN if type(status) is not int else FAILURE if status else SUCCESS

    def reply(self, event: str, said: Said) -> Json:
        reason = said.reason
        if event in ("Stop", "SubagentStop"):
            return {"followup_message": reason}
        if event == "UserPromptSubmit":
            return {"continue": False, "user_message": reason} if reason else {}
        return {
            "permission": said.decision,
            "user_message": f"{reason}\n{said.warning}".strip(),
            "agent_message": reason,
            "updated_input": said.own_input,
            "additional_context": said.context,
            "updated_mcp_tool_output": said.shaped_result,
        }


def _narrow_to_new_lines(use: FileUse, before: str) -> None:
    """An edit comes as a Write of the whole file."""
    before, after = before.replace("\r\n", "\n"), use.texts[0] if use.texts else None
    if before and isinstance(after, str) and use.edits is None:
        known = set(before.split("\n"))
        lines = [
            "\0" if line in known else line for line in after.replace("\r\n", "\n").split("\n")
        ]
        runs = [run.strip("\n") for run in "\n".join(lines).split("\0")]
        use.texts, use.edits = [run for run in runs if run], [(before, after, False)]


AGENT = Cursor("cursor")
