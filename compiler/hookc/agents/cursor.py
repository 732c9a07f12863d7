"""How hookc hooks into Cursor, by its documentation."""

from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.profile import PAYLOAD
from hookc.agents.profile import STEADY_SECONDS, Hook, Profile
from hookc.agents.settings import Dialect, Entry
from hookc.language.model import Json


def _entry(hook: Hook) -> Entry:
    handler: Json = {"command": hook.for_either_shell, "timeout": max(hook.seconds, STEADY_SECONDS)}
    if hook.guards:
        handler["failClosed"] = True
    if hook.event.traits.loops:
        handler["loop_limit"] = None  # a rule's `attempts` is the limit
    return Entry(CURSOR.own_event(hook.event.name), None, handler)


CURSOR = Profile(
    "cursor",
    evolve(
        PAYLOAD,
        keys={
            **PAYLOAD.keys,
            "session": "conversation_id",
            "cwd": "working_directory",
            "file": "file_path path target_file",
        },
        ends_of_input=(*PAYLOAD.ends_of_input, "working_directory", "path", "contents"),
        before_content=('"content', '"new_s'),
        tools={"Shell": "Bash", "Read": "Read", "Write": "Write"},
    ),
    _entry,
    ".cursor/hooks.json",
    lambda: Path.home() / ".cursor/hooks.json",
    "CURSOR_PROJECT_DIR",
    (".cursor", ".cursorrules"),
    Dialect(flat=True, comments=True),
    runs_claudes_hooks=True,
)
