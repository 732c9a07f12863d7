"""The client's built-in tools, with the fields of their input where rules commonly name them."""

import re

from hookc.language.condition_rows import CONDITIONS
from hookc_runtime.agents.payload import FILE_TOOLS, SHELL_TOOLS

_SHELL = "command description timeout run_in_background dangerouslyDisableSandbox allowed_domains"
INPUT_FIELDS = {
    "Bash": _SHELL,
    "PowerShell": _SHELL,
    "Monitor": "command description timeout_ms allowed_domains ws",
    "Write": "file_path content",
    "Edit": "file_path old_string new_string replace_all",
    "MultiEdit": "file_path edits",
    "NotebookEdit": "notebook_path cell_id new_source cell_type edit_mode",
    "Read": "file_path offset limit pages",
    "Glob": "pattern path",
    "WebFetch": "url prompt",
    "WebSearch": "query allowed_domains blocked_domains",
    "TodoWrite": "todos",
}
TOOLS = (
    *INPUT_FIELDS,
    *"""Grep Agent Task Skill ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode EnterWorktree
    ExitWorktree TaskCreate TaskGet TaskUpdate TaskList TaskStop TaskOutput SendMessage LSP
    ListMcpResourcesTool ReadMcpResourceTool Workflow CronCreate CronDelete CronList ScheduleWakeup
    RemoteTrigger PushNotification Artifact""".split(),
)
_BY_LOWER_CASE = {name.lower(): name for name in TOOLS}


def _file_tools(*roles: str) -> tuple[str, ...]:
    return tuple(tool for tool, (_, role) in FILE_TOOLS.items() if role in roles)


# The tools that a condition can hold for.
MCP = "mcp__*"
_KINDS = {
    "shell": SHELL_TOOLS,
    "write": _file_tools("write"),
    "read": _file_tools("read"),
    "any": tuple(FILE_TOOLS),
}
IMPLIED_TOOLS = {
    key: (*[tool for kind in row.tools for tool in _KINDS[kind]], MCP)
    for key, row in CONDITIONS.items()
    if row.tools
}


def tool_named(name: str) -> str | None:
    return _BY_LOWER_CASE.get(name.lower())


def names_meant_by(name: str) -> list[str]:
    """The tool names, or globs, that this name in a rule stands for."""
    name = tool_named(name) or name
    if name in ("Task", "Agent"):
        return ["Agent", "Task"]
    if name == "Bash":  # as in the client's own matcher
        return ["Bash", "Monitor"]
    if name.startswith("mcp__"):
        name += "__*" if name.count("__") == 1 and "*" not in name else ""
        return [*dict.fromkeys([name, re.sub(r"[^\w*]", "_", name)])]  # as Codex spells it
    return [name]
