"""The table of hook events. It drives the checks, the JSON Schema, the scaffolds and the docs."""

from attrs import frozen

from hookc_runtime.payload import TOOL_EVENTS

COMMON_FIELDS = (
    "session_id transcript_path cwd prompt_id permission_mode agent_id agent_type effort model "
    "context_window hook_event_name"
).split()
# Fields that hold prose, where a pattern with no * is almost surely a mistake.
FREE_TEXT = (
    "content prompt last_assistant_message message task_subject task_description "
    "custom_instructions compact_summary tool_input.content tool_input.prompt tool_input.plan"
).split()


@frozen
class Event:
    name: str
    summary: str
    own_fields: str
    matcher: str = ""  # the payload field that a settings entry's matcher tests
    values: str = ""  # all the values of that field, where they are fixed
    # How it is blocked: permission (allow, ask, deny), refusal (the same field, deny only),
    # behavior (allow, deny), decision ("block"), exit (status 2), or not at all.
    blocks: str = ""
    context: bool = False  # it can carry text to the model
    loops: bool = False  # blocking it keeps the agent working
    message: bool = True  # it can carry text to the user

    @property
    def fields(self) -> list[str]:
        return [*self.own_fields.split(), *COMMON_FIELDS]

    @property
    def has_tool(self) -> bool:
        return self.name in TOOL_EVENTS

    @property
    def gates(self) -> bool:
        """Blocking it keeps something from happening."""
        return bool(self.blocks) and not self.loops and not self.name.startswith("PostTool")

    @property
    def actions(self) -> list[str]:
        if self.name == "WorktreeCreate":  # its hook replaces git's own behaviour
            return ["native"]
        permits = self.name in ("PreToolUse", "PermissionRequest")
        carried = {
            "deny": bool(self.blocks),
            "ask": self.blocks == "permission",
            "allow": permits or self.name == "PreModelSwitch",
            "rewrite": self.name == "PreToolUse",
            "context": self.context,
            "warn": self.message,
            "require": self.loops or self.name == "PreToolUse",
            "judge": permits or self.name in ("Stop", "SubagentStop"),
            "review_plan": self.name == "PermissionRequest",
        }
        everywhere = ["run", "script", "notify", "snapshot", "native"]
        return [action for action, can in carried.items() if can] + everywhere


_TOOL = "tool_name tool_input tool_use_id mcp_server"
_STOP = "stop_hook_active last_assistant_message background_tasks session_crons"
_TASK = "task_id task_subject task_description teammate_name team_name"
_SWITCH = (
    "from_model to_model requested_model source context_tokens prompt_cache_warm cache_ttl "
    "estimated_cache_write_usd pricing"
)

# fmt: off
_ALL = (
    Event("PreToolUse", "before a tool runs", _TOOL, "tool_name", blocks="permission",
          context=True),
    Event("PermissionRequest", "before the user is asked about a tool call",
          "tool_name tool_input permission_suggestions mcp_server", "tool_name", blocks="behavior"),
    Event("PostToolUse", "after a tool succeeded", f"{_TOOL} tool_response duration_ms",
          "tool_name", blocks="decision", context=True),
    Event("PostToolUseFailure", "after a tool failed", f"{_TOOL} error is_interrupt duration_ms",
          "tool_name", blocks="decision", context=True),
    Event("PostToolBatch", "after a batch of tool calls", "tool_calls", blocks="decision",
          context=True),
    Event("PermissionDenied", "after a tool call was refused", f"{_TOOL} reason", "tool_name"),
    Event("PreSkillShellCommand", "before a skill's own shell command runs",
          "tool_name tool_input tool_use_id command_name command_source invoked_by",
          blocks="refusal"),
    Event("UserPromptSubmit", "when a prompt is sent", "prompt source session_title attachments",
          blocks="decision", context=True),
    Event("UserPromptExpansion", "when a slash command is expanded",
          "expansion_type command_name command_args command_source prompt", "command_name",
          blocks="decision", context=True),
    Event("Stop", "when the agent wants to stop", _STOP, blocks="decision", context=True,
          loops=True),
    Event("SubagentStop", "when a subagent wants to stop", f"{_STOP} agent_transcript_path",
          "agent_type", blocks="decision", context=True, loops=True),
    Event("SubagentStart", "when a subagent starts", "", "agent_type", context=True),
    Event("TaskCreated", "when a task is created", _TASK, blocks="exit"),
    Event("TaskCompleted", "when a task is marked complete", _TASK, blocks="exit", loops=True),
    Event("TeammateIdle", "when a teammate agent goes idle", "teammate_name team_name",
          blocks="exit", loops=True),
    Event("SessionStart", "when a conversation starts or resumes",
          "source session_title seconds_since_last_response context_tokens "
          "prompt_cache_likely_expired estimated_cache_write_usd", "source",
          "startup resume clear compact fork", context=True),
    Event("SessionEnd", "when a conversation ends", "reason", "reason",
          "clear resume logout prompt_input_exit other"),
    Event("Setup", "on --init and --maintenance", "trigger", "trigger", "init maintenance"),
    Event("PreCompact", "before compaction", "trigger custom_instructions", "trigger",
          "manual auto", blocks="decision"),
    Event("PostCompact", "after compaction", "trigger compact_summary", "trigger", "manual auto"),
    Event("Notification", "when the client notifies the user", "message title notification_type",
          "notification_type", message=False),
    Event("ConfigChange", "when a settings file changes", "source file_path", "source",
          "user_settings project_settings local_settings policy_settings skills",
          blocks="decision", message=False),
    Event("StopFailure", "when a turn ends in an API error",
          "error error_details last_assistant_message", "error"),
    Event("PreModelSwitch", "before the model is changed", _SWITCH, blocks="permission"),
    Event("PostModelSwitch", "after the model was changed", _SWITCH, context=True),
    Event("Elicitation", "when an MCP server asks for input",
          "mcp_server_name message mode url elicitation_id requested_schema", "mcp_server_name",
          blocks="exit"),
    Event("ElicitationResult", "when the user has answered an MCP server",
          "mcp_server_name elicitation_id mode action content", "mcp_server_name", blocks="exit"),
    Event("FileChanged", "when a watched file changes", "file_path event", "file_path"),
    Event("InstructionsLoaded", "when a CLAUDE.md or a rules file is loaded",
          "file_path memory_type load_reason globs trigger_file_path parent_file_path",
          "load_reason", "session_start nested_traversal path_glob_match include compact"),
    Event("CwdChanged", "when the agent changes folder", "old_cwd new_cwd"),
    Event("DirectoryAdded", "when a folder is added to the session", "directory source"),
    Event("Interrupt", "when a turn is interrupted", "source reason via"),
    Event("MessageDisplay", "as a reply is shown", "turn_id message_id index final delta"),
    Event("WorktreeCreate", "in place of creating a worktree", "name", blocks="exit"),
    Event("WorktreeRemove", "when a worktree is removed", "worktree_path", blocks="exit"),
)
# fmt: on

EVENTS = {event.name: event for event in _ALL}
_BY_LOWER_CASE = {event.name.lower(): event for event in _ALL}


def event_named(name: str) -> Event | None:
    return _BY_LOWER_CASE.get(name.lower())
