"""A payload in the common form, which is Claude Code's, as a Call."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.matching.facts import values_at
from hookc_runtime.model.call import FAILURE, SUCCESS, UNKNOWN, Agent, Call, FileUse
from hookc_runtime.model.events import Traits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

SHELL_TOOLS = {"Bash": "bash", "Monitor": "bash", "PowerShell": "powershell"}
# Tool -> the field with its path, and what it does there.
FILE_TOOLS = {
    "Write": ("file_path", "write"),
    "Edit": ("file_path", "write"),
    "MultiEdit": ("file_path", "write"),
    "NotebookEdit": ("notebook_path", "write"),
    "Read": ("file_path", "read"),
    "Grep": ("path", "read"),
    "Glob": ("path", "look"),
}
_PICKS_NAMES = {"Grep": "glob", "Glob": "pattern"}
_NEW_TEXT = ("content", "new_string", "edits.new_string", "new_source")
_SUBJECT_IN_INPUT = (
    "command",
    "file_path",
    "notebook_path",
    "url",
    "pattern",
    "query",
    "description",
)
_SUBJECT = ("prompt", "notification_type", "source", "trigger", "task_subject", "reason")
_NOT_RUN_TO_ITS_END = (
    "interrupted",
    "backgroundTaskId",
    "returnCodeInterpretation",
    "timedOutAfterMs",
)


def text_at(data: Json, name: str) -> str:
    value = data.get(name)
    return value if isinstance(value, str) else ""


def call_from(agent: Agent, event: str, data: Json, root: str) -> Call:
    given = data.get("tool_input")
    tool_input = given if isinstance(given, dict) else {}
    call = Call(agent, event, paths.absolute(root, text_at(data, "cwd")), data, tool_input)
    call.session, call.subagent = text_at(data, "session_id"), text_at(data, "agent_id")
    call.task = f"{data.get('task_id')} {data.get('teammate_name')}"
    call.tool, call.model = text_at(data, "tool_name"), text_at(data, "model")
    call.names = [call.tool]
    call.watched, call.plan = text_at(data, "file_path"), text_at(tool_input, "plan")
    call.message, call.notice = text_at(data, "message"), text_at(data, "notification_type")
    call.is_first_stop = data.get("stop_hook_active") is False
    call.is_probe = data.get("hookc_probe") is True
    subjects = [*map(tool_input.get, _SUBJECT_IN_INPUT), *map(data.get, _SUBJECT)]
    call.subject = next((text for text in subjects if isinstance(text, str)), "")
    if Traits(event).has_tool:
        call.fault = _lacking(call.tool, given)
    if call.tool in SHELL_TOOLS:
        call.shell, call.command = SHELL_TOOLS[call.tool], text_at(tool_input, "command")
    elif call.tool in FILE_TOOLS:
        field, role = FILE_TOOLS[call.tool]
        written = _NEW_TEXT if role == "write" else ()
        texts = [text for name in written for text in values_at(tool_input, name)]
        names = text_at(tool_input, _PICKS_NAMES.get(call.tool, ""))
        call.files = [FileUse(text_at(tool_input, field), role, texts, names)]
        call.files[0].edits = _edits(tool_input) if role == "write" else None
    elif call.tool[:5] == "mcp__":
        from hookc_runtime.agents.mcp import guess

        guess(call)
    if event in ("PostToolUse", "PostToolUseFailure"):
        call.ended_in_cwd = not call.is_guess
        call.outcome = _outcome(call) if event == "PostToolUse" else FAILURE
    return call


def _edits(given: Json) -> list[tuple[str, str, bool]] | None:
    edits = given["edits"] if isinstance(given.get("edits"), list) else [given]
    found = [
        (text_at(edit, "old_string"), text_at(edit, key), edit.get("replace_all") is True)
        for edit in edits
        for key in ("new_string", "new_source")
        if isinstance(edit, dict) and key in edit
    ]
    return found or None


def _lacking(tool: str, given: object) -> str:
    if not tool or not isinstance(given, dict):
        return "the payload has no tool_name or no tool_input"
    field = "command" if tool in SHELL_TOOLS else FILE_TOOLS.get(tool, ("",))[0]
    optional = tool in ("Monitor", "Grep", "Glob") and given.get(field) is None
    if field and not optional and not isinstance(given.get(field), str):
        return f"the payload has no text in tool_input.{field}"
    return ""


def _outcome(call: Call) -> str:
    response = call.payload.get("tool_response")
    response = response if isinstance(response, dict) else {}
    if "tool_result" in call.payload or "tool_output" in call.payload:
        return UNKNOWN  # an unknown agent runs this hook, and may do so after a failure too
    if call.tool == "Monitor" or call.input.get("run_in_background"):
        return UNKNOWN
    if any(response.get(field) for field in _NOT_RUN_TO_ITS_END):
        return UNKNOWN
    # It ran outside the project, and the payload does not say where.
    return UNKNOWN if "cwd was reset" in str(response.get("stderr")) else SUCCESS
