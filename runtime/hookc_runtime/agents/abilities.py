"""The one table of what each agent can do.

The replies, the compiler's entries and warnings, and a page of the docs all go by it.
"""

from __future__ import annotations

from hookc_runtime.model.events import TRAITS, Traits


class Abilities:
    """Events, tools and fields go by Claude Code's names, which are the common vocabulary.

    `events` gives the agent's own events that bring each and, after a colon, what an answer can do
    there: deny, ask, allow, rewrite, context (to the model), warn (to the person) and mask (replace
    the result).
    `tools` gives the common names of each of its own. `fields` are those that its payloads supply.
    """

    def __init__(
        self, title: str, events: dict[str, str], tools: dict[str, str], fields: str
    ) -> None:
        self.title = title
        self.own_events = {name: row.partition(":")[0].split() for name, row in events.items()}
        self.answers = {name: row.partition(":")[2].split() for name, row in events.items()}
        self.tools = {own: names.split() for own, names in tools.items()}
        self.fields = f"{_EVERYWHERE} {fields}".split()

    def can(self, event: str, answer: str) -> bool:
        return answer in self.answers.get(event, ())


_EVERYWHERE = "hook_event_name session_id cwd tool_name tool_input tool_response error prompt"


def _every_answer(event: str) -> str:
    """Claude Code defines the events, so it takes nearly each answer that an event allows."""
    traits = Traits(event)
    own = {"deny": traits.blocks, "warn": traits.message}
    words = [word for word in traits.words if (event, word) != ("PostToolUseFailure", "mask")]
    return " ".join([f"{event}:", *words, *[answer for answer in own if own[answer]]])


COMMON = "claude"  # the agent whose vocabulary the rules use. It has every event, tool and field
ABILITIES = {
    COMMON: Abilities("Claude Code", {event: _every_answer(event) for event in TRAITS}, {}, ""),
    "codex": Abilities(
        "Codex",
        {
            "PreToolUse": "PreToolUse: deny rewrite context warn",
            "PermissionRequest": "PermissionRequest: deny allow warn",
            "PostToolUse": "PostToolUse: deny context warn mask",
            "UserPromptSubmit": "UserPromptSubmit: deny context warn",
            "Stop": "Stop: deny context warn",
            "SubagentStart": "SubagentStart: context warn",
            "SubagentStop": "SubagentStop: deny context warn",
            "SessionStart": "SessionStart: context warn",
            "SessionEnd": "SessionEnd",
            "PreCompact": "PreCompact: warn",
            "PostCompact": "PostCompact: warn",
        },
        {"Bash": "Bash", "apply_patch": "Edit Write", "spawn_agent": "Agent"},
        "transcript_path model permission_mode tool_use_id agent_id agent_type source reason "
        "trigger stop_hook_active last_assistant_message agent_transcript_path",
    ),
    "gemini": Abilities(
        "Gemini CLI",
        {
            "PreToolUse": "BeforeTool: deny rewrite warn",
            "PostToolUse": "AfterTool: deny context warn mask",
            "PostToolUseFailure": "AfterTool: deny context warn mask",
            "UserPromptSubmit": "BeforeAgent: deny context warn",
            "Stop": "AfterAgent: deny context warn",
            "SessionStart": "SessionStart: context warn",
            "SessionEnd": "SessionEnd: warn",
            "Notification": "Notification",
        },
        {
            "run_shell_command": "Bash",
            "write_file": "Write",
            "replace": "Edit",
            "read_file": "Read",
            "read_many_files": "Grep",
            "grep_search": "Grep",
            "glob": "Glob",
            "list_directory": "Glob",
            "web_fetch": "WebFetch",
            "google_web_search": "WebSearch",
            "write_todos": "TodoWrite",
            "activate_skill": "Skill",
            "invoke_agent": "Agent",
            "ask_user": "AskUserQuestion",
        },
        "transcript_path source reason stop_hook_active last_assistant_message message "
        "notification_type",
    ),
    "copilot": Abilities(
        "Copilot CLI",
        {
            "PreToolUse": "preToolUse: deny ask allow rewrite context",
            "PermissionRequest": "permissionRequest: deny allow",
            "PostToolUse": "postToolUse: deny context mask",
            "PostToolUseFailure": "postToolUse postToolUseFailure: deny context mask",
            "UserPromptSubmit": "userPromptSubmitted: deny context",
            "Stop": "agentStop: deny context",
            "SubagentStop": "subagentStop: deny context",
            "SessionStart": "sessionStart: context",
            "SessionEnd": "sessionEnd",
            "PreCompact": "preCompact",
            "Notification": "notification",
        },
        {
            "bash": "Bash",
            "powershell": "PowerShell",
            "write_bash": "Bash",
            "write_powershell": "PowerShell",
            "create": "Write",
            "edit": "Edit",
            "view": "Read",
            "str_replace_editor": "Edit Write Read",
            "apply_patch": "Edit Write",
            "grep": "Grep",
            "rg": "Grep",
            "glob": "Glob",
            "web_fetch": "WebFetch",
            "web_search": "WebSearch",
            "skill": "Skill",
            "task": "Agent",
            "ask_user": "AskUserQuestion",
        },
        "source reason trigger stop_hook_active agent_type message title notification_type",
    ),
    "cursor": Abilities(
        "Cursor",
        {
            "PreToolUse": "preToolUse: deny rewrite",
            "PostToolUse": "postToolUse: deny context",
            "PostToolUseFailure": "postToolUse postToolUseFailure",
            "UserPromptSubmit": "beforeSubmitPrompt: deny",
            "Stop": "stop: deny context",
            "SubagentStop": "subagentStop: deny context",
            "SessionStart": "sessionStart: context",
            "SessionEnd": "sessionEnd",
            "PreCompact": "preCompact: warn",
        },
        {
            "Shell": "Bash",
            "Write": "Write Edit",
            "Delete": "Edit",
            "Read": "Read",
            "Grep": "Grep",
            "Task": "Agent",
        },
        "transcript_path model tool_use_id source reason trigger stop_hook_active agent_type",
    ),
    "opencode": Abilities(
        "OpenCode",
        {
            "PreToolUse": "PreToolUse: deny rewrite context warn",
            "PostToolUse": "PostToolUse: deny context warn mask",
            "PostToolUseFailure": "PostToolUse: deny context warn mask",
            "UserPromptSubmit": "UserPromptSubmit: deny context warn",
            "Stop": "Stop: deny context warn",
            "SessionStart": "SessionStart: context warn",
            "PreCompact": "PreCompact: warn",
        },
        {
            "bash": "Bash",
            "write": "Write",
            "edit": "Edit",
            "apply_patch": "Edit Write",
            "read": "Read",
            "grep": "Grep",
            "glob": "Glob",
            "webfetch": "WebFetch",
            "websearch": "WebSearch",
            "todowrite": "TodoWrite",
            "skill": "Skill",
            "task": "Agent",
            "question": "AskUserQuestion",
        },
        "tool_use_id agent_id source stop_hook_active last_assistant_message",
    ),
    # It has no entries of its own, and runs Copilot's or Claude Code's.
    "vscode": Abilities(
        "VS Code",
        {
            "PreToolUse": "PreToolUse: deny ask allow rewrite context warn",
            "PostToolUse": "PostToolUse: deny context warn",
            "UserPromptSubmit": "UserPromptSubmit: deny context warn",
            "Stop": "Stop: deny context warn",
            "SubagentStart": "SubagentStart: context warn",
            "SubagentStop": "SubagentStop: deny context warn",
            "SessionStart": "SessionStart: context warn",
            "PreCompact": "PreCompact: warn",
        },
        {
            "run_in_terminal": "Bash",
            "runTerminalCommand": "Bash",
            "send_to_terminal": "Bash",
            "create_and_run_task": "Bash",
            "create_file": "Write",
            "createFile": "Write",
            "replace_string_in_file": "Edit",
            "multi_replace_string_in_file": "Edit",
            "insert_edit_into_file": "Edit",
            "edit_notebook_file": "Edit",
            "editFiles": "Edit",
            "deleteFile": "Edit",
            "apply_patch": "Edit Write",
            "read_file": "Read",
            "view_image": "Read",
            "grep_search": "Grep",
            "file_search": "Glob",
            "list_dir": "Glob",
            "fetch_webpage": "WebFetch",
            "manage_todo_list": "TodoWrite",
            "runSubagent": "Agent",
        },
        "transcript_path tool_use_id agent_id agent_type source trigger stop_hook_active",
    ),
}
# These end a turn themselves, once a hook has held its stop so many times.
MOST_ATTEMPTS = {"claude": 8, "copilot": 8}
