"""`examples.hits` must fire their rule, and `examples.misses` must not."""

import re
import shlex
from pathlib import Path

from attrs import evolve

from hookc.agents.claude_code.events import EVENTS
from hookc.agents.claude_code.samples import EVENT_FIELD, example_call
from hookc.build.lowering.rehearsal import Rehearsal, facts_of, look_back, new_history, rehearse
from hookc.language.diagnostics import Invalid, Problems, nearest
from hookc.language.model import Json, Rule
from hookc.language.nodes import Node
from hookc.language.patterns import boolean
from hookc.language.vocabulary import Event
from hookc_runtime.matching.conditions import DIFF_KEYS
from hookc_runtime.matching.facts import Facts
from hookc_runtime.records.history import History
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.programs.catalogue import is_known

_ASSUMED = (
    "others_stash",
    "earlier",
    "staged",
    "deletes",
    "secret",
    "branch",
    "changed",
    "env",
    "has_plan",
    "exists",
    "succeeds",
    "before",
    "after",
)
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
    if not fired and tested & DIFF_KEYS and not given & {"before", "after", "content"}:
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
    assumed: Json = {"branch": "", "changed": [], "env": {}, "has_plan": False, "before": ""}
    assumed["staged"] = []
    for key, item in given.items():
        if key == "earlier":
            continue
        if key == "deletes" and event.has_tool:
            names = shlex.join(name.text() for name in item.items())
            data["tool_input"] = {"command": f"rm -- {names}"}
        elif key in ("changed", "staged", "deletes") or (key == "writes" and not event.has_tool):
            base = node.at.source.base
            start = (
                project.folder(base, project.root)[len(project.root) :] if base[:1] != "~" else ""
            )
            listed = [f"{start}/{name.text()}".lstrip("/") for name in item.items()]
            assumed["changed"] += listed if key != "staged" else []
            assumed.update({key: listed} if key in ("staged", "deletes") else {})
        elif key == "env":
            assumed[key] = {name: value.text() for name, value in item.mapping().items()}
        elif key in _ASSUMED:
            assumed[key] = item.text() if key in ("branch", "before", "after") else boolean(item)
        elif key.partition(".")[0] in event.fields:
            _put(data, key.split("."), item.data(typed=False))
        elif key not in _SHORT or not event.has_tool:
            hint = nearest(key, [*_ASSUMED, *_SHORT * event.has_tool, *event.fields])
            raise Invalid(
                node.keys.get(key, node.at),
                f"{event.name} has no field `{key}`{hint}",
                "unknown-field",
            )
    if event.has_tool:
        short = {key: given[key].text() for key in _SHORT if key in given}
        usual = {"command": "git commit"} if "staged" in given and not short else {}
        data.update(example_call(rule, {**usual, **short}, data))
    return facts_of(event.name, data, project, assumed)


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
        for key in ("writes", "deletes", "reads", "touches"):
            if key in keys:
                first, _, rest = node.text().partition(" ")
                is_line = rest and (is_known(first) or re.search(r" [<>|&-]", " " + rest))
                return "command" if is_line else "reads" if key == "touches" else key
        if "adds" in keys:
            return "content"
        if "content" in keys or not fields:
            return "content" if "content" in keys else "tool" if "tool" in keys else "command"
    if {"changed", "unchanged", "writes", "deletes"} & set(keys) and "prompt" not in fields:
        return "deletes" if "deletes" in keys else "changed"
    if fields:
        return "prompt" if "prompt" in fields else str(fields[0])
    if "branch" in keys or "prompt" in event.fields:
        return "branch" if "branch" in keys else "prompt"
    raise Invalid(node.at, "write this example as a mapping of payload fields", "example")
