"""All that hookc 0.1.0 wrote for one project (see capture.py), opened and upgraded by this one."""

import json
import sqlite3
import subprocess
import time

import pytest
from packaging.version import Version

from hookc.review.store import Store
from support.project import Reply
from support.release import unpacked

DECISIONS = {
    "touch marker": "deny",
    "scripted": "deny",
    "mine": "deny",
    "git stash drop": "deny",
    "git push -f": "deny",
    "cat .env": "deny",
    "cd api && inner": "ask",
    "tee hooks.yaml": "ask",
    "ls": "allow",
    "inner": None,
}


@pytest.fixture
def released(tmp_path):
    return unpacked(tmp_path)


def upgrade(project):
    for verb in ("apply --scope user", "apply", "export --plugin ../plugin"):
        project.hookc(*verb.split())


def decisions(project):
    found = {line: project.bash(line).decision for line in DECISIONS}
    assert project.bash("old").specific["updatedInput"] == {"command": "new"}
    assert project.bash("git push -f", started_in="api").decision == "deny"
    return found


def in_the_plugin(project, line):
    plugin = project.home / "plugin"
    (group,) = json.loads((plugin / "hooks/hooks.json").read_text())["hooks"]["PreToolUse"]
    done = subprocess.run(
        ["sh", "-c", group["hooks"][0]["command"]],
        env=project.hook_env({"CLAUDE_PLUGIN_ROOT": str(plugin)}),
        input=project.payload("PreToolUse", tool_name="Bash", tool_input={"command": line}),
        capture_output=True,
    )
    return Reply([done]).reason


def test_an_upgrade_needs_no_force_and_changes_no_decision(released):
    assert decisions(released) == DECISIONS
    upgrade(released)
    assert decisions(released) == DECISIONS
    assert in_the_plugin(released, "scripted") == "[own] Scripted."
    assert released.commands("SessionEnd") == ["echo bye"]
    assert "up to date" in released.hookc("plan").stdout
    assert not [*released.home.rglob("runtime-*"), *released.home.rglob("PreToolUse.sh")]
    assert len(list(released.home.rglob("schema.json"))) == 2


@pytest.mark.parametrize(
    "verb", ["apply --scope user", "apply --scope project", "apply --scope local"]
)
def test_scopes_of_two_releases_work_side_by_side(released, verb):
    released.hookc(*verb.split())
    assert decisions(released) == DECISIONS


def test_a_pass_recorded_by_the_old_hooks_spares_a_run(released):
    released.write(".git/info/exclude", ".claude\nhooks.local.yaml\n")
    released.stop()
    upgrade(released)
    assert released.stop().silent
    assert (released.home / "runs").read_text() == "\n\n"  # one is from the capture
    released.write("a.txt", "changed")
    released.stop()
    assert (released.home / "runs").read_text() == "\n\n\n"


def test_the_log_the_snapshot_and_the_plans(released):
    assert "touch marker" in [record["subject"] for record in released.log()]
    released.write("a.txt", "lost")
    released.hookc("snapshots", "restore", "latest")
    assert (released / "a.txt").read_text() == "saved\n"
    (path,) = released.state.glob("review/*.sqlite")
    with sqlite3.connect(path) as database:
        database.execute("UPDATE revisions SET created = ?", [time.time()])  # or it would expire
    assert [plan["content"] for plan in Store(path).all_latest()] == ["# Dates\n"]


def test_the_version_has_risen_so_that_the_release_refuses_to_undo_an_upgrade(released):
    before = released.settings(".claude/hooks/hookc/manifest.json")["hookc"]
    released.hookc("apply")
    after = released.settings(".claude/hooks/hookc/manifest.json")["hookc"]
    assert Version(after) > Version(before)
    assert released.hookc("--version").stdout == f"hookc {after}\n"
