"""Imports the configuration of the tools that hookc replaces."""

import re
from pathlib import Path

from hookc.adopt.importing import Import, holds_secret, slug
from hookc.agents.matchers import python_spelling
from hookc.failure import Failure
from hookc.json_text import read_object
from hookc.language.model import Json
from hookc.language.options import MAX_SECONDS

_PRE_BASH = r"claude-hooks\S* pre-bash"
_NOTIFICATION = r"claude-hooks\S* notification"
_PACT = r"(?i)\bpact\b|\bcc-(gate|nudge|capture|hook)\b"


def _read(path: Path) -> Json | None:
    return read_object(path) if path.exists() else None


def _section(config: Json, outer: str, inner: str, name: str) -> Json:
    holder = config.get(outer, {})
    value = holder.get(inner, {}) if isinstance(holder, dict) else None
    if isinstance(value, list) and all(
        isinstance(item, dict) and "pattern" in item for item in value
    ):
        return {str(item["pattern"]): {"type": "regex", **item} for item in value}  # the older form
    if not isinstance(value, dict):
        raise Failure(f"{name}: {outer}.{inner} must be an object")
    return value


def import_nownabe(found: Import) -> None:
    target = found.target
    folder = target.root if target.scope == "user" else target.root / ".claude"
    names = {"project": [""], "local": [".local"], "user": ["", ".local"]}[target.scope]
    patterns: Json = {}
    sounds: Json = {}
    for name in (f"nownabe-claude-hooks{suffix}.json" for suffix in names):
        config = read_object(folder / name)
        for pattern, about in _section(config, "preBash", "forbiddenPatterns", name).items():
            patterns[pattern] = {
                **patterns.get(pattern, {}),
                **(about if isinstance(about, dict) else {}),
            }
        sounds.update(_section(config, "notification", "sounds", name))
    found.replaces += ([_PRE_BASH] if patterns else []) + ([_NOTIFICATION] if sounds else [])
    for pattern, about in patterns.items():
        _forbid(found, pattern, about)
    if sounds:
        notify = {"sound": {kind: str(path) for kind, path in sounds.items()}}
        name, old = "notification-sounds", found.existing.get("notification-sounds")
        if old and target.scope == "local" and not old.changes and old.origin != target.source.name:
            found.rules[name] = {
                "notify": {
                    "sound": {**old.keys["notify"].data().get("sound", {}), **notify["sound"]}
                }
            }
        elif not old:
            found.add(name, {"event": "Notification", "notify": notify}, "a sound's path")


def _forbid(found: Import, pattern: str, about: Json) -> None:
    slashed = re.fullmatch(r"/(.+)/([a-z]*)", pattern, re.DOTALL)
    command: object = {"glob": pattern} if slashed else pattern
    if about.get("type") == "regex" or (slashed and about.get("type") != "glob"):
        # JavaScript's g, u and y flags mean nothing here.
        source = python_spelling(slashed[1] if slashed else pattern)
        command = f"/{source}/{re.sub('[^ims]', '', slashed[2]) if slashed else ''}"
        try:
            re.compile(source)
        except re.error as error:
            found.notes.append(
                f"Not imported: `{pattern}` is no Python regular expression ({error})."
            )
            found.replaces[:] = [tool for tool in found.replaces if tool != _PRE_BASH]
            return
    match = {"command": command}
    deny = {
        new: str(about[old])
        for old, new in (("reason", "reason"), ("suggestion", "suggest"))
        if about.get(old)
    }
    disabled = {"disabled": bool(about["disabled"])} if "disabled" in about else {}
    same = [
        d
        for d in found.existing.values()
        if "match" in d.keys and d.keys["match"].data() == match and d.action_name == "deny"
    ]
    if not same and pattern.strip():
        rule = {
            "event": "PreToolUse",
            "match": match,
            "deny": deny or "This command is forbidden here.",
            **disabled,
        }
        found.add(
            "no-" + (slug(re.sub(r"\\\w", " ", pattern)) or "command"), rule, "a forbidden pattern"
        )
    for old in same if found.target.scope == "local" else []:
        if found.target.source.name not in (old.origin, *(file for file, _ in old.changes)):
            found.rules[old.full_name] = {**({"deny": deny} if deny else {}), **disabled}


def import_pact(found: Import) -> None:
    target = found.target
    personal = _read(Path.home() / ".pact/config.json")
    own = _read(target.root / ".pact.json") if target.scope == "project" else None
    if target.scope == "local" or (personal is None and own is None):
        return
    if own is None and target.scope == "project":
        found.notes.append(
            "~/.pact/config.json is yours, not the project's: import it with --scope user."
        )
        return
    config = {**(personal or {}), **(own or {})}  # as PACT layers them
    found.replaces.append(_PACT)
    if "plan-review/gate" in found.existing:
        return
    found.packs.append("plan-review")
    options: Json = {}
    server = str(config.get("server") or "")
    if re.search(r"[@?]", server):
        found.notes.append(
            "Not imported: PACT's `server` holds credentials. "
            "Plans are reviewed locally until you set it."
        )
    elif server:
        options["server"] = server
    for pattern in config["redact"] if isinstance(config.get("redact"), list) else []:
        if holds_secret(pattern) and target.scope == "project":
            found.notes.append(
                "Not imported: one of PACT's `redact` patterns is itself a key or token."
            )
        else:
            options.setdefault("redact", []).append(str(pattern))
    timeout = config.get("gate_timeout_seconds")
    if isinstance(timeout, int | float) and timeout > 0:
        options["timeout"] = min(timeout, MAX_SECONDS)
    off = {"disabled": True} if config.get("enabled") is False else {}
    changes = {
        "plan-review/gate": {**({"review_plan": options} if options else {}), **off},
        "plan-review/nudge": {"disabled": True} if config.get("nudge") is False else off,
        "plan-review/key": off,
    }
    found.rules.update({name: change for name, change in changes.items() if change})
    found.notes.append(
        "Now redundant: PACT's own hooks. If they come from its plugin, disable that."
    )
