"""How hookc hooks into OpenCode, which has no command hooks: a plugin runs the entries."""

import os
from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.profile import PAYLOAD
from hookc.agents.profile import Hook, Profile
from hookc.agents.settings import Dialect, Entry


def _user_settings() -> Path:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return config / "opencode/plugins/hookc.json"


def _entry(hook: Hook) -> Entry:
    handler = {"command": hook.command, **hook.for_windows("powershell"), "timeout": hook.seconds}
    if hook.event.name == "PostToolUse" and any(rule["action"] == "mask" for rule in hook.rules):
        handler["masks"] = True
    return Entry(hook.event.name, None, handler)


OPENCODE = Profile(
    "opencode",
    evolve(
        PAYLOAD,
        keys={**PAYLOAD.keys, "cwd": "cwd workdir", "file": "filePath"},
        ends_of_input=("command", "description", "workdir", "filePath", "content", "*String"),
        before_content=('"content"', '"newS'),
        tools={"bash": "Bash", "read": "Read", "write": "Write", "edit": "Edit"},
    ),
    _entry,
    ".opencode/plugins/hookc.json",
    _user_settings,
    "OPENCODE_PROJECT_DIR",
    (".opencode", "opencode.json", "opencode.jsonc"),
    Dialect(flat=True),
    reads_from_subfolders=True,
    plugin=Path(__file__).with_name("opencode.js"),
)
