"""The JSON Schema of hooks.yaml, made from the model and the table of events."""

import re
from typing import Any, get_args

import attrs

from hookc.language import model
from hookc.language.condition_rows import CONDITIONS
from hookc.language.files import VERSION, pack_names
from hookc.language.model import Json
from hookc.language.options import fields_of
from hookc.language.patterns import SERVICE_EFFECTS, TEXT_FORMS, boolean, path_patterns
from hookc.language.program_words import PUBLIC_ROLES
from hookc.language.programs import PUBLIC_VERBS
from hookc.language.vocabulary import Vocabulary
from hookc_runtime.base.times import DURATION

_TEXT: Json = {"type": ["string", "number", "boolean"]}
_BOOLEAN: Json = {"type": "boolean"}


def _ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def _some(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "array", "items": {"anyOf": [schema, {"type": "array"}]}}]}


def _object(properties: Json, **more: Any) -> Json:
    closed = {"patternProperties": {"^x-": {}}, "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed, **more}


def _any_case(names: list[str]) -> Json:
    """The enum gives completion; the pattern accepts the other spellings."""
    spelled = (re.sub(r"[A-Za-z]", lambda c: f"[{c[0].upper()}{c[0].lower()}]", n) for n in names)
    return {"anyOf": [{"enum": names}, {"type": "string", "pattern": f"^({'|'.join(spelled)})$"}]}


_KINDS: dict[object, Json] = {
    bool: _BOOLEAN,
    model.Seconds: {"anyOf": [{"type": "number"}, {"type": "string", "pattern": f"^{DURATION}$"}]},
    model.Retries: {"type": "integer", "minimum": 0},
    model.Count: {"type": "integer", "minimum": 1},
    model.Provider: {"enum": list(model.CHOICES[model.Provider])},
    model.OnError: {"enum": list(model.CHOICES[model.OnError])},
    model.Channels: _some({"enum": list(model.CHOICES[model.Channels])}),
    model.Sounds: {"anyOf": [_TEXT, {"type": "object", "additionalProperties": _TEXT}]},
    model.FileNames: _some(_TEXT),
    model.Globs: _some(_TEXT),
    model.Regexes: _some(_TEXT),
    model.PathPatterns: _ref("paths"),
    model.CommandPatterns: _ref("commands"),
    model.ShellCommands: _some(_TEXT),
}


def _options(kind: type) -> Json:
    properties = {}
    for key, field in fields_of(kind).items():
        own = next(iter(get_args(field.type)), field.type)
        default = {} if field.default in (None, attrs.NOTHING) else {"default": field.default}
        properties[key] = {
            **_KINDS.get(own, _TEXT),
            "description": field.metadata["doc"],
            **default,
        }
    return _object(properties)


def _action(kind: type, vocabulary: Vocabulary) -> Json:
    if kind is model.Native:
        fields = {
            **{name: {} for name in vocabulary.handler_fields},
            "type": {"examples": list(vocabulary.handler_needs)},
        }
        full: Json = {"type": "object", "properties": {"matcher": _TEXT, **fields}}
    else:
        full = _options(kind)
    short = _some(_TEXT) if kind is model.Run else _TEXT
    return {"description": kind.__doc__, "anyOf": [full, short, {"type": "null"}]}


def _condition(vocabulary: Vocabulary) -> Json:
    span = {"anyOf": [_ref("paths"), _object({"paths": _ref("paths"), "since": _TEXT})]}
    shapes = {
        "tool": _some({"anyOf": [{"enum": list(vocabulary.tools)}, _ref("text")]}),
        "command": _ref("commands"),
        "exists": _some(_TEXT),
        "env": {"type": "object", "additionalProperties": _ref("texts")},
        **dict.fromkeys(("changed", "unchanged"), span),
        "lines_changed": _object({"over": {"type": "integer", "minimum": 0}}, required=["over"]),
        "earlier": {"type": "object"},
        "changed_by": {"enum": ["this", "other"]},
        "succeeds": {"anyOf": [_TEXT, _options(model.Succeeds)]},
    }
    fields = sorted({name for event in vocabulary.events.values() for name in event.fields})
    properties: Json = {name: {"description": "This payload field matches."} for name in fields}
    by_reader: dict[object, Json] = {path_patterns: _ref("paths"), boolean: _BOOLEAN}
    for key, row in CONDITIONS.items():
        shape = shapes.get(key) or by_reader.get(row.read, _ref("texts"))
        properties[key] = {"description": row.doc, "allOf": [shape]}
    return _object(properties, patternProperties={"^x-": {}, r"\.": _ref("texts")})


def _program() -> Json:
    meanings = {"enum": ["flag", *PUBLIC_ROLES]}
    return _object(
        {
            "wraps": {**_BOOLEAN, "description": "It runs the command that follows."},
            "like": {**_TEXT, "description": "It is another name for this known program."},
            "options": {"type": "object", "additionalProperties": meanings},
            "operands": {"enum": list(PUBLIC_ROLES)},
            "verbs": _object(dict.fromkeys(PUBLIC_VERBS, _some(_TEXT))),
        }
    )


def json_schema(vocabulary: Vocabulary) -> Json:
    forms = _object(dict.fromkeys(TEXT_FORMS, _TEXT))
    program = _object({
        "program": _some(_TEXT),
        "flags": _some(_TEXT),
        "values": {"type": "object", "additionalProperties": _ref("texts")},
        "operand": _ref("texts"),
        "input": _ref("texts"),
        "from": _ref("commands"),
        "code_from": _ref("commands"),
        "service": {"enum": list(SERVICE_EFFECTS)},
        "forks_itself": {"const": True},
    })  # fmt: skip
    entries = _some({"type": ["string", "number", "boolean", "object"]})
    mode = {"enum": list(model.MODES)}
    used = _object(
        {
            **dict.fromkeys(("git", "ref", "path", "as", "file"), _TEXT),
            "pack": _any_case(pack_names()),
            "mode": mode,
        }
    )
    agents = _some(_any_case(list(vocabulary.agents)))
    rule = _object(
        {
            "event": _some({"anyOf": [_ref("event"), {"type": "string"}]}),
            "agents": agents,
            "match": _some(_ref("condition")),
            "unless": _some(_ref("condition")),
            "description": _TEXT,
            "examples": _object({"hits": entries, "misses": entries}),
            "mode": mode,
            "locked": {**_BOOLEAN, "description": "No later layer may change it."},
            "except": _some(
                _object(
                    {
                        "match": _some(_ref("condition")),
                        "reason": _TEXT,
                        "until": {"type": "string"},
                    },
                    required=["reason"],
                )
            ),
            "deep": {**_BOOLEAN, "description": "Also try it on what a line starts."},
            "disabled": _BOOLEAN,
            **{name: _action(row.options, vocabulary) for name, row in model.ACTIONS.items()},
        },
        # An event newer than this hookc is usable through `native`.
        anyOf=[{"properties": {"event": _some(_ref("event"))}}, {"required": ["native"]}],
    )
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "hooks.yaml",
        **_object({
            "requires": _TEXT,
            "version": {"const": VERSION},
            "agents": agents,
            "use": _some({"anyOf": [{"enum": pack_names()}, {"type": "string"}, used]}),
            "folders": _some({"type": "string"}),
            "options": _options(model.Options),
            "programs": {"type": ["object", "null"], "additionalProperties": _program()},
            "rules": {"type": ["object", "null"], "additionalProperties": _ref("rule")},
        }),
        "definitions": {
            "event": _any_case(list(vocabulary.events)),
            "text": {"anyOf": [_TEXT, forms]},
            "texts": _some(_ref("text")),
            "paths": _some(_TEXT),
            "commands": _some({"anyOf": [_ref("text"), program]}),
            "condition": _condition(vocabulary),
            "rule": rule,
        },
    }  # fmt: skip
