"""`hookc verify`, and the skill."""

import json
import re
import shutil

import jsonschema
import pytest
import yaml

from hookc.language.condition_rows import CONDITIONS
from support import REPOSITORY, missing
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


def test_allow_reports_and_does_not_fail_unless_the_rule_is_locked(branch):
    assert "[no-print]" in branch.hookc("verify", "--base=base", "--allow=no-print").stdout
    branch.hookc("verify", "--base=base", "--allow=keep", status=1)
    branch.git("switch", "-q", "base")
    branch.write("hooks.yaml", RULES.replace("  no-print:\n", "  no-print:\n    locked: true\n"))
    branch.commit()
    branch.write("src/new.py", "print({0})\n")
    assert "locked" in branch.hookc("verify", "--allow=no-print", status=1).output
    assert "print({{0}})" in branch.hookc("verify", "--format=sarif", status=1).stdout


@pytest.mark.parametrize(("staged", "present", "words", "status"), [
    ("", "print(1)\n", ["-a"], 1),
    ("", "print(1)\n", ["src/a.py"], 1),
    ("", "print(1)\n", ["-i", "src/a.py"], 1),
    ("", "print(1)\n", ["--amend", "-a"], 1),
    ("", "print(1)\n", [], 0),
    ("print(1)\n", "x = 1\n", ["-a"], 0),
    ("print(1)\n", "x = 1\n", [], 1),
    ("print(1)\n", "print(1)\n", ["other"], 0),
])  # fmt: skip
def test_in_gits_hook_it_judges_what_is_committed(project, staged, present, words, status):
    for name, text in {"hooks.yaml": RULES, "src/a.py": "", "other": ""}.items():
        project.write(name, text)
    project.commit()
    project.write(".git/hooks/pre-commit", "#!/bin/sh\nhookc verify --staged", executable=True)
    project.write("src/a.py", staged)
    project.write("other", "changed")
    project.git("add", "-A")
    project.write("src/a.py", present)
    project.git("commit", "-m", "Work", *words, status=status)
    assert "print" not in project.git("show", "HEAD:src/a.py")
    assert not status or project.git("show", ":src/a.py") == staged


@pytest.fixture
def pull_request(project):
    """Main has gained a `print` since the branch left it, and the branch has one of its own."""
    project.apply(RULES)
    project.commit()
    project.stale = project.git("rev-parse", "HEAD").strip()
    for name, commits in (("topic", 3), ("main", 60)):
        project.git("switch", "-qC", name, project.stale)
        project.write(f"src/{name}.py", "print(1)\n")
        project.commit()
        project.run("sh", "-c", f"seq {commits} | xargs -n1 git commit -q --allow-empty -m")
    project.git("switch", "-qc", "merge")
    project.git("merge", "-q", "--no-edit", "topic")
    return project


@pytest.mark.parametrize("depth", [["--depth=1"], []], ids=["shallow", "full"])
@pytest.mark.parametrize("ref", ["merge", "topic"])
def test_the_action_on_each_kind_of_checkout(pull_request, tmp_path, ref, depth):
    project, clone = pull_request, tmp_path / "clone"
    script = yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"][1]["run"]
    event = project.write(tmp_path / "event", '{"pull_request": {"labels": [{"name": "hookc-allow:no-print"}]}}')  # fmt: skip
    env = {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    for base, more in (
        ("main", {}),
        ("origin/main", {}),
        (project.stale, {"GITHUB_BASE_REF": "main"}),
        ("main", {"GITHUB_EVENT_PATH": str(event)}),
    ):
        shutil.rmtree(clone, ignore_errors=True)
        project.git("clone", "-q", *depth, "-b", ref, project.root.as_uri(), clone)
        if depth:
            assert "Fetch" in project.hookc("verify", "--base=HEAD~2", cwd=clone, status=1).stderr
        status = int("GITHUB_EVENT_PATH" not in more)
        given = {**env, **more, "BASE": base}
        said = project.run("bash", "-ec", script, cwd=clone, env=given, status=status).stdout
        assert "src/topic.py" in said and "src/main.py" not in said
        assert depth or not (clone / ".git/shallow").exists()
