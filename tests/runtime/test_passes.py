"""A pass is for the very files that were checked, in the worktree where they are."""

import os
import time

import pytest

from support.project import Project

GOOD = '<testsuite><testcase name="a"/></testsuite>'
ON_COMMIT = "event: PreToolUse, match: {command: {program: git commit}}, require: "


def runs(project):
    path = project.home / "runs"
    return len(path.read_text()) if path.exists() else 0


def check(project, body):
    project.tool("check", f'echo >> "$HOME/runs"; {body}')


@pytest.mark.parametrize("line", [
    "cd ../tree && git commit -am x",
    "git -C ../tree commit -am x",
    "git commit -am x && cd ../tree && git commit -am y",
    "git --git-dir=../tree/.git --work-tree=../tree commit -am x",
])  # fmt: skip
def test_a_commit_is_checked_in_its_own_worktree(project, line):
    check(project, "grep -q good a")
    project.write("a", "good")
    project.rule(ON_COMMIT + "check")
    project.commit()
    project.git("worktree", "add", "-q", "../tree")
    assert project.bash(line).silent
    project.write("../tree/a", "bad")
    assert project.bash(line).decision == "deny"
    assert project.bash("git commit -am x").silent


def test_a_commit_in_another_repository_is_not_checked(project):
    check(project, "false")
    project.rule(ON_COMMIT + "check")
    project.git("init", "-q", "../other")
    assert project.bash("cd ../other && git commit -m x").silent
    assert runs(project) == 0
    assert project.bash('cd "$SOMEWHERE" && git commit -m x').decision == "deny"


def test_a_file_that_changes_during_the_check_is_checked_again(project):
    check(project, "grep -q good a && echo bad > a")
    project.write("a", "good")
    project.rule("event: Stop, require: check")
    assert project.stop().decision == "deny"
    assert runs(project) == 2


def test_a_check_that_formats_runs_once_more_and_then_has_passed(project):
    check(project, "echo tidy > a")
    project.write("a", "untidy")
    project.rule("event: Stop, require: check")
    assert project.stop().silent and project.stop().silent
    assert runs(project) == 2


def test_files_that_keep_changing_are_no_pass(project):
    check(project, 'touch "new-$(wc -c < "$HOME/runs")"')
    project.rule("event: Stop, require: check")
    assert "new-2 changed while `check` ran" in project.stop().reason


def test_a_check_that_always_rewrites_its_own_output_does_not_hold_the_agent(project):
    check(project, 'cp "$HOME/runs" coverage.txt')
    project.rule("event: Stop, require: check")
    reply = project.stop()
    assert reply.decision is None and "writes coverage.txt anew" in reply.message


@pytest.mark.parametrize(("changed", "counts"), [("src/a", False), ("notes", True)])
def test_the_agents_run_counts_only_if_its_inputs_stood_still(project, changed, counts):
    project.rule("event: Stop, require: {command: check, run: false, inputs: src}")
    project.write("src/a", "good")
    project.bash("check")
    project.write(changed, "bad")
    project.bash("check", "PostToolUse", tool_response={"stdout": ""})
    assert project.stop().silent == counts


@pytest.mark.parametrize(("line", "is_denied"), [
    ("git commit -m x", True),
    ("git add b && git commit -m x", True),
    ("git commit -m x && git add a", True),
    ("git commit -am x", False),
    ("git commit -m x a", False),
    ("git add -A && git commit -m x", False),
    ("git add . && git commit -m x", False),
    ("git add 'a*' && git commit -m x", False),
])  # fmt: skip
def test_a_staged_file_that_the_check_rewrote_is_not_committed(project, line, is_denied):
    check(project, "echo tidy > a")
    project.rule(ON_COMMIT + "check")
    project.write("b")
    project.commit()
    project.write("a", "untidy")
    project.git("add", "a")
    for _ in range(2):
        reply = project.bash(line)
        assert (reply.decision == "deny") == is_denied
        assert not is_denied or "passed on a as it is now" in reply.reason
    project.run("sh", "-c", line)
    assert (project.git("show", "HEAD:a") == "untidy") == is_denied


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_edit_in_a_submodule_is_a_change(project, tmp_path, is_committed):
    library = Project(tmp_path / "library")
    library.write("src/a.js", "old()\n")
    library.commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "lib")
    project.rule("event: Stop, match: {changed: '*.js', adds: '*()'}, deny: '{{ lines }}'")
    project.commit()
    project.write("lib/src/a.js", "old()\nmine()\n")
    project.prompt()
    project.bash("tidy")
    project.write("lib/src/a.js", "old()\nmine()\nnew()\n")
    if is_committed:
        project.git("commit", "-qam", "x", cwd="lib")
    assert project.stop().reason == "[r] lib/src/a.js:3: new()"


def test_a_clock_that_was_set_back_skips_no_check(project):
    check(project, "false")
    project.rule("event: Stop, match: {changed: a}, require: check")
    project.commit()
    project.prompt()
    project.bash("tidy", session_id="s2")
    ahead = time.time() + 3600
    for path in project.state.rglob("*"):
        os.utime(path, (ahead, ahead))
    project.bash("tidy")
    project.write("a")
    assert project.stop().decision == "deny"


@pytest.mark.parametrize("folder", ["r", "a/r", "a/b/c/r"])
def test_two_stars_in_a_report_stand_for_any_folders(project, folder):
    check(project, f"mkdir -p {folder}; echo '{GOOD}' > {folder}/TEST-a.xml")
    project.rule("event: Stop, require: {command: check, report: '**/r/TEST-*.xml'}")
    assert project.stop().silent and project.stop().silent
    assert runs(project) == 1


def test_a_report_that_passed_on_these_inputs_counts_again(project):
    check(project, f"[ -f r.xml ] || echo '{GOOD}' > r.xml")
    project.rule("event: Stop, require: {command: check, report: r.xml, cache: false}")
    assert project.stop().silent and project.stop().silent
    project.write("a")
    assert "stale" in project.stop().reason
