"""How hookc hooks into Gemini CLI."""

import os
from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.profile import PAYLOAD
from hookc.agents.profile import STEADY_SECONDS, Hook, Profile
from hookc.agents.settings import Dialect, Entry
from hookc.json_text import read_json
from hookc.language.model import Json


def _home() -> Path:
    return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), ".gemini")


def _entry(hook: Hook) -> Entry:
    milliseconds = max(hook.seconds, STEADY_SECONDS) * 1000
    handler = {
        "type": "command",
        "name": "hookc",
        "command": hook.for_either_shell,
        "timeout": milliseconds,
    }
    return Entry(GEMINI.own_event(hook.event.name), None, handler)


def _read(path: Path) -> Json:
    return dict(read_json(path, str(path), comments=True))


def _how_to_trust(root: Path, settings: Path) -> str:
    user = _read(_home() / "settings.json")
    config = {**user.get("hooksConfig", {}), **_read(settings).get("hooksConfig", {})}
    if config.get("enabled") is False or "hookc" in config.get("disabled", []):
        return "Start `gemini`, and run /hooks enable-all"
    checks_folders = user.get("security", {}).get("folderTrust", {}).get("enabled", True)
    if settings.parent == _home() or not checks_folders:
        return ""
    levels = {
        Path(name).parent if level == "TRUST_PARENT" else Path(name): level
        for name, level in _read(_home() / "trustedFolders.json").items()
    }
    level = next((levels[folder] for folder in (root, *root.parents) if folder in levels), "")
    return "" if level.startswith("TRUST_") else "Start `gemini` here, and trust the folder"


GEMINI = Profile(
    "gemini",
    evolve(
        PAYLOAD,
        keys={**PAYLOAD.keys, "cwd": "cwd dir_path"},
        ends_of_input=(*PAYLOAD.ends_of_input, "dir_path", "instruction"),
        tools={
            "run_shell_command": "Bash",
            "read_file": "Read",
            "write_file": "Write",
            "replace": "Edit",
        },
    ),
    _entry,
    ".gemini/settings.json",
    lambda: _home() / "settings.json",
    "GEMINI_PROJECT_DIR",
    (".gemini", "GEMINI.md"),
    Dialect(comments=True),
    how_to_trust=_how_to_trust,
)
