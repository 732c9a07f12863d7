"""Where each scope's compiled rules lie."""

from __future__ import annotations

from hookc_runtime.base import paths, system

RULES = ".claude/hooks/hookc"
NEUTRAL_RULES = ".hookc"  # in its place, where `agents` leaves out claude
LOCAL_RULES = ".claude/hooks/hookc-local"
_MARKS = (".git", RULES + "/rules.json", NEUTRAL_RULES + "/rules.json")


def user_rules() -> str:
    config = system.getenv("CLAUDE_CONFIG_DIR") or paths.home() + "/.claude"
    return paths.absolute("/", config) + "/hooks/hookc"


def project_around(folder: str) -> str:
    """The project of a client started in this folder, for rules that hold in every project."""
    home = paths.home()
    for above in paths.ancestors(folder):
        if above == home:
            break
        if any(system.exists(f"{above}/{mark}") for mark in _MARKS):
            return above
    return folder
