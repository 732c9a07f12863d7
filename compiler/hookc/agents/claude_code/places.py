"""Where the client keeps its files."""

import re
import sys
from pathlib import Path

from hookc_runtime.repo.scopes import user_rules


def config_folder() -> Path:
    """~/.claude, or $CLAUDE_CONFIG_DIR."""
    return Path(user_rules()).parent.parent


def managed_settings() -> list[Path]:
    folder = {
        "darwin": Path("/Library/Application Support/ClaudeCode"),
        "win32": Path("C:/Program Files/ClaudeCode"),
    }.get(sys.platform, Path("/etc/claude-code"))
    return [folder / "managed-settings.json", *sorted(folder.glob("managed-settings.d/*.json"))]


def transcript_folder_name(project: Path) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", str(project))
