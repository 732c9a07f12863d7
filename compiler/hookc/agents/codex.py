"""How hookc hooks into Codex."""

import hashlib
import json
import os
import re
import sys
from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.profile import PAYLOAD
from hookc.agents.profile import STEADY_SECONDS, Hook, Profile
from hookc.agents.settings import Entry, launched_folder
from hookc.failure import Failure, read_text
from hookc.json_text import read_object
from hookc.language.model import Json
from hookc_runtime.repo.project import Project


def _home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")


def _entry(hook: Hook) -> Entry:
    is_last = hook.event.name == "SessionEnd"  # where it allows no more than 3 s
    seconds = 3 if is_last else max(hook.seconds, STEADY_SECONDS)
    commands = {"command": hook.command, **hook.for_windows("commandWindows")}
    return Entry(hook.event.name, None, {"type": "command", **commands, "timeout": seconds})


def _config() -> Json:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    path = _home() / "config.toml"
    try:
        return tomllib.loads(read_text(path).removeprefix("\ufeff")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise Failure(f"{path}: {error}") from None


def trust_marks(settings: Path) -> dict[str, str]:
    """For each of hookc's entries, the key and the hash by which Codex notes that it is trusted."""
    marks = {}
    for event, groups in read_object(settings).get("hooks", {}).items():
        name = re.sub(r"(?<=.)(?=[A-Z])", "_", event).lower()
        for at, group in enumerate(groups):
            for place, handler in enumerate(group.get("hooks", [])):
                if launched_folder(handler.get("command")):
                    on_windows = handler.pop("commandWindows", None)
                    if on_windows and sys.platform == "win32":
                        handler["command"] = on_windows
                    identity = {"event_name": name, "hooks": [{**handler, "async": False}]}
                    text = json.dumps(
                        identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False
                    )
                    digest = hashlib.sha256(text.encode()).hexdigest()
                    marks[f"{settings}:{name}:{at}:{place}"] = f"sha256:{digest}"
    return marks


def _main_checkout(root: Path) -> Path:
    """The same folder in the repository's first worktree."""
    checkout = Project(root.as_posix()).checkout_of(root.as_posix())
    if checkout is None or Path(checkout.shared_dir).resolve().name != ".git":
        return root
    return Path(checkout.shared_dir).resolve().parent / root.relative_to(checkout.top)


def _how_to_trust(root: Path, settings: Path) -> str:
    config = _config()
    if config.get("features", {}).get("hooks") is False:
        return f"Remove `hooks = false` under [features] in {_home() / 'config.toml'}"
    if settings.parent != _home() and (main := _main_checkout(root)) != root:
        loaded = main / settings.relative_to(root)
        if not loaded.is_file() or loaded.read_bytes() != settings.read_bytes():
            return f"In a linked worktree it loads {loaded}, which differs. Run `hookc apply` there"
        root, settings = main, loaded
    projects, state = config.get("projects", {}), config.get("hooks", {}).get("state", {})
    trusted = [projects.get(str(folder), {}).get("trust_level") for folder in (root, *root.parents)]
    if settings.parent != _home() and next(filter(None, trusted), "") != "trusted":
        return "Start `codex` here, trust the project, then trust hookc's entries in /hooks"
    for key, digest in trust_marks(settings).items():
        if state.get(key, {}).get("trusted_hash") != digest or not state[key].get("enabled", True):
            return "Start `codex`, open /hooks, and trust and enable hookc's entries"
    return ""


CODEX = Profile(
    "codex",
    evolve(PAYLOAD, tools={"Bash": "Bash"}),
    _entry,
    ".codex/hooks.json",
    lambda: _home() / "hooks.json",
    "",
    (".codex",),
    reads_from_subfolders=True,
    how_to_trust=_how_to_trust,
)
