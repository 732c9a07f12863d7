"""All that hookc 0.2.0 stored for one project (see capture.py), upgraded by this one."""

import json
import re
import sqlite3
import time

import pytest

from hookc.review.store import Store
from support.agents import Codex, Copilot, Cursor, Gemini
from support.release import unpacked_in_place

DECISIONS = {
    "touch marker": "deny",
    "scripted": "deny",
    "shared": "deny",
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
def released():
    with unpacked_in_place("v2") as project:
        yield project


@pytest.fixture
def upgraded(released):
    for verb in ("apply --scope user", "apply", "export --plugin ../plugin"):
        released.hookc(*verb.split())
    return released


def decisions(project):
    assert project.bash("old").specific["updatedInput"] == {"command": "new"}
    for agent in (Codex, Gemini, Copilot, Cursor):
        assert agent(project).before(("shell", "git push -f")).decision == "deny"
    return {line: project.bash(line).decision for line in DECISIONS}


def entries(project):
    """An agent asks for trust again when one of these changes."""
    return {
        name: text
        for name, text in project.files().items()
        if name.endswith((".gemini/settings.json", ".codex/hooks.json"))
    }


COMMAND = rb'"(?:command|bash)": ".*'


def test_an_upgrade_needs_no_force_and_changes_no_decision(released):
    assert decisions(released) == DECISIONS
    before = entries(released)
    for verb in ("apply --scope user", "apply"):
        released.hookc(*verb.split())
    assert decisions(released) == DECISIONS
    for name, text in entries(released).items():  # an entry's command never changes
        assert set(re.findall(COMMAND, before[name])) <= set(re.findall(COMMAND, text))
    assert "up to date" in released.hookc("plan").stdout


def test_the_lock_and_its_pack_need_no_update(upgraded):
    lock = (upgraded / "hooks.lock").read_bytes()
    upgraded.hookc("check")
    assert "still" in upgraded.hookc("update").stdout
    assert (upgraded / "hooks.lock").read_bytes() == lock


def test_a_pass_spares_a_run(upgraded):
    runs = upgraded.home / "runs"
    upgraded.stop()
    assert runs.read_text() == "\n"  # from the capture
    upgraded.write("a.txt", "changed")
    upgraded.stop()
    assert runs.read_text() == "\n\n"


def test_a_turn_that_was_open_goes_on(upgraded):
    upgraded.write("new.md", "in the turn")
    upgraded.bash("true", session_id="s2")
    assert "Edited new.md." in upgraded.stop(session_id="s2").message


def test_an_override_that_was_granted_holds(upgraded):
    (path,) = upgraded.state.glob("allowed/*")
    leave = json.loads(path.read_text())
    leave["value"]["time"] = time.time()  # or it would have expired
    path.write_text(json.dumps(leave))
    assert [upgraded.bash("touch marker1").decision for _ in range(2)] == [None, "deny"]


def test_a_stopped_call_can_be_let_through(upgraded):
    said = upgraded.hookc("allow-once", "git/force-push", "--reason", "why").stdout
    assert "git push -f" in said
    assert upgraded.bash("git push -f").decision is None


def test_a_save_comes_back(upgraded):
    assert "rm -r notes" in upgraded.hookc("undo", "--list").stdout
    upgraded.hookc("undo")
    assert (upgraded / "notes/only.copy").read_text() == "the only copy\n"


def test_the_log_the_snapshot_and_the_plans(upgraded):
    assert "touch marker1" in [record["subject"] for record in upgraded.log()]
    assert upgraded.json("stats")["runs"] >= 10
    upgraded.write("a.txt", "lost")
    upgraded.hookc("snapshots", "restore", "latest")
    assert (upgraded / "a.txt").read_text() == "saved\n"
    (path,) = upgraded.state.glob("review/*.sqlite")
    with sqlite3.connect(path) as database:
        database.execute("UPDATE revisions SET created = ?", [time.time()])  # or it would expire
    assert [plan["content"] for plan in Store(path).all_latest()] == ["# Dates\n"]
