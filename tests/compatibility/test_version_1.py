"""What version 1 of each format looked like. These samples never change: add a folder instead."""

import shutil
import sqlite3
import time
from pathlib import Path

import pytest

from hookc.review.store import Store
from hookc_runtime.base import state

SAMPLES = Path(__file__).parent / "v1"


@pytest.fixture
def released(project):
    folder = ".claude/hooks/hookc"
    for name in (
        "hooks.yaml",
        ".claude/settings.json",
        f"{folder}/manifest.json",
        f"{folder}/rules.json",
    ):
        project.write(name, (SAMPLES / Path(name).name).read_bytes())
    return project


def test_generated_files_are_upgraded_with_no_rule_changed(released):
    assert [scope["rules"] for scope in released.json("plan", "--replay")["scopes"]] == [[]]
    released.hookc("apply")
    assert released.bash("touch marker").reason == "[guard] No."
    assert released.commands("Stop") == ["echo adopted", "echo own"]


def test_generated_files_can_be_removed(released):
    released.hookc("remove")
    assert released.commands("Stop") + released.commands("PreToolUse") == ["echo adopted"]


def test_the_log_and_the_tally(project):
    (project.state / "log").mkdir(parents=True)
    shutil.copy(SAMPLES / "hookc.jsonl", project.state / "log")
    shutil.copy(SAMPLES / "settled", project.state)
    stats = project.json("stats", "--all")
    assert (stats["runs"], stats["rules"][0]["name"]) == (2, "guard")
    assert "touch marker" in project.hookc("log", "--all").stdout


def test_a_state_file(project):
    project.write(project.state / "sample", '{"format":1,"value":["deny","No."]}')
    assert state.load("sample", list) == ["deny", "No."]


def test_a_snapshot(project):
    project.write("a", "saved")
    project.git("add", "a")
    message = "r on Stop\n\nHookc-Snapshot-Format: 1"
    commit = project.git("commit-tree", "-m", message, project.git("write-tree").strip()).strip()
    project.git("update-ref", "refs/hookc/snapshots/main/20260101-120000-000", commit)
    project.write("a", "lost")
    project.hookc("snapshots", "restore", "20260101-120000-000")
    assert (project / "a").read_text() == "saved"


def test_the_plan_database(tmp_path):
    database = sqlite3.connect(tmp_path / "plans.sqlite")
    database.executescript((SAMPLES / "plans.sql").read_text())
    with database:
        database.execute("UPDATE revisions SET created = ?", [time.time()])  # or it would expire
    database.close()
    store = Store(tmp_path / "plans.sqlite")
    (plan,) = store.all_latest()
    assert (plan["content"], plan["status"]) == ("# Dates\n\nParse them.\n", "pending")
    assert [(one["body"], one["first"]) for one in store.comments(plan["id"])] == [
        ("Which zone?", 3)
    ]
