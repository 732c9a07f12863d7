"""Reads a merged definition into a typed rule."""

from datetime import datetime, timezone
from typing import Any

from hookc.language import model, options
from hookc.language.conditions import read_conditions
from hookc.language.diagnostics import Invalid, Problems, nearest
from hookc.language.files import is_audit
from hookc.language.model import Condition, Definition, Example, Rule
from hookc.language.nodes import Node
from hookc.language.patterns import boolean, some
from hookc.language.vocabulary import Vocabulary


def read_rule(definition: Definition, vocabulary: Vocabulary, problems: Problems) -> Rule | None:
    """A rule with as much as could be read, so that the checks can find the other problems."""
    keys, name = definition.keys, definition.action_name
    events: list[str] = []
    conditions: dict[str, list[Condition]] = {"match": [], "unless": []}
    examples: list[Example] = []
    action: Any = None
    with problems.collecting():
        events = _events(definition, vocabulary, problems)
    for key in conditions:
        with problems.collecting():
            conditions[key] = read_conditions(key, keys.get(key), vocabulary, problems)
    with problems.collecting():
        examples = _examples(definition, problems)
    with problems.collecting():
        if "description" in keys:
            keys["description"].text()
    for node in keys["except"].items() if "except" in keys and not keys["except"].is_null else ():
        with problems.collecting():
            conditions["unless"] += _exception(node, vocabulary, problems)
    agents, deep, is_audited = None, False, False
    with problems.collecting():
        is_audited = "mode" in keys and is_audit(keys["mode"])
    with problems.collecting():
        deep = "deep" in keys and boolean(keys["deep"])
    with problems.collecting():
        agents = read_agents(keys["agents"], vocabulary) if "agents" in keys else None
    if not name:
        return None
    with problems.collecting():
        node = options.as_mapping(name, keys[name])
        if name == "native":
            action = options.read_native(node, vocabulary, vocabulary.is_foreign(agents))
        else:
            action = options.read_options(model.ACTIONS[name].options, node, f"`{name}`", problems)
    return Rule(
        definition,
        events,
        conditions["match"],
        conditions["unless"],
        action,
        examples,
        vocabulary,
        agents,
        deep,
        is_audited,
    )


def _exception(node: Node, vocabulary: Vocabulary, problems: Problems) -> list[Condition]:
    given = node.known_keys(("match", "reason", "until"), "an exception", problems)
    if "reason" not in given or not given["reason"].text().strip():
        raise Invalid(node.at, "an exception needs a `reason`", "missing-key")
    about = {"reason": given["reason"].text()}
    if "until" in given:
        try:
            until = datetime.strptime(given["until"].text(), "%Y-%m-%d").date()
        except ValueError:
            raise Invalid(
                given["until"].at, "expected a date, such as 2027-03-01", "bad-value"
            ) from None
        about["until"] = until.isoformat()
        if until < datetime.now(timezone.utc).date():
            message = f"this exception ended on {until}, and excuses nothing. Remove or renew it"
            problems.warn(given["until"].at, message, "expired")
    conditions = read_conditions("match", given.get("match"), vocabulary, problems)
    everything = [] if "match" in given else [Condition({}, Node(node.at, {}))]
    return [Condition({**one.keys, **about}, one.node) for one in conditions + everything]


def read_agents(node: Node, vocabulary: Vocabulary) -> list[str]:
    for item in some(node):
        if item.text().lower() not in vocabulary.agents:
            hint = nearest(item.text(), vocabulary.agents)
            raise Invalid(item.at, f"unknown agent `{item.text()}`{hint}", "unknown-agent")
    named = [item.text().lower() for item in some(node)]
    return [name for name in vocabulary.agents if name in named]


def _events(definition: Definition, vocabulary: Vocabulary, problems: Problems) -> list[str]:
    found = []
    for node in some(definition.keys["event"]) if "event" in definition.keys else []:
        text = node.text()
        event = vocabulary.event_named(text)
        hint = "" if event else nearest(text, vocabulary.events)
        if event:
            found.append(event.name)
        elif definition.action_name == "native":
            if "agents" not in definition.keys:  # another agent may have events of its own
                problems.warn(node.at, f"this hookc knows no event `{text}`{hint}", "unknown-event")
            found.append(text)
        else:
            hint = hint or ". An event newer than this hookc can be used with `native`"
            problems.error(node.at, f"unknown event `{text}`{hint}", "unknown-event")
    return list(dict.fromkeys(found))


def _examples(definition: Definition, problems: Problems) -> list[Example]:
    if "examples" not in definition.keys:
        return []
    given = definition.keys["examples"].known_keys(("hits", "misses"), "`examples`", problems)
    return [
        Example(key == "hits", item)
        for key, node in given.items()
        if not node.is_null
        for item in node.items()
    ]
