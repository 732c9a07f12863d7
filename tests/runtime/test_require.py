"""Test enforcement: `require`, `changed`, the turn and the agent's own runs."""

import pytest

from support import eventually, is_running
from support.project import Project


def enforce(project, options="", match="{changed: src/**}", event="Stop"):
    """`check` passes while src/a holds the word good."""
    project.tool("check", 'echo >> "$HOME/runs"; grep -q good src/a || { echo a is bad; exit 1; }')
    project.write("src/a", "good")
    project.write(".gitignore", "*.log\n")
    condition = f"match: {match}, " if match else ""
    project.rule(f"event: {event}, {condition}require: {{command: check -q, {options}}}")
    return project


def runs(project):
    path = project.home / "runs"
    return len(path.read_text()) if path.exists() else 0


def agent_ran(project, line, response=None, event="PostToolUse", **fields):
    project.bash(line, **fields)
    project.bash(line, event, tool_response=response or {"stdout": ""}, **fields)


@pytest.fixture(params=["committed", "no commits", "outside git", "worktree"])
def anywhere(request, tmp_path):
    project = enforce(Project(tmp_path, git=request.param != "outside git"))
    if request.param in ("committed", "worktree"):
        project.commit()
    if request.param == "worktree":
        project.git("worktree", "add", "-q", "../tree")
        project.root = project.home / "tree"
    return project


def test_a_failure_blocks_a_fix_passes_and_an_idle_turn_runs_nothing(anywhere):
    project = anywhere
    project.prompt()
    project.write("src/x.log")
    project.write("README.md")
    assert project.stop().silent and runs(project) == 0
    project.prompt()
    project.write("src/a", "bad")
    assert project.stop().reason == "[r] `check -q` failed (exit 1):\na is bad\n(3 attempts left.)"
    project.write("src/a", "good again")
    assert project.stop(stop_hook_active=True).silent and runs(project) == 3  # with the baseline


@pytest.fixture
def started(project):
    def start(*arguments, **options):
        enforce(project, *arguments, **options).commit()
        project.prompt()
        return project

    return start


def test_edits_committed_during_the_turn_count(started):
    project = started()
    project.write("src/a", "bad")
    project.commit()
    assert project.stop().decision == "deny"


def test_a_deletion_counts_and_an_edit_that_was_undone_does_not(started):
    project = started()
    project.write("src/a", "good")
    assert project.stop().silent and runs(project) == 0
    project.prompt()
    (project / "src/a").unlink()
    assert project.stop().decision == "deny"


def test_the_users_edits_between_turns_do_not_count(started):
    project = started()
    project.stop()
    project.write("src/a", "bad")
    project.prompt()
    project.commit()
    assert project.stop().silent and runs(project) == 0


def test_an_interrupted_turn_goes_on(started):
    project = started()
    project.write("src/a", "bad")
    project.prompt("no, the other way")
    assert project.stop().decision == "deny"


def test_with_no_start_on_record_it_compares_with_head(started):
    project = started()
    assert project.stop(session_id="unseen").silent
    project.write("src/a", "bad")
    assert project.stop(session_id="unseen").decision == "deny"


def test_a_pass_follows_content_through_a_commit(started):
    project = started(match="")
    project.write("src/new")
    project.stop()
    project.commit()
    project.write("x.log")
    assert project.stop().silent and runs(project) == 1
    project.write("README.md")
    assert project.stop().silent and runs(project) == 2


@pytest.mark.parametrize(("option", "expected"), [("inputs: src/**", 1), ("cache: false", 2)])
def test_inputs_and_cache(started, option, expected):
    project = started(option, match="")
    project.stop()
    if "inputs" in option:
        project.write("README.md")
    assert project.stop().silent and runs(project) == expected


@pytest.mark.parametrize(("line", "response", "counts"), [
    ("check -q", None, True),
    ("ls && check '-q' 2>&1", None, True),
    ("timeout 60 check -q", None, True),
    ("set -eo pipefail; check -q", None, True),
    ("OPTS=--collect-only check -q", None, False),
    ("env OPTS=x check -q", None, False),
    ("export OPTS=x; check -q", None, False),
    ("export OPTS=x && check -q", None, False),
    ("PATH=fake:$PATH; check -q", None, False),
    (". ./fake.sh && check -q", None, False),
    ("./fake/check -q", None, False),
    ("uv run --with fake check -q", None, False),
    ("check -q | tail", None, False),
    ("check -q || true", None, False),
    ("true || check -q", None, False),
    ("check -q; echo done", None, False),
    ("check -q &", None, False),
    ("! check -q", None, False),
    ("echo check -q", None, False),
    ("check -q -k one", None, False),
    ("exit 0; check -q", None, False),
    ("check -q", {"backgroundTaskId": "1"}, False),
    ("check -q", {"interrupted": True}, False),
])  # fmt: skip
def test_the_agents_own_run(started, line, response, counts):
    project = started("run: false")
    project.edit("src/b", "")
    agent_ran(project, line, response)
    reply = project.stop(last_assistant_message="All tests pass.")
    assert reply.silent == counts and runs(project) == 0
    assert counts or "`check -q` has not passed" in reply.reason


def test_a_run_that_failed_was_elsewhere_or_came_before_an_edit_does_not_count(started):
    project = started("run: false, attempts: 9")
    agent_ran(project, "check -q")
    project.edit("src/b", "")
    agent_ran(project, "check -q", event="PostToolUseFailure")
    agent_ran(project, "check -q", cwd=str(project / "src"))
    assert project.stop().decision == "deny"


def test_accept(started):
    project = started("accept: make test *")
    project.edit("src/b", "")
    agent_ran(project, "make test -j2")
    assert project.stop().silent and runs(project) == 0


@pytest.mark.parametrize("line", ["A=1 make test", "export A=1 && make test", "./make test"])
def test_accept_takes_the_command_only_as_it_is_spelled(started, line):
    project = started("accept: make test *")
    project.edit("src/b", "")
    agent_ran(project, line)
    assert project.stop().silent and runs(project) == 1


def test_a_command_that_sets_a_variable_itself_counts_when_the_agent_repeats_it(project):
    project.rule("event: Stop, require: {command: A=1 check, run: false}")
    agent_ran(project, "A=1 check")
    assert project.stop().silent


def test_it_gets_the_files_whether_or_not_they_exist(project):
    project.write("src/a")
    project.apply("""
        rules:
          gone: {event: Stop, match: {changed: src/**}, require: 'false {{ files }}'}
          new: {event: PreToolUse, match: {writes: src/**}, require: 'false {{ file }}'}
    """)
    project.prompt()
    assert "`false src/b` failed" in project.file_tool("Write", "src/b").reason
    project.carry_out("rm -r src/$(echo a | cat)")
    assert "`false src/a` failed" in project.stop().reason


def test_attempts_bound_a_turn_and_the_next_turn_starts_afresh(started):
    project = started("attempts: 2")
    for text in ("bad", "worse"):
        project.write("src/a", text)
        replies = [project.stop() for _ in range(3)]
        assert [reply.decision for reply in replies] == ["deny", "deny", None]
        assert "a is bad" in replies[-1].message
        project.write("src/a", "good " + text)
        assert project.stop().silent
        project.prompt()


@pytest.mark.parametrize(
    "action", ["deny: No.", "context: {text: More., repeat: true}", "run: 'false'"]
)
def test_the_same_limit_binds_every_action_that_keeps_a_turn_going(project, action):
    project.rule(f"event: Stop, {action}")
    held = [bool(reply.decision or reply.context) for reply in (project.stop() for _ in range(4))]
    assert held == [True, True, True, False]


def test_a_command_that_cannot_start_warns_and_does_not_block(project):
    project.rule("event: Stop, require: no-such-program")
    reply = project.stop()
    assert reply.decision is None and "could not start" in reply.message


def test_a_timeout_ends_the_whole_process_group(project):
    project.rule(
        "event: Stop, require: {command: 'sleep 600 & echo $! > ~/child; wait', timeout: 1}"
    )
    assert "timed out after 1 s" in project.stop().reason
    eventually(lambda: not is_running(int((project.home / "child").read_text())))


def test_before_a_commit_it_blocks_every_time(started):
    project = started(match="{command: {program: git commit}}", event="PreToolUse")
    project.write("src/a", "bad")
    assert [project.bash("git commit -m x").decision for _ in range(5)] == ["deny"] * 5
    assert project.bash("git status").silent


@pytest.mark.parametrize("event", ["SubagentStop", "TaskCompleted", "TeammateIdle"])
def test_the_other_stopping_events(started, event):
    project = started("attempts: 1", event=event)
    project.write("src/a", "bad")
    assert [project.fire(event, agent_id=who).decision for who in "aab"] == ["deny", None, "deny"]


def test_a_stop_reads_the_tree_once_for_all_its_questions(started):
    project = started("accept: check *")
    project.edit("src/b", "")
    agent_ran(project, "check -q")
    project.tool("git", 'echo "$4" >> ~/asked; PATH=${PATH#*:} exec git "$@"')
    assert project.stop().silent and runs(project) == 0
    assert (project.home / "asked").read_text().split().count("status") == 1


def test_a_command_that_changes_files_voids_an_earlier_pass_in_the_same_stop(project):
    project.apply("""
        rules:
          first: {event: Stop, match: {changed: "**"}, run: echo x >> a}
          second: {event: Stop, require: {command: check, run: false}}
    """)
    project.edit("b", "")
    agent_ran(project, "check")
    assert "has not passed" in project.stop().reason
