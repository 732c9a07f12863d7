"""The files and settings entries that a compiled scope should have. The same on every machine."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from attrs import frozen

import hookc_runtime
from hookc.build import launchers
from hookc.build.compile import Compiled
from hookc.build.launchers import NOTICE
from hookc.build.targets import way_up
from hookc.claude_code.events import EVENTS
from hookc.claude_code.settings import Entry
from hookc.language.model import Json, Rule
from hookc.language.options import as_mapping
from hookc_runtime.loader import LAST_LINE
from hookc_runtime.rules import CHANGES_FORMAT

# Keeps the project's formatters, linters and type checkers off the copies.
_PYTHON_HEADER = f"""\
# {NOTICE}
# fmt: off
# ruff: noqa
# flake8: noqa
# isort: skip_file
# pylint: skip-file
# mypy: ignore-errors
"""
_PRETTIER = """\
overrides:
  - files: "*"
    options: { parser: yaml, requirePragma: true }
"""


@frozen
class Output:
    files: dict[str, bytes]  # by path inside hookc's folder, in the order to write them
    entries: dict[str, list[Entry]]  # by settings file
    natives: dict[str, list[Entry]]
    rules: dict[str, Json]  # as users wrote them, for showing what changed
    options: Json


NOTHING = Output({}, {}, {}, {}, {})
_flat = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def pretty(value: Any, depth: int = 0) -> str:
    """JSON in which what fits on a line stays on one."""
    flat = _flat(value)
    if len(flat) + 2 * depth <= 88 or not isinstance(value, dict | list):
        return flat
    inner = "\n" + "  " * (depth + 1)
    if isinstance(value, dict):
        items = [f"{_flat(key)}: {pretty(item, depth + 1)}" for key, item in value.items()]
    else:
        items = [pretty(item, depth + 1) for item in value]
    return flat[0] + inner + f",{inner}".join(items) + inner[:-2] + flat[-1]


@cache
def _runtime() -> tuple[str, dict[str, bytes]]:
    """Its folder is named for its content, so an upgrade switches over in one step."""
    package = Path(hookc_runtime.__file__).parent
    sources = {
        path.relative_to(package.parent).as_posix(): (
            f"{_PYTHON_HEADER}{path.read_text('utf-8')}{LAST_LINE}\n"
        )
        for path in package.rglob("*.py")
    }
    sources = dict(sorted(sources.items()))
    folder = "runtime-" + hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:8]
    return folder, {f"{folder}/{name}": text.encode() for name, text in sources.items()}


def schema_file() -> bytes:
    from hookc.language.schema import json_schema

    return (pretty({"$comment": NOTICE, **json_schema()}) + "\n").encode()


def emit(compiled: Compiled) -> Output:
    target, lowered = compiled.target, compiled.lowered
    ignored = "*" if target.scope == "local" else "!*\n__pycache__/\n*.hookc-tmp"
    texts = {
        ".gitignore": f"# {NOTICE}\n{ignored}\n",
        ".gitattributes": f"# {NOTICE}\n* -text\nruntime-*/** linguist-generated\n",
        ".editorconfig": f"# {NOTICE}\nroot = true\n\n[*]\nignore = true\n",
        ".prettierrc": f"# {NOTICE}\n{_PRETTIER}",
    }
    files = {name: text.encode() for name, text in texts.items()}
    if target.scope in ("project", "user"):
        files["schema.json"] = schema_file()
    files.update({name: path.read_bytes() for name, path in compiled.bundled.items()})
    runtime, sources = _runtime()
    if lowered["rules"]:
        files.update(sources)
        files["rules.json"] = (pretty({"//": NOTICE, **lowered}) + "\n").encode()
    starts = {"": target.settings}
    if target.scope == "project":
        starts.update({folder: f"{folder}/{target.settings}" for folder in compiled.stack.folders})
    entries: dict[str, list[Entry]] = {settings: [] for settings in starts.values()}
    for name in lowered["events"]:
        rules = [rule for rule in lowered["rules"] if name in rule["events"]]
        given = (EVENTS[name], rules, lowered["options"], target)
        files[f"{name}.sh"] = launchers.launcher(*given, runtime).encode()
        for folder, settings in starts.items():
            entries[settings].append(launchers.entry(*given, folder))
    stack = compiled.stack
    if target.scope == "local":
        own = {
            key: value for key, value in lowered["options"].items() if key in stack.given_options
        }
        changes = {"//": NOTICE, "format": CHANGES_FORMAT, **stack.replaces, "options": own}
        files["changes.json"] = (pretty(changes) + "\n").encode()
    written = {rule.name: _as_written(rule) for rule in compiled.rules}
    replaced = (name for names in stack.replaces.values() for name in names)
    written.update({name: {"disabled": True} for name in replaced if name not in written})
    natives = {settings: _natives(compiled.rules, folder) for folder, settings in starts.items()}
    return Output(files, entries, natives, written, lowered["options"])


def _natives(rules: list[Rule], started_in: str) -> list[Entry]:
    found = []
    for rule in rules:
        folder = rule.definition.folder
        if rule.action_name == "native" and Path(started_in).is_relative_to(folder):
            handler = dict(rule.action.handler)
            up = way_up(Path(started_in).relative_to(folder).as_posix())
            for key in ("command", "args") if up else ():
                if key in handler:  # the variable names where the client started
                    text = re.sub(
                        r"\$CLAUDE_PROJECT_DIR\b|\$\{CLAUDE_PROJECT_DIR\}",
                        rf"\g<0>{up}",
                        json.dumps(handler[key]),
                    )
                    handler[key] = json.loads(text)
            found += [Entry(event, rule.action.matcher, handler) for event in rule.events]
    return found


def _as_written(rule: Rule) -> Json:
    keys = rule.definition.keys
    written: Json = {"event": rule.events[0] if len(rule.events) == 1 else rule.events}
    written.update({key: keys[key].data() for key in ("match", "unless") if key in keys})
    written[rule.action_name] = as_mapping(rule.action_name, rule.action_node).data()
    if rule.definition.except_in:
        written["except in"] = list(rule.definition.except_in)
    return written
