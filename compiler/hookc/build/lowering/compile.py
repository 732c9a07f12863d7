"""Load, merge, check and lower one scope."""

from collections.abc import Iterator
from os.path import relpath
from pathlib import Path

from attrs import define, evolve, field, frozen

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.gaps import check_agents
from hookc.agents.known import DEFAULT, PROFILES
from hookc.build.lowering.examples import check_examples
from hookc.build.lowering.lower import Lowering, compiled_rules
from hookc.build.lowering.masking import secret_settings
from hookc.build.lowering.protection import RULE, files_behind, protecting
from hookc.build.lowering.rehearsal import Rehearsal
from hookc.build.lowering.trackers import (
    earlier_trackers,
    journal_settings,
    with_trackers,
)
from hookc.build.targets import Target, user_target
from hookc.language.checks import check_rule, check_together
from hookc.language.diagnostics import Problems, Source
from hookc.language.files import PACKS, pack_names, pack_source
from hookc.language.layers import Stack, load_local_stack, load_stack
from hookc.language.model import Definition, Json, Rule
from hookc.language.rules import read_agents, read_rule
from hookc.language.shelf import COPIES, LOCK, Shelf, files_in
from hookc_runtime.repo.project import Project


@frozen
class Compiled:
    target: Target
    stack: Stack
    rules: list[Rule]  # those in force, native ones included
    lowered: Json  # what the runtime reads
    bundled: dict[str, Path]


@define
class Stacks:
    """Loads each scope's layers once, however many scopes lie on top of them."""

    shelf: Shelf | None = None  # in place of a scope's own, for trying an update
    _loaded: dict[Target, tuple[Stack, Problems]] = field(factory=dict)

    def of(self, target: Target, problems: Problems) -> Stack:
        if target not in self._loaded:
            own = Problems()
            self._loaded[target] = self._load(target, own), own
        stack, own = self._loaded[target]
        for problem in own.sorted():
            problems.add(problem)
        return stack

    def _load(self, target: Target, problems: Problems) -> Stack:
        if not target.source.exists():
            return Stack()
        source = Source(target.shown(target.source), target.source)
        if target.scope != "local":
            return load_stack(
                source, problems, Path.home() if target.scope == "user" else None, self.shelf
            )
        users = Problems()
        project = self.of(Target("project", target.root), problems)
        beneath = {"project": project, "user": self.of(user_target(), users)}
        for problem in users.sorted():
            if problem.is_error:
                problems.warn(problem.at, problem.message, problem.code)
        return load_local_stack(source, beneath, problems)


def compile_scope(
    target: Target, problems: Problems, into: Target | None = None, stacks: Stacks | None = None
) -> Compiled:
    """The result is only good if `problems` has no error. `into` is a plugin to compile for."""
    stacks = stacks or Stacks()
    stack = stacks.of(target, problems)
    output = evolve(into or target, agents=DEFAULT if into else agents_of(stack, problems))
    if target.scope == "local":
        _warn_of_other_agents(stack, stacks.of(Target("project", target.root), problems), problems)
    lowering = Lowering(output, target.root, problems)
    root = Path.cwd() if target.scope == "user" else target.root
    rules, lowered = [], []
    for definition in stack.definitions.values():
        errors = problems.errors
        rule = None if definition.disabled else read_rule(definition, VOCABULARY, problems)
        if rule is None:
            lowered += _disabled(definition, stack, output, target.root)
            continue
        rules.append(rule)
        check_rule(rule, problems)
        if problems.errors > errors or not (rule.action and rule.events):
            continue
        not_on = check_agents(rule, output.agents, problems)
        if rule.action_name != "native":
            own = lowering.rule(rule)
            timeless = [
                {k: v for k, v in one.items() if k != "until"} for one in own.get("unless", [])
            ]
            alone = compiled_rules(
                output.scope, stack, [{**own, "unless": timeless}, *earlier_trackers([own])]
            )
            check_examples(rule, alone, root, problems)
            limits = {
                "agents": rule.agents,
                "not_on": not_on,
                "spared": rule.is_audited and {"by": "audit"},
            }
            lowered.append({**own, **{key: value for key, value in limits.items() if value}})
    check_together(rules, problems)
    if not problems.errors:
        lowered = _protected(lowered, rules, stack, lowering, target)
    everything = compiled_rules(output.scope, stack, with_trackers(lowered, stack.options.log))
    if journal := journal_settings(lowered):
        everything = {"journal": journal, **everything}
    if secrets := secret_settings(lowered):
        everything = {"secrets": secrets, **everything}
    if output.agents != DEFAULT:
        everything = {"agents": list(output.agents), "hosts": _hosts(output), **everything}
    if stack.shelf and stack.shelf.commits:
        everything = {"policy": stack.shelf.commits, **everything}
        stack.files.update([stack.shelf.root / LOCK, *files_in(stack.shelf.root / COPIES)])
    return Compiled(output, stack, rules, everything, lowering.bundled)


def built_in_rules() -> Iterator[tuple[Rule, Json]]:
    """Those of every built-in pack, each as it is in a project that does not change it."""
    target, problems = Target("project", PACKS), Problems()
    for name in pack_names():
        for definition in load_stack(pack_source(name), problems).definitions.values():
            if rule := read_rule(definition, VOCABULARY, problems):
                limits = {"agents": rule.agents} if rule.agents else {}
                yield rule, {**Lowering(target, PACKS, problems).rule(rule), **limits}


def _disabled(definition: Definition, stack: Stack, output: Target, root: Path) -> list[Json]:
    """A guard that a later layer switched off is still tried, for the log alone."""
    layers = [origin for origin, keys in definition.changes if "disabled" in keys]
    if not (layers and stack.options.log) or definition.action_name not in ("deny", "ask"):
        return []
    own = Problems()
    rule = read_rule(definition, VOCABULARY, own) if output.scope != "local" else None
    if not rule or own.errors or not all(event.traits.guarded for event in rule.known_events):
        return []
    if any("succeeds" in condition.keys for condition in (*rule.match, *rule.unless)):
        return []
    spared = {"by": "disabled", "reason": f"disabled in {layers[-1]}"}
    limits = {"agents": rule.agents} if rule.agents else {}
    return [{**Lowering(output, root, own).rule(rule), "spared": spared, **limits}]


def agents_of(stack: Stack, problems: Problems) -> tuple[str, ...]:
    with problems.collecting():
        return tuple(read_agents(stack.agents, VOCABULARY)) if stack.agents else DEFAULT
    return DEFAULT


def _hosts(target: Target) -> dict[str, str]:
    """The settings of those agents that also run Claude Code's hooks, from the rules' folder."""
    hosts = [PROFILES[name] for name in target.agents if PROFILES[name].runs_claudes_hooks]
    paths = {agent.name: target.settings_path(agent.settings) for agent in hosts}
    return {name: Path(relpath(path, target.folder)).as_posix() for name, path in paths.items()}


def _warn_of_other_agents(local: Stack, project: Stack, problems: Problems) -> None:
    others = ", ".join(name for name in agents_of(project, Problems()) if name not in DEFAULT)
    for name, definition in local.definitions.items() if others else ():
        if "agents" not in definition.keys:
            message = (
                f"your own `{name}` holds only for claude: {others} can read no personal settings, "
                "and go by the committed rules. Give it `agents: [claude]` to accept that"
            )
            problems.warn(definition.at, message, "agent-gap")


def _protected(
    lowered: list[Json], rules: list[Rule], stack: Stack, lowering: Lowering, target: Target
) -> list[Json]:
    inherited = stack.inherited.get(RULE)
    if RULE not in stack.definitions and inherited and not inherited.disabled:
        # The committed rule cannot know the local file's own sources, so a copy watches those.
        rule = read_rule(inherited, VOCABULARY, Problems())
        copy = {**lowering.rule(rule), "match": []} if rule and rule.action_name != "native" else {}
        lowered = [*lowered, copy] if copy else lowered
    if not any(rule["name"] == RULE for rule in lowered):
        return lowered
    sources = stack.files - (set() if RULE in stack.definitions else stack.inherited_files)
    files = files_behind(rules, sources | lowering.named, target.root)
    files |= {path.resolve() for path in files}
    at = next(at for at, rule in enumerate(lowered) if rule["name"] == RULE)
    own = [lowered[at]] if lowered[at].get("match") != [] else []
    return [*lowered[:at], *own, *protecting(lowered[at], files, target), *lowered[at + 1 :]]


def rehearsals(scopes: list[Compiled], root: Path, personal: bool = True) -> list[Rehearsal]:
    """The scopes as they would hold together in this project, once applied."""
    project = Project(root.as_posix())
    found = [Rehearsal(one.lowered, one.target.folder, project) for one in scopes]
    for rehearsal in found:
        rehearsal.others = {other.folder: other for other in found if other is not rehearsal}
        rehearsal.replaced = [
            n for one in scopes for n in one.stack.replaces.get(rehearsal.scope, []) * personal
        ]
    return found
