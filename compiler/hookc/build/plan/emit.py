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
from hookc.build.launcher import own_rules
from hookc.build.launcher.entries import LAUNCHER, POWERSHELL_LAUNCHER, entry
from hookc.build.launcher.script import Hooked, launcher, powershell_launcher
from hookc.build.lowering.compile import Compiled
from hookc.build.plan import bundle
from hookc.build.plan.markers import markers
from hookc.build.plan.rules_file import NAME as RULES
from hookc.build.plan.rules_file import (
    as_written,
    is_built_in,
    named_apart,
    rules_file,
)
from hookc.build.seal import NOTICE, script_head, sealed
from hookc.build.targets import way_up
from hookc.language.model import Json, Rule
from hookc_runtime.matching.rules import CHANGES_FORMAT
from hookc_runtime.matching.rules_file import ARCHIVE

CHANGES, PLUGINS_MOD = "changes.json", "mod.json"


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

    return sealed("schema.json", _flat({"$comment": NOTICE, **json_schema(VOCABULARY)}) + "\n")


def emit(compiled: Compiled) -> Output:
    target, lowered, stack = compiled.target, compiled.lowered, compiled.stack
    options = lowered["options"]
    files = {name: sealed(name, text) for name, text in markers(target.scope == "local").items()}
    if target.scope in ("project", "user"):
        files["schema.json"] = schema_file()
    files.update({name: path.read_bytes() for name, path in compiled.bundled.items()})
    written = {rule.name: as_written(rule) for rule in compiled.rules}
    replaced = (name for names in stack.replaces.values() for name in names)
    written.update({name: {"disabled": True} for name in replaced if name not in written})
    agents = [PROFILES[name] for name in target.agents]
    hooks = [hook for agent in agents for hook in _hooks_of(agent, lowered["rules"])]
    files.update({ARCHIVE: bundle.bundle()} if lowered["rules"] else {})
    # Only the packs and the compiler's own rules shape the launcher, so that it seldom changes.
    own = {n: rule for n, rule in named_apart(lowered["rules"]).items() if _is_the_projects(rule)}
    if hooks:
        files[own_rules.NAME] = sealed(own_rules.NAME, _own_rules_file(hooks, own))
    files[RULES] = rules_file(compiled, written)
    if hooks:
        files[LAUNCHER] = sealed(LAUNCHER, launcher(hooks, [*own.values()], options, target))
        text = powershell_launcher(options, target)
        files[POWERSHELL_LAUNCHER] = sealed(POWERSHELL_LAUNCHER, text)
    if target.scope == "local":
        given = {key: value for key, value in options.items() if key in stack.given_options}
        off = [name for name, definition in stack.definitions.items() if definition.disabled]
        changes = {**stack.replaces, "disabled": off, "options": given}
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
        texts = mod.mod_texts(target.scope, target.shown(target.folder), NOTICE, script_head())
        files["register.js"] = sealed("register.js", texts[mod.SOURCE])
        files[PLUGINS_MOD] = sealed(PLUGINS_MOD, texts[mod.HOOKS])
    shown = shown_options(lowered)
    return Output(files, list(compiled.bundled), entries, natives, written, shown, has_mod)


def _is_the_projects(rule: Json) -> bool:
    if "serves" in rule:
        return bool(rule["serves"]) or "watched" in rule["options"]
    return not ("built_in" in rule or is_built_in(rule))


def _own_rules_file(hooks: list[Hooked], own: dict[str, Json]) -> str:
    names = {id(rule): name for name, rule in own.items()}
    return own_rules.own_rules_file([
        (agent, event, {names[id(rule)]: rule for rule in rules if id(rule) in names})
        for agent, event, rules in hooks
    ])  # fmt: skip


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
