"""Rules and their changes in words, as Markdown in which a rule's own text stays text."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from hookc.build.plan.changes import RuleChange
from hookc.language.condition_rows import CONDITIONS
from hookc.language.model import ACTIONS, GUARDS, INFORMS, Json

CHANGED_SCRIPTS = "changed scripts"  # a key that a comparison with a base adds to a rule
_SHOWN = 8
_ON_ERROR = ("ignore", "ask", "deny")  # the loosest first
_WORDING = ("reason", "suggest", "text", "title")
# One way for a mapping to hold: each of its keys, with one of that key's values.
_Way = frozenset[tuple[str, str]]


def code(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = text if len(text) <= 300 else text[:300] + "…"
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return (
        f"{fence} {text} {fence}"
        if "`" in text or text.strip() != text or not text
        else f"`{text}`"
    )


def _flat(value: Any) -> list[Any]:
    return (
        [inner for item in value for inner in _flat(item)] if isinstance(value, list) else [value]
    )


def _choices(value: object) -> str:
    return " or ".join(map(code, _flat(value)))


def _value(key: str, value: object) -> str:
    """A condition's value, as it stands in that condition's sentence."""
    if key in CONDITIONS and CONDITIONS[key].if_false:
        is_true = str(value).lower() in ("true", "yes", "on")
        return CONDITIONS[key].sentence if is_true else CONDITIONS[key].if_false
    if not isinstance(value, dict):
        return code(value)
    if key == "lines_changed":
        return code(str(value.get("over")))
    if key == "succeeds":
        return code(value.get("command"))
    if key == "env":
        return " and ".join(f"{code(name)} as {_choices(item)}" for name, item in value.items())
    if key in ("changed", "unchanged"):
        since = {"turn": "the turn began", "conversation": "the conversation began"}
        start = str(value.get("since", "turn"))
        return f"{_choices(value.get('paths', '**'))} since {since.get(start) or code(start)}"
    leads = {"program": "", "glob": "", "regex": "matched by ", "contains": "anything with "}
    if key == "command" and "program" not in value and not set(value) & set(leads):
        value = {"program": "*", **value}
    return " ".join(
        leads.get(name, f"with {code(name)} ") + _choices(item) for name, item in value.items()
    )


def _ways(given: object) -> list[_Way]:
    found: list[_Way] = []
    for mapping in _flat(given or []):
        values = {key: _flat(value) for key, value in mapping.items() if not key.startswith("x-")}
        buts = {
            (f"not {key}", code(v[1:])) for key in values for v in values[key] if str(v)[:1] == "!"
        }
        choices = [
            [(key, _value(key, v)) for v in values[key] if str(v)[:1] != "!"] for key in values
        ]
        found += (
            frozenset({*way, *buts}) for way in itertools.islice(itertools.product(*choices), 2000)
        )
    return found


def _when(ways: list[_Way]) -> str:
    def phrase(key: str, value: str) -> str:
        if key.startswith("not "):
            return f"not {value}"
        if key not in CONDITIONS:
            return f"{code(key)} is {value}"
        return value if CONDITIONS[key].if_false else CONDITIONS[key].sentence.format(value)

    ordered = [
        sorted(way, key=lambda pair: (pair[0].startswith("not "), pair))[:_SHOWN] for way in ways
    ]
    texts = [
        " and ".join(phrase(*pair) for pair in way) or "anything happens"
        for way in ordered[:_SHOWN]
    ]
    return "; or ".join(texts) + (f"; or {len(ways) - _SHOWN} more" if len(ways) > _SHOWN else "")


def _uncovered(ways: list[_Way], by: list[_Way]) -> list[_Way]:
    return [way for way in ways if not any(other <= way for other in by)]


def _action(rule: Json) -> str:
    return next((key for key in rule if key in ACTIONS), "")


def _strength(rule: Json) -> int:
    if str(rule.get("mode")).lower() == "audit":
        return 0
    return ACTIONS[_action(rule)].strength if _action(rule) else INFORMS


def _exception(one: Json) -> str:
    until = f" until {code(str(one['until']))}" if "until" in one else ", with no end"
    when = _when(_ways(one.get("match", {})) or [frozenset()])
    return f"when {when}, for {code(str(one.get('reason')))}{until}"


def described(rule: Json) -> str:
    action = _action(rule)
    if not action:
        return "is switched off"
    options, forms = rule[action], ACTIONS[action].does_with
    named = [form.format(code(options[key])) for key, form in forms.items() if key in options]
    text = named[0] if named else ACTIONS[action].does
    text += f" on {', '.join(map(code, _flat(rule['event'])))}"
    text += f" when {_when(_ways(rule['match']))}" if rule.get("match") else ""
    text += f", unless {_when(_ways(rule['unless']))}" if rule.get("unless") else ""
    if action in ("deny", "ask") and "reason" in options:
        text += f", saying {code(options['reason'])}"
    return (
        text
        + (" (audited only)" if _strength(rule) == 0 else "")
        + (" (locked)" if rule.get("locked") else "")
    )


def sentences(change: RuleChange) -> Iterator[tuple[bool, str]]:
    """Yields (is_loosened, text) for each change. One that cannot be judged counts as loosened."""
    old, new = change.before, change.after
    if old is None or new is None or not (_action(old) and _action(new)):
        if new:
            yield _strength(new) < 0 or not _action(new), f"is new, and {described(new)}"
        elif old:
            yield _strength(old) >= GUARDS, f"is removed or disabled. What it did: {described(old)}"
        return
    yield from _of_strength(old, new)
    yield from _of_reach(old, new)
    yield from _of_action(old, new)


def _of_strength(old: Json, new: Json) -> Iterator[tuple[bool, str]]:
    if _action(old) != _action(new) or _strength(old) != _strength(new):
        before, after = (
            "only audits" if _strength(r) == 0 else ACTIONS[_action(r)].does for r in (old, new)
        )
        was_guard, is_denial = (
            _strength(old) >= GUARDS,
            _action(new) == "deny" and _strength(new) > 0,
        )
        is_loosened = not is_denial if was_guard else _strength(new) < _strength(old)
        yield is_loosened, f"now {after}, and no longer {before}"


def _of_reach(old: Json, new: Json) -> Iterator[tuple[bool, str]]:
    """A guard is loosened when it reaches less, and an approval when it reaches more."""
    guards = _strength(new) >= 0
    for key, gained, lost in (
        ("match", "now also holds", "no longer holds"),
        ("unless", "is now excused", "is no longer excused"),
    ):
        empty: list[_Way] = [frozenset()] if key == "match" else []
        before, after = (_ways(rule.get(key)) or empty for rule in (old, new))
        for text, found in ((gained, _uncovered(after, before)), (lost, _uncovered(before, after))):
            if found:
                yield guards == ((text == lost) == (key == "match")), f"{text} when {_when(found)}"
    had, has = (rule.get("except", []) for rule in (old, new))
    yield from ((guards, f"has an exception {_exception(one)}") for one in has if one not in had)
    for one in (one for one in had if one not in has):
        yield not guards, f"loses its exception {_exception(one)}"
    for key in ("event", "agents", "except in", "deep", "locked"):
        a, b = (set(map(str, _flat(rule.get(key) or []))) for rule in (old, new))
        if a != b:
            is_less = {"except in": b - a, "agents": b and (not a or a - b)}.get(key, a - b)
            yield bool(is_less) == guards, _changed(key, old.get(key), new.get(key))


def _of_action(old: Json, new: Json) -> Iterator[tuple[bool, str]]:
    action, decides = _action(new), _strength(new) >= GUARDS
    for key in {**old[action], **new[action]} if action == _action(old) else ():
        was, now = old[action].get(key), new[action].get(key)
        if was != now:
            yield decides and key not in _WORDING, _changed(key, was, now)
    for name in new.get(CHANGED_SCRIPTS, []):
        yield decides, f"runs {code(name)}, which has changed"


def _changed(key: str, old: object, new: object) -> str:
    was, now = ("unset" if value is None else code(value) for value in (old, new))
    return f"has {code(key)} {now}, which was {was}"


def option_sentences(change: RuleChange) -> Iterator[tuple[bool, str]]:
    old, new = ({"agents": ["claude"], **(side or {})} for side in (change.before, change.after))
    had, has = (side.pop("policy", {}) for side in (old, new))
    for pack in (pack for pack in has if has[pack] != had.get(pack)):
        before = f", and no longer at {code(had[pack][:12])}" if pack in had else ""
        yield False, f"takes the pack {code(pack)} at {code(has[pack][:12])}{before}"
    yield from ((False, f"drops the pack {code(pack)}") for pack in had if pack not in has)
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        if key == "on_error":
            is_looser = _ON_ERROR.index(new[key]) < _ON_ERROR.index(old[key])
        else:
            is_looser = any(one not in _flat(new.get(key)) for one in _flat(old.get(key)) if one)
        yield is_looser, _changed(key, old.get(key), new.get(key))
