"""The launchers, for every agent and event. The one for sh starts Python only if it must."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import jinja2
from attrs import define, field

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.known import PROFILES
from hookc.agents.profile import Profile
from hookc.build.launcher.entries import failure, guards_among
from hookc.build.launcher.readers import readers
from hookc.build.launcher.shortcut import Watch, shortcut_for, tool_patterns
from hookc.build.lowering.literals import LETTERS
from hookc.build.lowering.lower import tools_for
from hookc.build.lowering.prefilter import signs_of
from hookc.build.seal import headed
from hookc.build.targets import Target, way_up
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.agents.hosts import agent_named

# An agent, an event, and the rules that it has there.
Hooked = tuple[Profile, Event, list[Json]]

_ITS_OWN = ("track_call", "track_approval")  # it sees to these itself


@define
class _Cases:
    """The branches of the launcher's `case` statements. Patterns are over AGENT:EVENT[:TOOL]."""

    watches: list[tuple[Watch, list[str]]] = field(factory=list)
    with_rules: list[str] = field(factory=list)  # tools that some rule is for
    without_rules: list[str] = field(factory=list)  # and then all the others
    reading: list[str] = field(factory=list)
    approving: list[str] = field(factory=list)  # where an answered `ask` is noted
    only_approving: list[str] = field(factory=list)
    marking: list[str] = field(factory=list)
    guarded: list[str] = field(factory=list)
    failures: dict[str, list[str]] = field(factory=lambda: defaultdict(list))  # reply -> patterns
    warnings: dict[str, list[str]] = field(factory=lambda: defaultdict(list))

    def add(
        self, agent: Profile, event: Event, rules: list[Json], own: set[int], options: Json
    ) -> None:
        """`own` has the ids of the rules that rules.sh looks after."""
        hook = f"{agent.name}:{event.name}"
        others = [rule for rule in rules if rule["action"] not in _ITS_OWN]
        actions = {rule["action"] for rule in rules}
        if "track_approval" in actions:
            (self.approving if others else self.only_approving).append(hook)
            if not others:
                return
        marks, others = len(others) < len(rules), [one for one in others if id(one) not in own]
        watches = shortcut_for(event, others, agent)
        for tool, watch in watches.items():
            if watch not in [known for known, _ in self.watches]:
                self.watches.append((watch, []))
            next(p for known, p in self.watches if known == watch).append(f"{hook}:{tool}")
        tools = _patterns(agent, others)
        if "track_call" in actions:
            self.marking.append(hook)
        # Such an entry has no matcher, so other tools' calls get here too.
        sees_all = event.has_tool and (marks or agent.is_translated) and tools is not None
        if sees_all:
            self.with_rules += [f"{hook}:{tool}" for tool in tools or []]
            self.without_rules.append(f"{hook}:*")
        if watches or sees_all:
            self.reading.append(hook)
        if guards := guards_among(rules, event, options):
            self.guarded.append(hook)
            is_wider = agent.is_translated or tools_for(guards) != tools_for(rules)
            narrower = (
                _guarded_tools(agent, guards, own) if hook in self.reading and is_wider else None
            )
            reply = failure(agent, event, options["on_error"], "%s")
            self.failures[reply] += [f"{hook}:{tool}" for tool in narrower or ["*"]]
        self.warnings[failure(agent, event, "ignore", "%s")].append(f"{hook}:*")


def _guarded_tools(agent: Profile, guards: list[Json], own: set[int]) -> list[str] | None:
    """Beside packs, the project's own guards widen it to all tools or not at all."""
    of_packs = [rule for rule in guards if id(rule) not in own]
    every = _patterns(agent, guards)
    return every if not of_packs or every == _patterns(agent, of_packs) else None


def _patterns(agent: Profile, rules: list[Json]) -> list[str] | None:
    """For the rules' tools, and for a name that could not be read."""
    tools = tool_patterns(agent, rules)
    return None if tools is None else ["", r"*\\*", *tools]


def _names_paths(rule: Json) -> bool:
    return any(signs.paths for keys in rule.get("match", []) for signs in signs_of(keys))


def _alternatives(patterns: set[str]) -> str:
    lines = [""]
    for pattern in sorted(patterns):
        if lines[-1] and len(lines[-1]) + len(pattern) > 88:
            lines.append("")
        lines[-1] += f"{pattern} | "
    return "\\\n    ".join(lines).removesuffix(" | ")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        optimized=False,  # each is rendered once
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(alternatives=_alternatives)
    return environment


def _rendered(name: str, options: Json, target: Target, **values: object) -> str:
    places = {"plugin": "the plugin", "user": ".claude/hooks/hookc"}
    return (
        _templates()
        .get_template(name)
        .render(
            head=headed("").strip(),
            start=_templates().get_template("start.py.j2").render().strip(),
            on_error=options["on_error"],
            shown=places.get(target.scope) or target.shown(target.folder),
            **values,
        )
    )


def powershell_launcher(options: Json, target: Target) -> str:
    """It knows no rule, so that a changed rule leaves it alone."""
    agents = [PROFILES[name] for name in target.agents]
    failures = {
        f"{agent.name}:{event.name}": failure(agent, event, options["on_error"], "%s")
        for agent in agents
        for event in VOCABULARY.events.values()
        if event.traits.guarded and agent.entries_for(event.name)
    }
    return _rendered("hook.ps1.j2", options, target, agents=target.agents, failures=failures)


def launcher(hooks: list[Hooked], own_rules: list[Json], options: Json, target: Target) -> str:
    cases, owned = _Cases(), {id(rule) for rule in own_rules}
    keys: dict[str, set[str]] = defaultdict(set)
    for agent, event, rules in hooks:
        cases.add(agent, event, rules, owned, options)
        for name, own in agent.payload.keys.items():
            keys[name].update(f"{agent.name}:{key}" for key in own.split())
    agents = {agent.name: agent for agent, _, _ in hooks}
    shapes = {name: agent.payload for name, agent in agents.items()}
    watches = [watch for watch, _ in cases.watches]
    path_sets = [*{frozenset(one.paths): one.paths for one in watches if one.paths}.values()]
    return _rendered(
        "hook.sh.j2",
        options,
        target,
        letters=LETTERS,
        readers=readers(),
        cases=cases,
        keys=keys,
        shapes=shapes,
        ends_of_input={f"{end}:'}}'" for one in shapes.values() for end in one.ends_of_input},
        has_paths=any(watch.has_paths for watch in watches) or any(map(_names_paths, own_rules)),
        tops={top for watch in watches for top in watch.tops},
        shared={f"hookc_names_none_{number}": one for number, one in enumerate(path_sets)},
        test_for=lambda paths: f"hookc_names_none_{path_sets.index(paths)}" if paths else "true",
        log=options["log"],
        project="$hookc_dir" + way_up(target.shown(target.folder))
        if target.scope in ("project", "local")
        else "${CLAUDE_PROJECT_DIR:-$PWD}",
        silences={n: text for n in agents if (text := getattr(agent_named(n), "silence", ""))},
    )
