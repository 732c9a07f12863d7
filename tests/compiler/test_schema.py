"""The JSON Schema, and the table of events behind it."""

import json

import jsonschema
import pytest
import yaml

from hookc.agents.claude_code.events import EVENTS
from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.language.files import PACKS
from hookc.language.schema import json_schema
from support import REPOSITORY

VALIDATOR = jsonschema.Draft7Validator(json_schema(VOCABULARY))


@pytest.mark.parametrize(
    "path", [REPOSITORY / "hooks.yaml.example", *PACKS.glob("*.yaml")], ids=lambda p: p.stem
)
def test_it_accepts(path):
    VALIDATOR.validate(yaml.safe_load(path.read_text()))


@pytest.mark.parametrize(
    "rule",
    [
        "event: Stopp, warn: a",
        "event: Stop, wran: a",
        "event: Stop, require: {attempts: many}",
        "match: {writs: a}",
    ],
)
def test_it_refuses(rule):
    assert not VALIDATOR.is_valid(yaml.safe_load(f"rules: {{a: {{{rule}}}}}"))


def test_init_links_the_schema_that_the_command_prints(project):
    printed = json.loads(project.hookc("schema").stdout)
    jsonschema.Draft7Validator.check_schema(printed)
    project.hookc("init")
    text = (project / "hooks.yaml").read_text()
    linked = json.loads((project / text.partition("$schema=")[2].split()[0]).read_text())
    assert printed.items() <= linked.items()
    VALIDATOR.validate(yaml.safe_load(text))


def test_a_rule_runs_on_each_of_the_35_events(project):
    events = [name for name in EVENTS if name != "WorktreeCreate"]
    rules = "".join(
        f"  {name}: {{event: {name}, {'match: {file_path: a}, ' * (name == 'FileChanged')}run: echo {name} >> ran}}\n"
        for name in events
    )
    project.apply("rules:\n" + rules)
    for name in events:
        tool = (
            {"tool_name": "Bash", "tool_input": {"command": "ls"}} if EVENTS[name].has_tool else {}
        )
        assert project.fire(name, file_path="/p/a", **tool).silent
    assert (project / "ran").read_text().split() == events and len(EVENTS) == 35
