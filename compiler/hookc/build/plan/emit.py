"""The files and settings entries that a compiled scope should have. The same on every machine."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from attrs import frozen

from hookc.agents.claude_code import mod
from hookc.agents.claude_code.profile import CLAUDE
from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.known import DEFAULT, PROFILES
from hookc.agents.profile import Profile
from hookc.agents.settings import Entry
from hookc.build.launcher.entries import LAUNCHER, POWERSHELL_LAUNCHER, entry
from hookc.build.launcher.script import Hooked, launcher, powershell_launcher
from hookc.build.lowering.compile import Compiled
from hookc.build.plan import bundle
from hookc.build.seal import NOTICE, sealed
from hookc.build.targets import way_up
from hookc.language.model import Json, Rule
from hookc.language.options import as_mapping
from hookc_runtime.matching.rules import CHANGES_FORMAT

RULES, CHANGES, PLUGINS_MOD = "rules.json", "changes.json", "mod.json"
_PRETTIER = """\
overrides:
  - files: "*"
    options: { parser: yaml, requirePragma: true }
"""


@frozen
class Output:
    files: dict[str, bytes]  # by path inside hookc's folder, in the order to write them
    copied: list[str]  # those of them that are the user's own, and have no seal
    entries: dict[str, list[Entry]]  # by settings file
    natives: dict[str, list[Entry]]
    rules: dict[str, Json]  # as users wrote them, for showing what changed
    options: Json
    has_mod: bool = False  # beside each of Claude Code's settings files


NOTHING = Output({}, [], {}, {}, {}, {})
_flat = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def pretty(value: Any, depth: int = 0) -> str:
    """JSON in which what fits on a line stays on one."""
    flat = _flat(value)
    if len(flat) + 2 * depth <= 88 or not isinstance(value, dict | list):
        return flat
    inner = "\n" + "  " * (depth + 1)
    if isinstance(value, dict):
        items = [f"{_flat(key)}: {pretty(item, depth + 1)}" for key, item in value.items()]
    else:
        items = [pretty(item, depth + 1) for item in value]
    return flat[0] + inner + f",{inner}".join(items) + inner[:-2] + flat[-1]


def json_file(name: str, data: Json) -> bytes:
    return sealed(name, pretty({"//": NOTICE, **data}) + "\n")


@cache
def schema_file() -> bytes:
    from hookc.language.schema import json_schema

    return sealed("schema.json", pretty({"$comment": NOTICE, **json_schema(VOCABULARY)}) + "\n")


def emit(compiled: Compiled) -> Output:
    target, lowered, stack = compiled.target, compiled.lowered, compiled.stack
    options = lowered["options"]
    ignored = "*" if target.scope == "local" else "!*\n__pycache__/\n*.hookc-tmp"
    texts = {
        ".gitignore": f"{ignored}\n",
        ".gitattributes": "* -text linguist-generated\n",
        ".editorconfig": "root = true\n\n[*]\nignore = true\n",
        ".prettierrc": _PRETTIER,
    }
    files = {name: sealed(name, f"# {NOTICE}\n{text}") for name, text in texts.items()}
    if target.scope in ("project", "user"):
        files["schema.json"] = schema_file()
    files.update({name: path.read_bytes() for name, path in compiled.bundled.items()})
    written = {rule.name: as_written(rule) for rule in compiled.rules}
    replaced = (name for names in stack.replaces.values() for name in names)
    written.update({name: {"disabled": True} for name in replaced if name not in written})
    agents = [PROFILES[name] for name in target.agents]
    hooks = [hook for agent in agents for hook in _hooks_of(agent, lowered["rules"])]
    files.update({bundle.NAME: bundle.bundle()} if hooks else {})
    files[RULES] = json_file(RULES, {**lowered, "written": written})
    if hooks:
        files[LAUNCHER] = sealed(LAUNCHER, launcher(hooks, options, target))
        text = powershell_launcher(options, target)
        files[POWERSHELL_LAUNCHER] = sealed(POWERSHELL_LAUNCHER, text)
    if target.scope == "local":
        own = {key: value for key, value in options.items() if key in stack.given_options}
        off = [name for name, definition in stack.definitions.items() if definition.disabled]
        changes = {**stack.replaces, "disabled": off, "options": own}
        files[CHANGES] = json_file(CHANGES, {"format": CHANGES_FORMAT, **changes})
    entries, natives = {}, {}
    for agent in agents:
        in_folders = target.scope == "project" and not agent.reads_from_subfolders
        for folder in ("", *stack.folders * in_folders):
            name = f"{folder}/{target.settings_of(agent)}".lstrip("/")
            entries[name] = [entry(*h, options, target, folder) for h in hooks if h[0] is agent]
            natives[name] = _natives(compiled.rules, agent, folder)
    has_mod = any(
        agent is CLAUDE and rule["action"] == "mask" and "spared" not in rule
        for agent, _, rules in hooks
        for rule in rules
    )
    if has_mod and target.scope == "plugin":  # which is a mod itself
        texts = mod.mod_texts(target.scope, target.shown(target.folder), NOTICE)
        files["register.js"] = sealed("register.js", texts[mod.SOURCE])
        files[PLUGINS_MOD] = sealed(PLUGINS_MOD, texts[mod.HOOKS])
    shown = shown_options(lowered)
    return Output(files, list(compiled.bundled), entries, natives, written, shown, has_mod)


def shown_options(lowered: Json) -> Json:
    """What a plan lists beside the rules."""
    shown: Json = {key: lowered[key] for key in ("agents", "policy") if key in lowered}
    if "programs" in lowered:
        shown["programs"] = [f"{key}: {row}" for key, row in lowered["programs"].items()]
    return {**lowered["options"], **shown}


def _hooks_of(agent: Profile, rules: list[Json]) -> list[Hooked]:
    by_entry: dict[str, list[Json]] = {name: [] for name in VOCABULARY.events}
    for rule in (rule for rule in rules if agent.name in rule.get("agents", [agent.name])):
        events = [e for e in rule["events"] if f"{agent.name}:{e}" not in rule.get("not_on", ())]
        for name in {name for event in events for name in agent.entries_for(event)}:
            by_entry[name].append(rule)
    return [(agent, VOCABULARY.events[name], own) for name, own in by_entry.items() if own]


def _natives(rules: list[Rule], agent: Profile, started_in: str) -> list[Entry]:
    found = []
    for rule in rules:
        folder = rule.definition.folder
        is_own = rule.action_name == "native" and agent.name in (rule.agents or DEFAULT)
        if is_own and not rule.is_audited and Path(started_in).is_relative_to(folder):
            handler = dict(rule.action.handler)
            up = way_up(Path(started_in).relative_to(folder).as_posix())
            for key in ("command", "args") if up else ():
                if key in handler:  # the variable names where the client started
                    text = re.sub(
                        r"\$CLAUDE_PROJECT_DIR\b|\$\{CLAUDE_PROJECT_DIR\}",
                        rf"\g<0>{up}",
                        json.dumps(handler[key]),
                    )
                    handler[key] = json.loads(text)
            found += [
                Entry(agent.own_event(event), rule.action.matcher, handler) for event in rule.events
            ]
    return found


def as_written(rule: Rule) -> Json:
    keys = rule.definition.keys
    written: Json = {"event": rule.events[0] if len(rule.events) == 1 else rule.events}
    written.update(
        {
            key: keys[key].data()
            for key in ("agents", "mode", "locked", "deep", "match", "unless")
            if key in keys
        }
    )
    written[rule.action_name] = as_mapping(rule.action_name, rule.action_node).data()
    if "except" in keys and not keys["except"].is_null:
        written["except"] = [node.data() for node in keys["except"].items()]
    if rule.definition.except_in:
        written["except in"] = list(rule.definition.except_in)
    return written
