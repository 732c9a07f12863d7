"""`examples.hits` must fire their rule, and `examples.misses` must not."""

import re
import shlex
from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.events import EVENTS
from hookc.agents.claude_code.samples import EVENT_FIELD, example_call
from hookc.build.lowering.rehearsal import Rehearsal, facts_of, look_back, new_history, rehearse
from hookc.build.lowering.supposed import Supposition
from hookc.language.condition_rows import CONDITIONS, having
from hookc.language.diagnostics import Invalid, Problems, nearest
from hookc.language.model import Json, Rule
from hookc.language.nodes import Node
from hookc.language.patterns import boolean
from hookc.language.vocabulary import Event
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.trial import (
    TESTS_LINES,
)
from hookc_runtime.records.history import History
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.programs.catalogue import is_known

_ANSWERED = [key for key, row in CONDITIONS.items() if row.is_assumed]
_OF_FILES = ("changed", "staged", "deletes", "creates")
_SUPPOSED = (*_ANSWERED, *_OF_FILES, "earlier", "branch", "env", "before", "after")
_SHORT = ("command", "writes", "reads", "content", "tool")
# A pack's examples must come out the same in every project, so they get one that is nowhere.
_NOWHERE = ("/home/hookc-example/project", "/home/hookc-example")


def check_examples(rule: Rule, compiled: Json, root: Path, problems: Problems) -> None:
    """`compiled` holds this rule alone."""
    rehearsals: dict[bool, Rehearsal] = {}
    for example in rule.examples:
        node, is_pack = example.node, bool(example.node.at.source.pack)
        if is_pack not in rehearsals:
            project = Project(*_NOWHERE) if is_pack else Project(root.as_posix())
            rehearsals[is_pack] = Rehearsal(compiled, root, project)
        with problems.collecting():
            rules = rehearsals[is_pack]
            call = _call(rule, node, rules.project)
            call.given_history = _history(rule, node, rules)
            answer = rehearse(call, [rules])
            fired = rule.name in answer.fired
            shown = f"`{node.value}`" if isinstance(node.value, str) else "this example"
            if answer.errors and not fired:
                raise Invalid(node.at, f"{shown} cannot be tried: {answer.errors[0]}", "example")
            if fired != example.must_fire:
                verdict = (
                    "must not fire `%s`, but does" if fired else "must fire `%s`, but does not"
                )
                raise Invalid(
                    node.at, f"{shown} {verdict % rule.name}{_hint(rule, node, fired)}", "example"
                )


def _hint(rule: Rule, node: Node, fired: bool) -> str:
    given = set(node.value if isinstance(node.value, dict) else {})
    tested = {key for one in (*rule.match, *rule.unless * fired) for key in one.keys} - given
    for key in ("succeeds",) if fired else ("branch", "env", "has_plan"):
        if key in tested:
            return f". The rule tests `{key}`: write the example as a mapping that gives it"
    if not fired and tested & having(TESTS_LINES) and not given & {"before", "after", "content"}:
        return ". Give the file's text as `before`, and as `content` or `after`"
    return ""


def _history(rule: Rule, node: Node, rules: Rehearsal) -> History:
    """Of an example's `earlier`, where a plain string is a shell line."""
    history, given = new_history(), node.value if isinstance(node.value, dict) else {}
    for item in given["earlier"].items() if "earlier" in given else ():
        past = item if isinstance(item.value, dict) else Node(item.at, {"command": item})
        event = "UserPromptSubmit" if "prompt" in past.mapping() else "PostToolUse"
        plain = evolve(rule, events=[event], match=[])
        look_back(_call(plain, past, rules.project), [rules], history)
    return history


def _event_for(rule: Rule, node: Node) -> Event:
    """The rule's first, or the first that suits what the example gives."""
    given = set(node.value if isinstance(node.value, dict) else ())
    wants_a_call = not given.isdisjoint(_SHORT)
    suitable = [
        event
        for event in rule.known_events
        if event.has_tool == wants_a_call and (wants_a_call or "changed" in given)
    ]
    return (suitable or rule.known_events)[0]


def _call(rule: Rule, node: Node, project: Project) -> Facts:
    event = _event_for(rule, node)
    given = node.value if isinstance(node.value, dict) else {_subject_key(rule, event, node): node}
    if EVENT_FIELD in given and given[EVENT_FIELD].text() in rule.events:
        event = EVENTS[given[EVENT_FIELD].text()]
    folder = project.folder(rule.definition.folder, project.root)
    data: Json = {"cwd": folder}
    for key, item in given.items():
        if key in ("deletes", "creates") and event.has_tool:
            names = shlex.join(name.text() for name in item.items())
            data["tool_input"] = {"command": f"{'rm' if key == 'deletes' else 'touch'} -- {names}"}
        elif key in _SUPPOSED or (key == "writes" and not event.has_tool):
            continue
        elif key.partition(".")[0] in event.fields:
            _put(data, key.split("."), item.data(typed=False))
        elif key not in _SHORT or not event.has_tool:
            hint = nearest(key, [*_SUPPOSED, *_SHORT * event.has_tool, *event.fields])
            raise Invalid(
                node.keys.get(key, node.at),
                f"{event.name} has no field `{key}`{hint}",
                "unknown-field",
            )
    if event.has_tool:
        short = {key: given[key].text() for key in _SHORT if key in given}
        usual = {"command": "git commit"} if "staged" in given and not short else {}
        data.update(example_call(rule, {**usual, **short}, data))
    return facts_of(event.name, data, project, _supposition(given, event, project))


def _supposition(given: dict[str, Node], event: Event, project: Project) -> Supposition:
    def names(key: str) -> list[str]:
        if key not in given or (event.has_tool and key not in ("changed", "staged")):
            return []
        base = given[key].at.source.base
        start = project.folder(base, project.root)[len(project.root) :] if base[:1] != "~" else ""
        return [f"{start}/{name.text()}".lstrip("/") for name in given[key].items()]

    answers: dict[str, object] = {"has_plan": False, "loses_nothing": False}
    for key in given.keys() & _ANSWERED:
        is_text = key == "changed_by"
        answers[key] = given[key].text() if is_text else boolean(given[key])
    before = given["before"].text() if "before" in given else ""
    after = given["after"].text() if "after" in given else before if event.has_tool else ""
    variables = given["env"].mapping() if "env" in given else {}
    return Supposition(
        answers=answers,
        branch=given["branch"].text() if "branch" in given else "",
        env={name: value.text() for name, value in variables.items()},
        changed=[
            name for key in ("changed", "writes", "deletes", "creates") for name in names(key)
        ],
        deleted=names("deletes"),
        created=names("creates"),
        staged=names("staged"),
        texts=lambda _: (before, after),
    )


def _put(data: Json, names: list[str], value: object) -> None:
    for name in names[:-1]:
        if not isinstance(data.get(name), dict):
            data[name] = {}
        data = data[name]
    data[names[-1]] = value


def _subject_key(rule: Rule, event: Event, node: Node) -> str:
    """What a plain string stands for: the rule's command, path or prompt."""
    keys = [key for condition in (*rule.match, *rule.unless) for key in condition.keys]
    fields = [name for condition in rule.match for name in condition.keys.get("fields", {})]
    if event.has_tool:
        if {"command", "opaque", "wipes", "staged"} & set(keys) or "tool_input.command" in fields:
            return "command"
        for key in ("writes", "deletes", "creates", "reads", "touches"):
            if key in keys:
                first, _, rest = node.text().partition(" ")
                is_line = rest and (is_known(first) or re.search(r" [<>|&-]", " " + rest))
                return "command" if is_line else "reads" if key == "touches" else key
        if "adds" in keys:
            return "content"
        if "content" in keys or not fields:
            return "content" if "content" in keys else "tool" if "tool" in keys else "command"
    if {"changed", "unchanged", "writes", "deletes", "creates"} & set(
        keys
    ) and "prompt" not in fields:
        return next((key for key in ("deletes", "creates") if key in keys), "changed")
    if fields:
        return "prompt" if "prompt" in fields else str(fields[0])
    if "branch" in keys or "prompt" in event.fields:
        return "branch" if "branch" in keys else "prompt"
    raise Invalid(node.at, "write this example as a mapping of payload fields", "example")
