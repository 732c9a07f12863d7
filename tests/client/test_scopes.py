"""Scopes, monorepos, imports and plugins, with the real client."""

import json

import pytest

from support import REPOSITORY, blocks_in
from support.client import bash, call, client_program, converse

pytestmark = pytest.mark.client
QUIET = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}


def denying(*names):
    rules = (
        f"  no-{n}: {{event: PreToolUse, match: {{command: touch {n}}}, deny: No {n}.}}\n"
        for n in names
    )
    return "rules:\n" + "".join(rules)


def made(project, *names, flags=(), cwd="."):
    """Which of these files the agent manages to make."""
    converse(
        project,
        [bash(f"touch {name}") for name in names],
        "--allowedTools",
        "Bash",
        *flags,
        cwd=cwd,
    )
    found = [name for name in names if (project / cwd / name).exists()]
    for name in found:
        (project / cwd / name).unlink()
    return found


def test_user_project_and_local_rules_hold_together(project):
    project.write(project.home / ".claude/hooks.yaml", denying("user"))
    project.hookc("apply", "--scope", "user")
    project.apply(denying("team", "annoying"))
    project.commit()
    project.write("hooks.local.yaml", denying("mine") + "  no-annoying: {disabled: true}\n")
    project.hookc("apply")
    assert project.git("status", "--porcelain") == ""
    assert made(project, "user", "team", "mine", "annoying", "later") == ["annoying", "later"]

    project.write("hooks.yaml", denying("team", "annoying", "later"))
    project.hookc("apply", "--scope", "project")
    assert made(project, "annoying", "later") == ["annoying"]


def test_an_exported_plugin_validates_and_blocks(project, tmp_path):
    project.write("hooks.yaml", denying("marker"))
    plugin = tmp_path / "team rules"
    project.hookc("export", "--plugin", str(plugin))
    (project / "hooks.yaml").unlink()
    assert (
        "passed"
        in project.run(client_program(), "plugin", "validate", str(plugin), env=QUIET).output
    )
    assert made(project, "marker", "other", flags=("--plugin-dir", str(plugin))) == ["other"]


def test_a_plugin_installs_from_the_marketplace_that_the_docs_show(project):
    project.write("hooks.yaml", denying("marker"))
    project.hookc("export", "--plugin", "../marketplace/guards")
    (project / "hooks.yaml").unlink()
    listing = next(
        text for kind, text in blocks_in(REPOSITORY / "docs/sharing.md") if kind == "json"
    )
    project.write("../marketplace/.claude-plugin/marketplace.json", listing)
    for words in (
        ["marketplace", "add", str(project.home / "marketplace")],
        ["install", "guards@acme"],
    ):
        project.run(client_program(), "plugin", *words, env=QUIET)
    assert made(project, "marker", "other") == ["other"]
    assert [hook["scope"] for hook in project.json("doctor")["hooks"]] == ["plugin"]


def test_a_monorepo(project):
    for name in ("api", "web"):
        rule = "rules: {tests: {event: Stop, match: {changed: '*.py'}, require: 'pwd >> ~/ran'}}"
        project.write(f"packages/{name}/hooks.yaml", rule)
    project.apply("folders: [packages/*]\n" + denying("marker"))
    project.commit()
    converse(
        project,
        [call("Write", file_path=str(project / "packages/api/a.py"), content="")],
        "--allowedTools",
        "Write",
    )
    assert (project.home / "ran").read_text() == f"{project / 'packages/api'}\n"
    assert made(project, "marker", "other", cwd="packages/web") == ["other"]


def test_after_import_each_handler_still_runs_once(project):
    handler = {"type": "command", "command": 'echo x >> "$HOME/ran"'}
    project.write(
        ".claude/settings.json",
        json.dumps({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}}),
    )
    project.hookc("import")
    project.hookc("apply")
    assert len(converse(project, [bash("true")], "--allowedTools", "Bash").hook_runs) == 1
    assert (project.home / "ran").read_text() == "x\n"
