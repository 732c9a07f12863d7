"""Writes rules.json. The runtime's matching/rules_file.py reads it, and says what is in it."""

import hashlib
import io
import json
from functools import cache
from pathlib import Path

from hookc.build.lowering.compile import Compiled, built_in_rules
from hookc.build.lowering.masking import secret_settings
from hookc.build.lowering.trackers import journal_settings, place_of_tracker
from hookc.build.mergeable import in_slots
from hookc.build.seal import NOTICE, sealed, sealed_entry
from hookc.language.model import Definition, Json, Rule
from hookc.language.options import as_mapping
from hookc_runtime.matching.rules_file import FORMAT, expanded, packs_in

NAME = "rules.json"
_LIMITS = ("not_on", "spared")  # which depend on the project, and not on the pack
_OF_THE_RULES = ("format", "rules", "journal", "secrets")
_HALF_WAY = 50  # a rule so many lines after the last gets the place half way to the next
_flat = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def as_written(rule: Rule) -> Json:
    keys = rule.definition.keys
    written: Json = {"event": rule.events[0] if len(rule.events) == 1 else rule.events}
    shown = ("agents", "mode", "locked", "deep", "match", "unless")
    written.update({key: keys[key].data() for key in shown if key in keys})
    written[rule.action_name] = as_mapping(rule.action_name, rule.action_node).data()
    if "except" in keys and not keys["except"].is_null:
        written["except"] = [node.data() for node in keys["except"].items()]
    if rule.definition.except_in:
        written["except in"] = list(rule.definition.except_in)
    return written


def _running(rule: Json) -> Json:
    needs = {"journal": journal_settings([rule]), "secrets": secret_settings([rule])}
    is_added = "serves" in rule or "built_in" in rule
    return {"runs": rule, **{key: one for key, one in needs.items() if one and not is_added}}


@cache
def built_in_entries() -> Json:
    return {
        rule.name: {"written": as_written(rule), **_running(lowered)}
        for rule, lowered in built_in_rules()
    }


def is_built_in(rule: Json) -> bool:
    """Whether the archive has it just so."""
    own = {key: value for key, value in rule.items() if key not in _LIMITS}
    return "/" in rule["name"] and built_in_entries().get(rule["name"], {}).get("runs") == own


def named_apart(rules: list[Json]) -> dict[str, Json]:
    """Rules that the compiler adds may share a name, so theirs get a digest."""
    found: dict[str, Json] = {}
    for rule in rules:
        is_added = "serves" in rule or "built_in" in rule or rule["name"] in found
        mark = " " + hashlib.sha256(json.dumps(rule).encode()).hexdigest()[:6] if is_added else ""
        found[rule["name"] + mark] = rule
    return found


def rules_file(compiled: Compiled, written: dict[str, Json]) -> bytes:
    places = _places([rule.definition for rule in compiled.rules], compiled.target.folder / NAME)
    entries: dict[str, Json] = {name: {"written": one} for name, one in written.items()}
    for name, rule in named_apart(compiled.lowered["rules"]).items():
        is_as_written = written.get(name) == built_in_entries().get(name, {}).get("written")
        if is_built_in(rule) and is_as_written and name == rule["name"]:
            limits = {key: rule[key] for key in _LIMITS if key in rule}
            entries[name] = {"built_in": True, **({"limits": limits} if limits else {})}
        else:
            entries[name] = {**entries.get(name, {}), **_running(rule)}
        places[name] = places.get(rule["name"], place_of_tracker(rule))
    lines = {
        name: f"{_flat(name)}: {_flat(sealed_entry({**entry, 'place': places.get(name, 0)}))},"
        for name, entry in entries.items()
    }
    head = {"//": NOTICE, "format": FORMAT}
    head |= {key: value for key, value in compiled.lowered.items() if key not in _OF_THE_RULES}
    start = "".join(f"{_flat(key)}: {_flat(value)},\n" for key, value in head.items())
    text = f'{{\n{start}"rules": {{\n{in_slots(lines)}"": null}}}}\n'
    if compiled.target.scope in ("local", "user"):
        text = _whole(json.loads(text))
    return sealed(NAME, text)


def _whole(stored: Json) -> str:
    """Personal rules are never merged. They are read beside each project's, of whatever release."""
    return (
        json.dumps({**expanded(stored, built_in_entries), "format": 1, "events": {}}, indent=1)
        + "\n"
    )


def applied(text: str, archive: Path | bytes) -> Json:
    """Of a rules.json. If its archive is damaged, this release's packs stand in for that one's."""

    def packs() -> Json:
        try:
            return packs_in(io.BytesIO(archive) if isinstance(archive, bytes) else str(archive))
        except ValueError:
            return built_in_entries()

    return expanded(json.loads(text), packs)


def _places(definitions: list[Definition], path: Path) -> dict[str, float]:
    """Numbers that rise with the rules' order. A rule keeps its own while others come and go.

    A new rule's depends on its line, so that two branches' new rules merge in the right order.
    """
    known = _stored_places(path)
    places: dict[str, float] = {}
    last, line = 0.0, 0
    for at, one in enumerate(definitions):
        distance = 1 if one.at.source.pack else max(one.at.line - line, 1)
        line = 0 if one.at.source.pack else one.at.line
        place = known.get(one.name, -1) if known else at + 1
        if place < last:
            later = (known.get(other.name, 0) for other in definitions[at + 1 :])
            following = next((number for number in later if number > last), None)
            step = (following - last) / (distance + _HALF_WAY) if following else 1
            place = round(last + distance * step, 9)
            if place in (last, following):  # there is no room left
                return {one.name: at + 1 for at, one in enumerate(definitions)}
        places[one.name] = last = place
    return places


def _stored_places(path: Path) -> dict[str, float]:
    try:
        entries = json.loads(path.read_bytes())["rules"]
        return {name: entry["place"] + 0 for name, entry in entries.items() if entry}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
