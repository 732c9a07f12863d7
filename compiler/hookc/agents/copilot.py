"""How hookc hooks into GitHub Copilot CLI."""

import os
from pathlib import Path

from hookc.agents.profile import STEADY_SECONDS, Hook, PayloadShape, Profile
from hookc.agents.settings import Dialect, Entry
from hookc.json_text import read_json


def _home() -> Path:
    return Path(os.environ.get("COPILOT_HOME") or Path.home() / ".copilot")


def _entry(hook: Hook) -> Entry:
    seconds = max(hook.seconds, STEADY_SECONDS)
    handler = {
        "type": "command",
        "bash": hook.command,
        **hook.for_windows("powershell"),
        "timeoutSec": seconds,
    }
    return Entry(COPILOT.own_event(hook.event.name), None, handler)


def _how_to_trust(root: Path, settings: Path) -> str:
    own = [root / f".github/copilot/settings{kind}.json" for kind in (".local", "")]
    for path in (*own, _home() / "settings.json", _home() / "config.json", settings):
        given = dict(read_json(path, str(path), comments=True))
        if given.get("disableAllHooks"):
            return f"Remove disableAllHooks from {path}"
        if "disableAllHooks" in given:
            break
    if settings.is_relative_to(_home()):
        return ""
    if not (root / ".git").exists() and any((up / ".git").exists() for up in root.parents):
        return "It reads hooks only at the repository's root: move hooks.yaml there"
    path = _home() / "config.json"
    folders = dict(read_json(path, str(path), comments=True)).get("trustedFolders", [])
    is_trusted = any(root.is_relative_to(folder) for folder in folders)
    return "" if is_trusted else "Start `copilot` here, and trust the folder for future sessions"


COPILOT = Profile(
    "copilot",
    PayloadShape(
        keys={
            "session": "sessionId",
            "tool": "toolName",
            "cwd": "cwd",
            "line": "command",
            "file": "path file_path",
        },
        input_key="toolArgs",
        ends_of_input=("command", "description", "path", "file_text", "*_str"),
        before_content=('"file_text"', '"content"', '"new_s'),
        tools={"bash": "Bash", "view": "Read", "create": "Write", "edit": "Edit"},
    ),
    _entry,
    ".github/hooks/hookc.json",
    lambda: _home() / "hooks/hookc.json",
    "COPILOT_PROJECT_DIR",
    (".github/hooks", ".github/copilot", ".github/copilot-instructions.md", ".copilot"),
    Dialect(flat=True),
    reads_from_subfolders=True,
    runs_claudes_hooks=True,
    warning_status=0,
    how_to_trust=_how_to_trust,
)
