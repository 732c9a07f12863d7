"""The log against the client's own count, and transcripts that the real client wrote."""

import json
from xml.etree import ElementTree

import pytest

from support.client import bash, call, converse
from support.project import Project

pytestmark = pytest.mark.client
RULES = """
    rules:
      no-marker: {event: PreToolUse, match: {command: touch marker}, deny: No.}
      hint: {event: PostToolUse, match: {command: echo *}, context: {text: Mind the gap., repeat: true}}
      tests: {event: Stop, require: "true"}
      theirs: {event: PostToolUse, native: {matcher: Write, command: "echo oops >&2; exit 1"}}
"""


@pytest.fixture(scope="module")
def talked(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("talked"))
    project.apply(RULES)
    steps = [
        bash("ls"),
        bash("echo '<a> & ]]>'"),
        bash("printf '\\033[31m'; echo b"),
        bash("touch marker"),
    ]
    steps += [call("Write", file_path=str(project / "a.txt"), content="a"), "All <done>."]
    return project, converse(project, steps, "--allowedTools", "Bash,Write")


def test_hookcs_count_of_runs_is_the_clients(talked):
    project, talk = talked
    stats = project.json("stats")
    assert stats["settled_by_launcher"] > 0
    assert stats["runs"] == len([run for run in talk.hook_runs if "oops" not in run["output"]])


def test_stats_from_transcripts(talked):
    project, talk = talked
    seen = project.json("stats", "--transcripts")["transcripts"]
    assert seen["conversations"] == 1
    assert 0 < seen["runs"] < len(talk.hook_runs)  # the silent ones are missing
    assert [(text["text"], text["times"]) for text in seen["texts"]] == [("Mind the gap.", 2)]
    assert [hook["command"] for hook in seen["hooks"] if hook["errors"]] == [
        "echo oops >&2; exit 1"
    ]
    assert [hook["runs"] for hook in seen["hooks"] if hook["event"] == "Stop"] == [1]
    assert "Silent runs are missing" in project.hookc("stats", "--transcripts").stdout


def test_a_transcript_as_xml_and_markdown(talked, tmp_path):
    project, _ = talked
    xml = project.hookc("transcript").stdout
    root = ElementTree.fromstring(xml)
    assert root.find("prompt").text == "go"
    assert root.findall("reply")[-1].text == "All <done>."
    assert [one.get("name") for one in root.findall("tool_call")] == ["Bash"] * 4 + ["Write"]
    assert "<a> & ]]>" in [one.text for one in root.findall("tool_result")]
    assert "### Tool call: Write" in project.hookc("transcript", "--format", "markdown").stdout

    (original,) = project.home.glob(".claude/projects/*/*.jsonl")
    damaged = tmp_path / original.name
    damaged.write_text(
        '{"type":"new","message":7}\n[1]\n'
        + original.read_text()
        + '{"type":"user","message":{"con'
    )
    assert project.hookc("transcript", str(damaged)).stdout == xml


def test_replay_shows_what_a_change_would_have_done(talked):
    project, _ = talked
    project.write(
        "hooks.yaml", "rules: {no-echo: {event: PreToolUse, match: {command: echo *}, deny: No.}}"
    )
    before = project.files()
    shown = project.hookc("plan", "--replay").stdout
    replay = project.json("plan", "--replay")["replay"]
    assert project.files() == before
    project.write("hooks.yaml", RULES)
    assert "would now deny 2 of 5 past calls" in shown
    assert [(row["rule"], row["after"], row["calls"]) for row in replay["rules"]] == [
        ("no-echo", "deny", 2),
        ("no-marker", "none", 1),
    ]
    assert "echo '<a> & ]]>'" in json.dumps(replay)
