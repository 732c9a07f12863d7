"""Rules and their changes in words, as Markdown in which a rule's own text stays text."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from hookc.build.plan import RuleChange
from hookc.language.model import ACTIONS, Json

CHANGED_SCRIPTS = "changed scripts"  # a key that a comparison with a base adds to a rule
_SHOWN = 8
_DOES = {
    "deny": "denies", "ask": "asks", "allow": "approves without asking", "rewrite": "rewrites",
    "context": "tells the model", "warn": "tells the user", "run": "runs", "require": "requires",
    "script": "runs the script", "judge": "asks a model", "native": "adds the handler",
}  # fmt: skip
_HOLDS = {
    "command": "the command is", "tool": "the tool is", "writes": "it writes", "reads": "it reads",
    "wipes": "it wipes", "touches": "it touches", "changed": "there is a change to",
    "unchanged": "there is no change to", "adds": "it adds", "removes": "it removes",
    "fewer": "it leaves fewer", "branch": "the branch is", "content": "the new text is",
    "succeeds": "this succeeds:", "comments_out": "it comments out",
}  # fmt: skip
_STRENGTH = {
    "deny": 3,
    "require": 3,
    "ask": 2,
    "script": 2,
    "judge": 2,
    "review_plan": 2,
    "native": 2,
    "save": 2,
    "allow": -1,
}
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


def _value(value: object) -> str:
    if not isinstance(value, dict):
        return code(value)
    named = [
        (f"with {code(key)} " if key != "program" else "", " or ".join(map(code, _flat(item))))
        for key, item in value.items()
    ]
    return " ".join(start + rest for start, rest in named)


def _ways(given: object) -> list[_Way]:
    found: list[_Way] = []
    for mapping in _flat(given or []):
        values = {key: _flat(value) for key, value in mapping.items() if not key.startswith("x-")}
        buts = {
            (f"not {key}", code(v[1:])) for key in values for v in values[key] if str(v)[:1] == "!"
        }
        choices = [[(key, _value(v)) for v in values[key] if str(v)[:1] != "!"] for key in values]
        found += (
            frozenset({*way, *buts}) for way in itertools.islice(itertools.product(*choices), 2000)
        )
    return found


def _when(ways: list[_Way]) -> str:
    def phrase(key: str, value: str) -> str:
        return (
            f"not {value}"
            if key.startswith("not ")
            else f"{_HOLDS.get(key) or code(key) + ' is'} {value}"
        )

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
    return 0 if str(rule.get("mode")).lower() == "audit" else _STRENGTH.get(_action(rule), 1)


def _exception(one: Json) -> str:
    until = f" until {code(str(one['until']))}" if "until" in one else ", with no end"
    when = _when(_ways(one.get("match", {})) or [frozenset()])
    return f"when {when}, for {code(str(one.get('reason')))}{until}"


def described(rule: Json) -> str:
    action = _action(rule)
    if not action:
        return "is switched off"
    first = [code(value) for value in rule[action].values()][:1]
    text = " ".join(
        [
            _DOES.get(action, f"does {code(action)}"),
            *([] if action in ("deny", "ask", "allow") else first),
        ]
    )
    text += f" on {', '.join(map(code, _flat(rule['event'])))}"
    text += f" when {_when(_ways(rule['match']))}" if rule.get("match") else ""
    text += f", unless {_when(_ways(rule['unless']))}" if rule.get("unless") else ""
    text += f", saying {first[0]}" if first and action in ("deny", "ask") else ""
    return (
        text
        + (" (audited only)" if _strength(rule) == 0 else "")
        + (" (locked)" if rule.get("locked") else "")
    )


def sentences(change: RuleChange) -> Iterator[tuple[bool, str]]:
    """Each with whether it may let more through. Where that cannot be told, it may."""
    old, new = change.before, change.after
    if old is None or new is None or not (_action(old) and _action(new)):
        if new:
            yield _strength(new) < 0 or not _action(new), f"is new, and {described(new)}"
        elif old:
            yield _strength(old) > 1, f"is removed or disabled. What it did: {described(old)}"
        return
    yield from _of_strength(old, new)
    yield from _of_reach(old, new)
    yield from _of_action(old, new)


def _of_strength(old: Json, new: Json) -> Iterator[tuple[bool, str]]:
    if _action(old) != _action(new) or _strength(old) != _strength(new):
        before, after = (
            "only audits" if _strength(r) == 0 else _DOES.get(_action(r), code(_action(r)))
            for r in (old, new)
        )
        yield _strength(new) < _strength(old), f"now {after}, and no longer {before}"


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
    action, decides = _action(new), _strength(new) > 1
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
            is_looser = "ignore ask deny".find(new[key]) < "ignore ask deny".find(old[key])
        else:
            is_looser = any(one not in _flat(new.get(key)) for one in _flat(old.get(key)) if one)
        yield is_looser, _changed(key, old.get(key), new.get(key))
