"""How hookc hooks into Claude Code."""

import re

from hookc.agents.claude_code.places import config_folder
from hookc.agents.matchers import matcher_for
from hookc.agents.profile import Hook, PayloadShape, Profile
from hookc.agents.settings import Entry
from hookc.language.model import Json
from hookc_runtime.base.text import printable_line


def _entry(hook: Hook) -> Entry:
    handler: Json = {"type": "command", "command": hook.for_either_shell, "timeout": hook.seconds}
    if hook.guards:
        handler["onFailure"] = "block"
    if any(rule["action"] == "review_plan" for rule in hook.rules):
        handler["statusMessage"] = "hookc (`hookc serve` lists the plans that wait for review)"
    elif checks := _checks_of(hook):
        handler["statusMessage"] = f"hookc checks the work: {checks[0]}"
    return Entry(hook.event.name, _matcher(hook), handler)


def _checks_of(hook: Hook) -> list[str]:
    """Those that the person may have to wait for at a stop."""
    rules = [rule for rule in hook.rules if rule["action"] == "require" and "spared" not in rule]
    commands = [
        one for rule in rules if rule["options"]["run"] for one in rule["options"]["command"]
    ]
    texts = [re.sub(r"^(\w+=\S* )+| ?\{\{.*?\}\}", "", one["text"]) for one in commands]
    return [printable_line(text.strip())[:100] for text in texts] if hook.event.traits.loops else []


def _matcher(hook: Hook) -> str | None:
    event, rules = hook.event, hook.rules
    if event.matcher == "tool_name":
        deleting = ["Delete"] if {"Edit", "mcp__*"} <= {*(hook.tools or ())} else []  # Cursor's
        return matcher_for(hook.tools and hook.tools + deleting)
    if not event.matcher:
        return None
    conditions = [keys for rule in rules for keys in rule.get("match") or [{}]]
    lists = [keys.get("fields", {}).get(event.matcher, [{}]) for keys in conditions]
    globs = [pattern.get("glob", "*") for patterns in lists for pattern in patterns]
    if event.name == "FileChanged":
        return "|".join(sorted({glob.rpartition("/")[2] for glob in globs}))
    return matcher_for(globs)


PAYLOAD = PayloadShape(
    keys={
        "session": "session_id",
        "tool": "tool_name",
        "cwd": "cwd",
        "line": "command",
        "file": "file_path",
    },
    input_key="tool_input",
    ends_of_input=("command", "description", "file_path", "content", "*_string"),
    before_content=('"content"', '"new_s'),
    tools={name: name for name in ("Bash", "Read", "Write", "Edit", "MultiEdit")},
)
CLAUDE = Profile(
    "claude",
    PAYLOAD,
    _entry,
    ".claude/settings.json",
    lambda: config_folder() / "settings.json",
    "CLAUDE_PROJECT_DIR",
    (".claude", "CLAUDE.md"),
)
