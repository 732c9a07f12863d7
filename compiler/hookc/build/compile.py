"""Load, merge, check and lower one scope."""

from pathlib import Path

from attrs import define, field, frozen

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.build.examples import check_examples
from hookc.build.lower import Lowering, compiled_rules
from hookc.build.protection import RULE, files_behind, protecting
from hookc.build.rehearsal import Rehearsal
from hookc.build.targets import Target, user_target
from hookc.build.trackers import trackers_for
from hookc.language.checks import check_rule, check_together
from hookc.language.diagnostics import Problems, Source
from hookc.language.layers import Stack, load_local_stack, load_stack
from hookc.language.model import Json, Rule
from hookc.language.rules import read_rule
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
            return load_stack(source, problems, Path.home() if target.scope == "user" else None)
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
    stack = (stacks or Stacks()).of(target, problems)
    output = into or target
    lowering = Lowering(output, target.root, problems)
    root = Path.cwd() if target.scope == "user" else target.root
    rules, lowered = [], []
    for definition in stack.definitions.values():
        errors = problems.errors
        rule = None if definition.disabled else read_rule(definition, VOCABULARY, problems)
        if rule is None:
            continue
        rules.append(rule)
        check_rule(rule, problems)
        if (
            problems.errors == errors
            and rule.action
            and rule.events
            and rule.action_name != "native"
        ):
            lowered.append(lowering.rule(rule))
            alone = compiled_rules(output.scope, stack.options, lowered[-1:])
            check_examples(rule, alone, root, problems)
    check_together(rules, problems)
    if not problems.errors:
        lowered = _protected(lowered, rules, stack, lowering, target)
    everything = compiled_rules(output.scope, stack.options, trackers_for(lowered) + lowered)
    return Compiled(output, stack, rules, everything, lowering.bundled)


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
    found = [protecting(r, files, target, target.root) if r["name"] == RULE else r for r in lowered]
    return [rule for rule in found if rule["name"] != RULE or rule["match"]]


def rehearsals(scopes: list[Compiled], root: Path) -> list[Rehearsal]:
    """The scopes as they would hold together in this project, once applied."""
    project = Project(root.as_posix())
    found = [Rehearsal(one.lowered, one.target.folder, project) for one in scopes]
    for rehearsal in found:
        rehearsal.others = {other.folder: other for other in found if other is not rehearsal}
        rehearsal.replaced = [
            n for one in scopes for n in one.stack.replaces.get(rehearsal.scope, [])
        ]
    return found
