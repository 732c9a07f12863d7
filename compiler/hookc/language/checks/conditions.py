"""Each condition asks about something that the event has."""

import json
import re

from hookc.language.condition_rows import CONDITIONS, having
from hookc.language.conditions import payload_fields
from hookc.language.diagnostics import Problems, nearest
from hookc.language.model import Condition, Rule
from hookc.language.nodes import Node
from hookc.language.patterns import SLASHED, is_regex
from hookc.language.vocabulary import Event, Vocabulary
from hookc_runtime.matching.trial import (
    TESTS_LINES,
)

_ALSO_AT_A_STOP = ("writes", "deletes", "creates")


def check(rule: Rule, problems: Problems) -> None:
    for condition in (*rule.match, *rule.unless):
        for key, node in condition.node.mapping().items():
            for event in rule.known_events:
                if not _is_for_another_event(condition, key, event, rule):
                    _check_key(condition, key, event, rule.vocabulary, problems)
            if key == "earlier":
                _check_earlier(node, rule.vocabulary, problems)
            for name, item in payload_fields(key, node).items():
                if name in rule.vocabulary.free_text:
                    _check_free_text(name, item, problems)
    _check_test_first(rule, problems)
    if "FileChanged" in rule.events and rule.action_name != "native" and not watched_files(rule):
        message = "FileChanged watches the files that a rule names: `match: {file_path: .envrc}`"
        problems.error(rule.definition.keys["event"].at, message, "nothing-watched")


def _is_for_another_event(condition: Condition, key: str, event: Event, rule: Rule) -> bool:
    """A rule for calls and stops may have a mapping for the calls alone, beside one for both."""
    for_calls = {"tool", *rule.vocabulary.implied_tools} - set(_ALSO_AT_A_STOP)
    is_for_both = not event.has_tool and any(one.has_tool for one in rule.known_events)
    has_another = any(for_calls.isdisjoint(one.keys) for one in rule.match)
    return is_for_both and has_another and key in for_calls


def _check_earlier(node: Node, vocabulary: Vocabulary, problems: Problems) -> None:
    given = node.value if isinstance(node.value, dict) else {}
    event = vocabulary.events["UserPromptSubmit" if "prompt" in given else "PostToolUse"]
    for key, item in given.items():
        if key == "since":
            _check_earlier(item, vocabulary, problems)
            continue
        _check_key(Condition({}, node), key, event, vocabulary, problems)
        if key in vocabulary.free_text:
            _check_free_text(key, item, problems)


def _check_test_first(rule: Rule, problems: Problems) -> None:
    """`unless` is tried on each file that matched, so it cannot speak of other files."""
    matched = [text for one in rule.match for text in one.keys.get("changed", ["**"])]
    for excuse in rule.unless:
        texts = excuse.keys.get("changed", [])
        if matched and texts and all(_are_apart(one, other) for one in matched for other in texts):
            message = (
                '`unless` is tried on each changed file alone, and none can match both. For "no '
                f'such file changed", put `unchanged: {json.dumps(texts)}` in `match`'
            )
            problems.warn(excuse.node.keys["changed"], message, "never-excuses")


def _are_apart(one: str, other: str) -> bool:
    """Whether two path patterns surely share no file: by their first folders, or their endings."""
    if "!" in (one[0], other[0]):
        return True
    starts = [re.split(r"[*?\[]", t.lstrip("/"))[0] if "/" in t else "" for t in (one, other)]
    ends = [
        re.split(r"[*?\]]", t)[-1] if re.search(r"\*[^/]*\.\w+$", t) else "" for t in (one, other)
    ]
    return any(
        not (a.startswith(b) or b.startswith(a)) for a, b in (starts, [end[::-1] for end in ends])
    )


def watched_files(rule: Rule) -> list[str]:
    """The file names in a FileChanged rule, or none if any pattern does not end in one."""
    lists = [c.keys.get("fields", {}).get("file_path", [{}]) for c in rule.match]
    names = [p.get("glob", "*").rpartition("/")[2] for patterns in lists for p in patterns]
    return [] if any("*" in name for name in names) else names


def _check_key(
    condition: Condition, key: str, event: Event, vocabulary: Vocabulary, problems: Problems
) -> None:
    at, field = condition.node.keys[key], key.partition(".")[0]
    if key in (*vocabulary.implied_tools, "tool"):
        if not (event.has_tool or (event.traits.loops and key in _ALSO_AT_A_STOP)):
            hint = ". Use `changed` for the files of a turn" if key == "writes" else ""
            problems.error(
                at, f"{event.name} has no tool call for `{key}` to test{hint}", "wrong-event"
            )
    elif key in having(TESTS_LINES):
        if event.has_tool and not event.traits.gates and "changed" not in condition.keys:
            message = (
                f"on {event.name} the file is written already. Use PreToolUse, or add `changed`"
            )
            problems.error(at, message, "wrong-event")
    elif key not in CONDITIONS and field not in event.fields and not key.startswith("x-"):
        if any(field in other.fields for other in vocabulary.events.values()):
            own = ", ".join(event.own_fields.split()) or "only the common ones"
            message = f"{event.name} has no field `{field}`. It has: {own}"
            is_input = event.has_tool and any(
                field in own.split() for own in vocabulary.input_fields.values()
            )
            hint = f". Did you mean `tool_input.{key}`?" if is_input else ""
            problems.error(at, message + hint, "unknown-field")
        else:
            hint = nearest(field, [*CONDITIONS, *event.fields])
            message = f"`{field}` is neither a condition nor a field of {event.name}{hint}"
            problems.error(at, message, "unknown-field")
    elif key == event.matcher and event.values:
        for pattern in condition.keys.get("fields", {}).get(key, []):
            value = pattern.get("glob", "*")
            if "*" not in value and value not in event.values.split():
                message = (
                    f"{event.name} has no {key} `{value}`{nearest(value, event.values.split())}"
                )
                problems.warn(condition.node.mapping()[key].at, message, "never-matches")


def _check_free_text(name: str, node: Node, problems: Problems) -> None:
    for item in node.items():
        text = item.value
        if isinstance(text, str) and text and "*" not in text and not SLASHED.fullmatch(text):
            message = f"this matches only a {name} that is exactly `{text}`. Did you mean "
            problems.warn(item.at, f"{message}{_found_anywhere(text)}?", "exact-text")


def _found_anywhere(text: str) -> str:
    """The pattern that finds this text, as it is to be typed in YAML."""
    looks_like_regex = re.search(r"\\[^A-Za-z0-9]|\\[bdswBDSW]|^\^|\$$|\.\+|\(\?|\w\|\w", text)
    pattern = f"/{text}/" if looks_like_regex and is_regex(text) else f"*{text}*"
    if text.isprintable() and ("\\" in text or '"' in text):
        return "'" + pattern.replace("'", "''") + "'"
    return json.dumps(pattern, ensure_ascii=False)
