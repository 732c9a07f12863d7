"""Where each scope's compiled rules lie."""

from __future__ import annotations

from hookc_runtime.base import paths, system

RULES = ".claude/hooks/hookc"
LOCAL_RULES = ".claude/hooks/hookc-local"


def user_rules() -> str:
    config = system.getenv("CLAUDE_CONFIG_DIR") or paths.home() + "/.claude"
    return paths.absolute("/", config) + "/hooks/hookc"


def project_around(folder: str) -> str:
    """The project of a client started in this folder, for rules that hold in every project."""
    home = paths.home()
    for above in paths.ancestors(folder):
        if above == home:
            break
        if system.exists(above + "/.git") or system.exists(f"{above}/{RULES}/rules.json"):
            return above
    return folder
