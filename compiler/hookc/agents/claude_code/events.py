"""Each event's payload fields. They drive the checks, the schema, the scaffolds and the docs."""

from hookc.language.vocabulary import Event

COMMON_FIELDS = (
    "session_id transcript_path cwd prompt_id permission_mode agent_id agent_type effort model "
    "context_window hook_event_name"
).split()
FREE_TEXT = (
    "content prompt last_assistant_message message task_subject task_description "
    "custom_instructions compact_summary tool_input.content tool_input.prompt tool_input.plan"
).split()


def _event(name: str, summary: str, fields: str, matcher: str = "", values: str = "") -> Event:
    return Event(name, summary, fields, tuple(COMMON_FIELDS), matcher, values)


_TOOL = "tool_name tool_input tool_use_id mcp_server"
_STOP = "stop_hook_active last_assistant_message background_tasks session_crons"
_TASK = "task_id task_subject task_description teammate_name team_name"
_SWITCH = (
    "from_model to_model requested_model source context_tokens prompt_cache_warm cache_ttl "
    "estimated_cache_write_usd pricing"
)

# fmt: off
_ALL = (
    _event("PreToolUse", "before a tool runs", _TOOL, "tool_name"),
    _event("PermissionRequest", "before the user is asked about a tool call",
           "tool_name tool_input permission_suggestions mcp_server", "tool_name"),
    _event("PostToolUse", "after a tool succeeded", f"{_TOOL} tool_response duration_ms",
           "tool_name"),
    _event("PostToolUseFailure", "after a tool failed", f"{_TOOL} error is_interrupt duration_ms",
           "tool_name"),
    _event("PostToolBatch", "after a batch of tool calls", "tool_calls"),
    _event("PermissionDenied", "after a tool call was refused", f"{_TOOL} reason", "tool_name"),
    _event("PreSkillShellCommand", "before a skill's own shell command runs",
           "tool_name tool_input tool_use_id command_name command_source invoked_by"),
    _event("UserPromptSubmit", "when a prompt is sent", "prompt source session_title attachments"),
    _event("UserPromptExpansion", "when a slash command is expanded",
           "expansion_type command_name command_args command_source prompt", "command_name"),
    _event("Stop", "when the agent wants to stop", _STOP),
    _event("SubagentStop", "when a subagent wants to stop", f"{_STOP} agent_transcript_path",
           "agent_type"),
    _event("SubagentStart", "when a subagent starts", "", "agent_type"),
    _event("TaskCreated", "when a task is created", _TASK),
    _event("TaskCompleted", "when a task is marked complete", _TASK),
    _event("TeammateIdle", "when a teammate agent goes idle", "teammate_name team_name"),
    _event("SessionStart", "when a conversation starts or resumes",
           "source session_title seconds_since_last_response context_tokens "
           "prompt_cache_likely_expired estimated_cache_write_usd", "source",
           "startup resume clear compact fork"),
    _event("SessionEnd", "when a conversation ends", "reason", "reason",
           "clear resume logout prompt_input_exit other"),
    _event("Setup", "on --init and --maintenance", "trigger", "trigger", "init maintenance"),
    _event("PreCompact", "before compaction", "trigger custom_instructions", "trigger",
           "manual auto"),
    _event("PostCompact", "after compaction", "trigger compact_summary", "trigger", "manual auto"),
    _event("Notification", "when the client notifies the user", "message title notification_type",
           "notification_type"),
    _event("ConfigChange", "when a settings file changes", "source file_path", "source",
           "user_settings project_settings local_settings policy_settings skills"),
    _event("StopFailure", "when a turn ends in an API error",
           "error error_details last_assistant_message", "error"),
    _event("PreModelSwitch", "before the model is changed", _SWITCH),
    _event("PostModelSwitch", "after the model was changed", _SWITCH),
    _event("Elicitation", "when an MCP server asks for input",
           "mcp_server_name message mode url elicitation_id requested_schema", "mcp_server_name"),
    _event("ElicitationResult", "when the user has answered an MCP server",
           "mcp_server_name elicitation_id mode action content", "mcp_server_name"),
    _event("FileChanged", "when a watched file changes", "file_path event", "file_path"),
    _event("InstructionsLoaded", "when a CLAUDE.md or a rules file is loaded",
           "file_path memory_type load_reason globs trigger_file_path parent_file_path",
           "load_reason", "session_start nested_traversal path_glob_match include compact"),
    _event("CwdChanged", "when the agent changes folder", "old_cwd new_cwd"),
    _event("DirectoryAdded", "when a folder is added to the session", "directory source"),
    _event("Interrupt", "when a turn is interrupted", "source reason via"),
    _event("MessageDisplay", "as a reply is shown", "turn_id message_id index final delta"),
    _event("WorktreeCreate", "in place of creating a worktree", "name"),
    _event("WorktreeRemove", "when a worktree is removed", "worktree_path"),
)
# fmt: on

EVENTS = {event.name: event for event in _ALL}
_BY_LOWER_CASE = {event.name.lower(): event for event in _ALL}


def event_named(name: str) -> Event | None:
    return _BY_LOWER_CASE.get(name.lower())
