"""Rules merge by name: a later layer changes the keys that it gives."""

from collections.abc import Iterator

from attrs import evolve

from hookc.language.diagnostics import Problems, nearest
from hookc.language.files import Layer
from hookc.language.model import ACTIONS, DEEP_ACTIONS, RULE_KEYS, Definition
from hookc.language.nodes import Node
from hookc.language.options import as_mapping
from hookc.language.patterns import boolean

_CONTEXT_SOURCES = ("text", "file", "command")
_WHAT_EXAMPLES_TEST = ("match", "unless", "except", "event", "allow")


def definitions_in(layer: Layer, problems: Problems) -> Iterator[tuple[Definition, bool]]:
    """Each entry of the layer's `rules`, and whether all its keys were understood."""
    rules, source = layer.keys.get("rules"), layer.source
    entries: dict[str, Node] = {}
    with problems.collecting():
        entries = rules.mapping() if rules else {}
    for name, node in entries.items():
        assert rules
        at, errors = rules.keys[name], problems.errors
        if name.startswith("x-") and "event" not in (
            node.value if isinstance(node.value, dict) else {}
        ):
            continue
        if not name.strip() or not name.isprintable() or len(name) > 200:
            problems.error(at, "a rule's name must be one short line of text", "bad-name")
            continue
        definition = None
        with problems.collecting():
            keys = node.known_keys(RULE_KEYS, f"rule `{name}`", problems)
            actions = [key for key in keys if key in ACTIONS]
            for extra in actions[1:]:
                message = f"a rule has one action, and this one has `{actions[0]}` already"
                problems.error(node.keys[extra], message, "two-actions")
                del keys[extra]
            disabled = "disabled" in keys and boolean(keys["disabled"])
            locked = "locked" in keys and boolean(keys["locked"])
            # A pack may also change the rules of the packs that it uses.
            is_own = source.pack and ("/" not in name or "event" in keys)
            name = f"{source.pack.name}/{name}" if source.pack and is_own else name
            definition = Definition(
                name, at, keys, node.keys, source.shown, disabled=disabled, locked=locked
            )
        if definition:
            yield definition, problems.errors == errors


def changed(old: Definition, new: Definition) -> Definition:
    keys, action = dict(old.keys), new.action_name
    if any(key in new.keys for key in _WHAT_EXAMPLES_TEST):
        keys.pop("examples", None)
    if action and action != old.action_name:
        keys.pop(old.action_name, None)
        if action not in DEEP_ACTIONS:
            keys.pop("deep", None)
    keys.update(new.keys)
    if "except" in old.keys and "except" in new.keys:
        both = [node for node in (old.keys["except"], new.keys["except"]) if not node.is_null]
        keys["except"] = Node(new.keys["except"].at, both)
    if action and action == old.action_name:
        keys[action] = _merged_options(action, old.keys[action], new.keys[action])
    return evolve(
        old,
        keys=keys,
        key_positions={**old.key_positions, **new.key_positions},
        changes=(*old.changes, (new.origin, tuple(new.keys))),
        disabled=new.disabled if "disabled" in new.keys else old.disabled,
        locked=new.locked,
    )


def is_locked(old: Definition, new: Definition, problems: Problems) -> bool:
    if old.locked:
        message = f"`{old.name}` is locked by {old.key_positions['locked']}, so no later "
        message += "layer may change, disable, audit or except it"
        problems.error(new.at, message, "locked")
    return old.locked


def audited(definition: Definition, is_new: bool, mode: Node, problems: Problems) -> Definition:
    """As an entry of `use` with `mode: audit` leaves a rule that comes in through it."""
    if definition.locked and (is_new or definition.keys.get("mode") is mode):
        problems.error(mode.at, f"`{definition.name}` is locked, and cannot be audited", "locked")
    if not is_new:
        return definition
    positions = {**definition.key_positions, "mode": mode.at}
    return evolve(definition, keys={**definition.keys, "mode": mode}, key_positions=positions)


def _merged_options(action: str, old: Node, new: Node) -> Node:
    old, new = as_mapping(action, old), as_mapping(action, new)
    kept = dict(old.mapping())
    if action == "context" and any(key in new.mapping() for key in _CONTEXT_SOURCES):
        kept = {key: node for key, node in kept.items() if key not in _CONTEXT_SOURCES}
    return Node(new.at, {**kept, **new.mapping()}, keys={**old.keys, **new.keys})


def stands_alone(
    new: Definition, understood: bool, known: list[str], problems: Problems, lenient: bool = False
) -> bool:
    """Whether an entry that changes no earlier rule is a whole rule. If not, says why."""
    if "event" in new.keys:
        if not new.action_name and understood:
            message = f"rule `{new.name}` needs an action: {', '.join(ACTIONS)}"
            problems.error(new.at, message, "no-action")
        return True
    if understood:
        hint = nearest(new.name, known)
        hint = hint if "Did you mean" in hint else ". A new rule needs `event` and an action"
        report = problems.warn if lenient else problems.error
        report(new.at, f"there is no rule `{new.name}` to change{hint}", "unknown-rule")
    return False
