"""Which client is calling. Copilot CLI, Cursor and VS Code also run other agents' entries."""

from __future__ import annotations

from hookc_runtime.base import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.call import Agent

# Whose entries a client takes first, where that is not its own name.
OWN_ENTRIES = {"copilot_as_claude": "copilot", "vscode": "copilot"}


def agent_named(name: str) -> Agent:
    module = "claude_code.agent" if name == "claude" else name
    agent: Agent = __import__("hookc_runtime.agents." + module, fromlist=["AGENT"]).AGENT
    return agent


def caller_of(entry: str, data: Json) -> str:
    """By the payload, since a client that another one started inherits its variables."""
    is_like_claudes = "hook_event_name" in data or "hookEventName" in data
    if entry == "claude" and "cursor_version" in data:
        return "cursor"
    if entry == "claude" and "timestamp" in data and system.getenv("COPILOT_PROJECT_DIR"):
        return "copilot_as_claude"
    if entry in ("claude", "copilot") and "timestamp" in data and is_like_claudes:
        is_own = "permission_mode" in data or "toolName" in data
        return entry if is_own or not isinstance(data["timestamp"], str) else "vscode"
    return entry


def as_host(caller: str, entry: str) -> Agent:
    """A reader of the caller's payloads, for which the entry's rules hold."""
    own = agent_named(caller)
    host = type(own)(own.name)
    host.rules_of = entry
    return host
