"""What `changed` sees, and what it does not take for this turn's work."""

import os
import time

import pytest

from support import newer_git
from support.project import Project

RULE = "event: Stop, match: {changed: 'src/**'}, deny: '{{ files }}'"


def begin(project, **fields):
    project.write("src/a", "one")
    project.rule(RULE)
    project.commit()
    project.prompt(**fields)
    return project


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
@pytest.mark.parametrize("change", ["edit", "delete"])
def test_a_file_that_git_was_told_not_to_look_at(project, flag, change):
    begin(project).git("update-index", flag, "src/a")
    assert project.stop().silent
    project.prompt()
    project.write("src/a", "two") if change == "edit" else (project / "src/a").unlink()
    assert project.stop().reason == "[r] src/a"


def test_a_sparse_checkout_has_deleted_nothing(project):
    begin(project).git("sparse-checkout", "set", ".claude")
    assert not (project / "src").exists() and project.stop().silent


@pytest.mark.parametrize("name", ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"])
def test_gits_variables_do_not_lead_it_elsewhere(project, tmp_path, name):
    other = Project(tmp_path / "other")
    other.write("src/b")
    other.commit()
    env = {name: str(other / {"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index"}.get(name, "."))}
    begin(project).write("src/a", "two")
    assert project.stop(env=env).reason == "[r] src/a"


def test_a_link_in_a_sha256_repository(tmp_path):
    project = Project(tmp_path, git=False)
    project.git("init", "-q", "--object-format=sha256")
    begin(project).stop()
    (project / "src/link").symlink_to("a")
    project.prompt()
    project.commit()
    assert project.stop().silent
    project.prompt()
    (project / "src/link").unlink()
    (project / "src/link").symlink_to("b")
    assert project.stop().reason == "[r] src/link"


@pytest.mark.parametrize("tool", ["Write", "mcp__files__put"])
def test_of_two_conversations_only_the_one_that_made_a_call_is_held(project, tool):
    begin(project, session_id="editing")
    for _ in range(2):
        project.prompt(session_id="asking")
        project.prompt(session_id="editing")
        project.file_tool(tool, "src/a", session_id="editing")
        project.write("src/a", os.urandom(4).hex())
        assert project.stop(session_id="asking").silent
        assert [project.stop(session_id="editing").decision for _ in range(4)][::3] == [
            "deny",
            None,
        ]


@pytest.mark.parametrize(("block", "decision"), [("text", None), ("tool_use", "deny")])
def test_the_persons_own_edit_during_a_turn_with_no_call(project, block, decision):
    said = '{"type":"assistant","message":{"content":[{"type":"%s"}]}}\n'
    path = project.write("../talk.jsonl", said % "tool_use")
    begin(project, transcript_path=str(path)).write("src/a", "two")
    path.write_text(said % "tool_use" + said % block)
    assert project.stop(transcript_path=str(path)).decision == decision


def test_a_file_that_stands_is_not_read_again_by_any_conversation(project):
    begin(project).stop()
    project.write("data.bin", "large")
    time.sleep(0.1)
    project.tool("git", 'echo "$4" >> ~/asked; PATH=${PATH#*:} exec git "$@"')
    for session in ("a", "b"):
        project.prompt(session_id=session)
        project.stop(session_id=session)
    assert (project.home / "asked").read_text().split().count("hash-object") == 1


def test_a_branch_is_told_from_a_path_in_a_reftable_repository(tmp_path):
    project = Project(tmp_path, git=False)
    (project.tools / "git").symlink_to(newer_git())
    project.git("init", "-q", "--ref-format=reftable")
    project.write("docs/a.md")
    project.apply("use: git")
    project.commit()
    assert project.bash("git checkout docs").decision == "ask"
    project.git("branch", "docs")
    assert project.bash("git checkout docs").silent
