"""`hookc verify`, and the skill."""

import json
import re

import jsonschema
import pytest
import yaml

from hookc.language.condition_rows import CONDITIONS
from support import missing
from support.clients import MODULES

RULES = r"""rules:
  no-print:
    event: [PreToolUse, Stop]
    match: {writes: "src/**", adds: '/print\(/'}
    deny: "100% no: {{ line }}"
  keep: {event: Stop, match: {deletes: docs/**}, warn: "{{ file }} is gone."}
  tests: {event: Stop, match: {changed: src/**}, require: ./check}
  asked: {event: Stop, match: {changed: src/**, succeeds: ./check}, deny: No.}
  looked: {event: Stop, unless: {earlier: {tool: mcp__browser}}, deny: Look.}
"""


@pytest.fixture
def branch(project):
    project.write("hooks.yaml", RULES)
    project.write("src/a, b.py", "print(0)\n")
    project.write("docs/a.md")
    project.commit()
    project.git("branch", "base")
    project.write("src/a, b.py", "print(0)\nx = 1\nprint(2)\n")
    project.write("check", "#!/bin/sh\ntouch marker; echo broken; exit 1", executable=True)
    project.write("hooks.yaml", "rules: {}\n")
    (project / "docs/a.md").unlink()
    project.commit()
    return project


def test_the_base_s_rules_hold_and_no_command_runs_unasked(branch):
    done = branch.hookc("verify", "--base", "base", status=1)
    assert done.stdout == (
        "src/a, b.py:3: [no-print] 100% no: print(2)\ndocs/a.md:1: [keep] docs/a.md is gone.\n"
    )
    assert re.findall(r"Not tried: (\w+)", done.stderr) == ["tests", "asked", "looked"]
    assert not (branch / "marker").exists()
    assert "broken" in branch.hookc("verify", "--base", "base", "--run", status=1).stdout
    assert "no branch or commit" in branch.hookc("verify", "--base", "nope", status=1).stderr


def test_what_the_base_did_meanwhile_is_not_the_branch_s(project):
    project.write("hooks.yaml", RULES)
    project.write("src/a.py", "print(0)\n")
    project.commit()
    project.git("switch", "-c", "base")
    project.write("src/a.py", "")
    project.commit()
    project.git("switch", "-")
    assert project.hookc("verify", "--base", "base").stdout == ""


def test_staged_takes_the_index_even_for_a_first_commit(project):
    project.write("hooks.yaml", RULES)
    project.write("src/a.py", "print(1)\n")
    project.git("add", "src")
    project.write("src/a.py", "")
    assert project.hookc("verify", "--staged", status=1).stdout.startswith("src/a.py:1: [no-print]")
    project.git("add", "src")
    project.write("src/a.py", "print(1)\n")
    assert project.hookc("verify", "--staged").stdout == ""


def test_annotations(branch):
    assert branch.hookc(
        "verify", "--base=base", "--format=github", status=1
    ).stdout.splitlines() == [
        "::error file=src/a%2C b.py,line=3,title=no-print::[no-print] 100%25 no: print(2)",
        "::warning file=docs/a.md,line=1,title=keep::[keep] docs/a.md is gone.",
    ]


@pytest.mark.client  # the schema is installed with the clients
def test_sarif_fits_its_schema(branch):
    schema = MODULES / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    if not schema.exists():
        missing("the SARIF schema (see `nox -s client`)")
    report = json.loads(branch.hookc("verify", "--base=base", "--format=sarif", status=1).stdout)
    jsonschema.validate(report, json.loads(schema.read_text()))
    assert [one["level"] for one in report["runs"][0]["results"]] == ["error", "warning"]


def test_the_skill_is_installed_for_each_agent_and_its_examples_compile(project):
    project.write("hooks.yaml", "agents: [claude, codex]\n")
    project.hookc("add", "skill")
    folder = project / ".claude/skills/hookc-rules"
    text = (folder / "SKILL.md").read_text()
    assert text == (project / ".agents/skills/hookc-rules/SKILL.md").read_text()
    assert yaml.safe_load(text.split("---")[1])["name"] == folder.name
    assert all(f"`{name}`" in (folder / "reference.md").read_text() for name in CONDITIONS)
    examples = re.findall(r"(?s)```yaml\n(.*?)```", text)
    assert len(examples) > 4
    for example in examples:
        project.write("hooks.yaml", example)
        assert project.hookc("plan").stderr == ""


@pytest.mark.parametrize("ours", ["src/b.py", "src/a.py"], ids=["clean", "conflict"])
def test_a_merge_answers_only_for_what_is_written_into_it(project, ours):
    project.write("hooks.yaml", RULES)
    project.write("docs/a.md")
    project.commit()
    project.git("switch", "-qc", "theirs")
    project.write("src/a.py", "print(1)\n")
    (project / "docs/a.md").unlink()
    project.commit()
    project.git("switch", "-q", "main")
    project.write(ours, "x = 1\n")
    project.commit()
    project.git("merge", "--no-commit", "theirs", status=None)
    project.write("src/a.py", "print(1)\nx = 1\nprint(2)\n")
    project.git("add", "-A")
    found = project.hookc("verify", "--staged", status=1).stdout
    assert found == "src/a.py:3: [no-print] 100% no: print(2)\n"
