"""The event can carry the action, and the action's options fit together."""

import re

from hookc.language import model
from hookc.language.diagnostics import Problems, nearest
from hookc.language.model import Rule
from hookc.language.patterns import SLASHED, checked_regex


def check(rule: Rule, problems: Problems) -> None:
    name, action = rule.action_name, rule.action
    for event in rule.known_events:
        if name not in event.actions:
            message = f"{event.name} cannot carry `{name}`. It takes: {', '.join(event.actions)}"
            problems.error(rule.action_at, message, "wrong-event")
    if rule.deep and name not in model.DEEP_ACTIONS:
        message = f"`deep` is for {', '.join(model.DEEP_ACTIONS)}: what a file holds may never run"
        problems.error(rule.definition.key_positions["deep"], message, "bad-value")
    if name == "native":
        _check_native(rule, problems)
    elif isinstance(action, model.Context):
        if sum(source is not None for source in (action.text, action.file, action.command)) != 1:
            problems.error(
                rule.action_at, "`context` takes one of text, file and command", "bad-value"
            )
    elif isinstance(action, model.Judge) and action.provider == "openai" and not action.model:
        problems.error(rule.action_at, "with provider openai, `judge` needs `model`", "missing-key")
    elif (
        isinstance(action, model.Notify) and "webhook" in (action.via or ()) and not action.url_env
    ):
        problems.error(rule.action_at, "a webhook needs `url_env`", "missing-key")
    elif isinstance(action, model.Rewrite):
        try:
            re.compile(expression_of(rule)).sub(action.with_, "")
        except (re.error, IndexError) as error:
            problems.error(rule.option_at("with"), f"bad replacement: {error}", "bad-pattern")


def expression_of(rule: Rule) -> str:
    """A rewrite's expression. `/a/` is slashed, unless the replacement is a path as well."""
    slashed = SLASHED.fullmatch(rule.action.replace)
    if slashed and not rule.action.with_.startswith("/"):
        return checked_regex(slashed[1], rule.option_at("replace"), slashed[2])
    return checked_regex(rule.action.replace, rule.option_at("replace"))


def _check_native(rule: Rule, problems: Problems) -> None:
    for key in ("match", "unless", "except", "examples"):
        if key in rule.definition.keys:
            message = f"a native rule takes no `{key}`. Its `matcher` goes inside `native`"
            problems.error(rule.definition.key_positions[key], message, "native-match")
    if rule.definition.folder.startswith("~/"):
        problems.error(rule.action_at, "a native rule cannot be held to one folder", "native-match")
    if rule.vocabulary.is_foreign(rule.agents):
        return
    types, fields = rule.vocabulary.handler_needs, rule.vocabulary.handler_fields
    handler = rule.action.handler if rule.action else {"type": "command"}
    if str(handler["type"]) not in types:
        message = f"unknown handler type{nearest(str(handler['type']), types)}"
        problems.warn(rule.option_at("type"), message, "unknown-handler")
    for key in handler:
        if key not in fields:
            message = f"this hookc knows no handler field `{key}`{nearest(key, fields)}"
            problems.warn(rule.action_node.keys[key], message, "unknown-handler")
    timeout = handler.get("timeout", 1)
    if isinstance(timeout, bool) or not isinstance(timeout, int | float):
        problems.error(
            rule.option_at("timeout"), "a handler's timeout is a number of seconds", "bad-value"
        )
