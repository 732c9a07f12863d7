"""Turns a scope's existing hooks into native rules."""

import json
import re
from pathlib import Path

from attrs import define, field

from hookc.agents.claude_code.events import EVENTS, event_named
from hookc.agents.claude_code.mistakes import mistakes_in
from hookc.agents.claude_code.profile import CLAUDE
from hookc.agents.claude_code.vocabulary import HANDLER_NEEDS, VOCABULARY
from hookc.agents.findings import Finding
from hookc.agents.known import DEFAULT, PROFILES
from hookc.agents.profile import Profile
from hookc.agents.settings import Entry, entries_in
from hookc.build.lowering.compile import Stacks, agents_of
from hookc.build.plan.manifest import read_manifests
from hookc.build.targets import Target
from hookc.json_text import read_json
from hookc.language.diagnostics import Problems
from hookc.language.model import Definition, Json
from hookc.language.rules import read_rule
from hookc_runtime.secrets.redact import redact, redact_all


@define
class Import:
    """What an import adds to one hooks.yaml, and what the user should know."""

    target: Target
    existing: dict[str, Definition]
    agents: list[str]  # those that the file names, and then those whose hooks are imported
    rules: Json = field(factory=dict)
    packs: list[str] = field(factory=list)
    notes: list[str] = field(factory=list)
    findings: list[Finding] = field(factory=list)
    replaces: list[str] = field(factory=list)  # expressions for the entries of tools now replaced

    def add(self, name: str, rule: Json, what: str) -> None:
        """Under a free name, unless it holds a secret that would be committed."""
        if self.target.scope != "local" and holds_secret(rule):
            self.notes.append(
                f"Not imported: {what} holds what looks like a key or token. It stays where it is. "
                "Move the secret to an environment variable, and import again."
            )
            return
        free, number = name, 1
        while free in self.existing or free in self.rules:
            number += 1
            free = f"{name}-{number}"
        self.rules[free] = rule


def holds_secret(value: object) -> bool:
    if isinstance(value, dict):
        # A header such as "Authorization": "Bearer $TOKEN" only names a variable.
        named = {k: v for k, v in value.items() if isinstance(v, str) and "$" not in v}
        secret_header = any(re.search(r"(?i)(secret|token|key)$", key) for key in named)
        return (
            secret_header
            or redact_all(named, []) != named
            or any(map(holds_secret, value.values()))
        )
    if isinstance(value, list):
        return any(map(holds_secret, value)) or holds_secret(
            " ".join(v for v in value if isinstance(v, str))
        )
    return isinstance(value, str) and redact(value, []) != value


def slug(text: str) -> str:
    return "-".join(
        re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())[:4]
    )[:40]


def start_import(target: Target, problems: Problems) -> Import:
    stacks = Stacks()
    existing = dict(stacks.of(target, problems).definitions)
    if target.scope == "local":  # a name of the project's would change that rule
        existing = {**stacks.of(Target("project", target.root), problems).definitions, **existing}
    return Import(target, existing, list(agents_of(stacks.of(target, problems), problems)))


def import_settings(found: Import, project: Path) -> None:
    target, named = found.target, len(found.agents)
    for agent in [CLAUDE] if target.scope == "local" else PROFILES.values():
        for path in target.hook_files(agent):
            shown, before = target.shown(path), len(found.rules)
            settings = read_json(path, shown, agent.dialect.comments)
            found.findings += mistakes_in(settings, shown, project) if agent is CLAUDE else []
            _import_entries(found, agent, settings, shown)
            if len(found.rules) > before and agent.name not in found.agents:
                found.agents.append(agent.name)
            if len(found.rules) > before and path != target.settings_path(
                target.settings_of(agent)
            ):
                found.notes.append(f"Delete {shown} after `hookc apply`, or its hooks run twice.")
    if tuple(found.agents) != DEFAULT or named > 1:
        for name, rule in found.rules.items():
            found.rules[name] = {"agents": list(DEFAULT), **rule} if "native" in rule else rule


def _import_entries(found: Import, agent: Profile, settings: object, shown: str) -> None:
    target = found.target
    records = [item for one in read_manifests(target, False)[0] for item in one.settings.items()]
    known = {e for name, kept in records if target.agent_of(name) is agent for e in kept.native}
    for definition in found.existing.values():
        rule = (
            read_rule(definition, VOCABULARY, Problems())
            if definition.action_name == "native"
            else None
        )
        if (
            rule
            and rule.action
            and agent.name in (rule.agents or DEFAULT)
            and (target.scope != "local" or definition.origin == target.source.name)
        ):
            known |= {
                Entry(agent.own_event(event), rule.action.matcher, rule.action.handler)
                for event in rule.events
            }
    for entry in dict.fromkeys(entries_in(settings, agent.dialect)):
        what = f"the {entry.event} hook `{redact(entry.summary, [])[:60]}` in {shown}"
        if target.is_named_in(entry.summary):
            continue
        if any(re.search(tool, entry.summary) for tool in found.replaces):
            found.notes.append(f"Now redundant: {what}. Delete it after `hookc apply`.")
        elif entry not in known and _can_be_kept(entry, agent):
            matcher = {} if entry.matcher is None else {"matcher": entry.matcher}
            own = {} if agent is CLAUDE else {"agents": [agent.name]}
            event, native = agent.common_event(entry.event), {**matcher, **entry.handler}
            found.add(_name(entry), {**own, "event": event, "native": native}, what)
        elif entry not in known:
            found.notes.append(f"Not imported: {what} is malformed. It stays where it is.")


def _can_be_kept(entry: Entry, agent: Profile) -> bool:
    """Whether a native rule gives back exactly this handler."""
    handler = entry.handler
    texts = [handler.get(key) for key in ("type", *HANDLER_NEEDS.get(str(handler.get("type")), ()))]
    texts = texts if agent is CLAUDE else [entry.summary]
    event = agent.common_event(entry.event)
    return (
        (event in EVENTS or not event_named(event))
        and agent.own_event(event) == entry.event
        and isinstance(entry.matcher, str | None)
        and all(text and isinstance(text, str) for text in texts)
        and type(handler.get("timeout", 1)) in (int, float)
        and not {"matcher", "hooks"} & set(handler)
        and not re.search(
            r"\\ud[89a-f]",
            json.dumps(handler, ensure_ascii=False).encode("utf-8", "backslashreplace").decode(),
        )
    )


def _name(entry: Entry) -> str:
    script = re.search(r"([\w-]+)\.(?:sh|py|js|ts|mjs|rb)\b", entry.summary)
    tool = re.search(
        r"\b(black|ruff|prettier|eslint|isort|flake8|mypy|pytest|rubocop|rspec|tsc|gofmt|osascript)\b",
        entry.summary,
    )
    is_run = script and re.search(
        rf"/{re.escape(script[0])}|(sh|python3?|node|run) {re.escape(script[0])}", entry.summary
    )
    detail = script[1] if script and is_run else tool[1] if tool else entry.matcher or ""
    return "-".join(filter(None, (slug(entry.event), slug(detail)))) or "hook"
