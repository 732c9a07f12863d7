"""What hookc 0.3.0 added to the stored state (see capture.py), upgraded by this one."""

import pytest

from compatibility.capture import FILES
from support.release import unpacked_in_place


@pytest.fixture
def upgraded():
    with unpacked_in_place("v3") as project:
        for verb in ("apply --scope user", "apply"):
            project.hookc(*verb.split())
        yield project


def test_apply_alone_upgrades_it(upgraded):
    upgraded.hookc("check")
    decisions = [upgraded.bash(line).decision for line in ("git push -f", "scripted", "shared")]
    assert decisions == ["deny"] * 3


def test_each_loss_in_the_journal_comes_back(upgraded):
    listed = upgraded.hookc("undo", "--list").stdout
    assert "rm -r notes" in listed
    assert "echo gone > plan.txt" in listed
    upgraded.hookc("undo", "notes", "plan.txt")
    for name in ("notes/only.copy", "plan.txt"):
        assert (upgraded / name).read_text() == FILES[f"home/project/{name}"]


def test_a_copy_of_a_file_that_was_still_there_serves_a_later_loss(upgraded):
    upgraded.bash("make", session_id="s2")
    (upgraded / "data/results.csv").unlink()
    upgraded.bash("make", "PostToolUse", session_id="s2", tool_response={})
    upgraded.hookc("undo")
    assert (upgraded / "data/results.csv").read_text() == FILES["home/project/data/results.csv"]


def test_an_open_turn_knows_its_own_files_and_lines(upgraded):
    said = upgraded.stop(session_id="s2").message
    assert "Edited draft.md." in said
    assert "TODO of the agent" in said
    assert "TODO of the person" not in said


def test_a_pass_spares_a_run(upgraded):
    upgraded.stop()
    assert (upgraded.home / "runs").read_text() == "\n"  # from the capture
    upgraded.write("a.txt", "changed")
    upgraded.stop()
    assert (upgraded.home / "runs").read_text() == "\n\n"


def test_a_remembered_failure_is_known_to_be_old(upgraded):
    upgraded.prompt()
    assert "old" in upgraded.fire("SubagentStop", agent_id="helper").reason


def test_earlier_knows_what_each_conversation_did(upgraded):
    assert [upgraded.bash("ship", session_id=s).decision for s in ("s1", "s2")] == [None, "deny"]
