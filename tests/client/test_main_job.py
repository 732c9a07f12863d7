"""A committed hooks.yaml changes what the real client does, in a clone that has no hookc.

The clone's path has a space, and the agent moves to a subfolder first.
"""

import shutil

import pytest

from support.client import bash, call, converse
from support.project import Project

pytestmark = pytest.mark.client
MOVE = bash("cd src")


@pytest.fixture
def clone(project, tmp_path):
    def make(rules):
        project.write("src/value.txt", "good\n")
        project.apply(rules)
        project.commit()
        other = Project(tmp_path / "teammate", "the clone", git=False)
        other.git("clone", "-q", str(project.root), ".")
        other.env["PATH"] = "/usr/bin:/bin"
        del other.env["HOOKC_PYTHON"]
        assert shutil.which("hookc", path=other.env["PATH"]) is None
        return other

    return make


def test_a_denied_command_does_not_run_and_the_model_gets_the_reason(clone):
    project = clone(
        "rules: {no-marker: {event: PreToolUse, match: {command: touch marker}, deny: Markers are banned.}}"
    )
    talk = converse(
        project,
        [MOVE, bash("touch other && echo ok"), bash("touch marker")],
        "--allowedTools",
        "Bash",
    )
    assert (project / "src/other").exists()
    assert not (project / "src/marker").exists()
    assert "[no-marker] Markers are banned." in talk.heard
    assert project.git("status", "--porcelain") == "?? src/other\n"


def test_an_allowed_command_runs_with_no_prompt(clone):
    project = clone(
        "rules: {ok: {event: PreToolUse, match: {command: [cd src, touch yes]}, allow: Fine.}}"
    )
    talk = converse(project, [MOVE, bash("touch yes"), bash("touch no")], interactive=True)
    assert (project / "src/yes").exists()
    assert [prompt["input"]["command"] for prompt in talk.prompts] == ["touch no"]
    assert not (project / "src/no").exists()


def test_a_formatter_runs_after_a_write_and_after_a_shell_edit(clone):
    project = clone(
        "rules:\n  f:\n    event: PostToolUse\n    match: {writes: '*.py'}\n    run: sed -i s/ugly/neat/ {{ file }}"
    )
    write = call("Write", file_path=str(project / "src/a b.py"), content="ugly\n")
    steps = [
        MOVE,
        write,
        bash("mkdir deep && cd deep && echo ugly > c.py"),
        bash("cd .. && echo ugly > d.py"),
    ]
    converse(project, steps, "--allowedTools", "Bash,Write", "--permission-mode", "acceptEdits")
    assert [(project / f"src/{name}").read_text() for name in ("a b.py", "deep/c.py", "d.py")] == [
        "neat\n"
    ] * 3


def test_context_reaches_the_model_once(clone):
    project = clone("""
        rules:
          start: {event: SessionStart, context: "Branch {{ branch }} is sacred."}
          shell: {event: PreToolUse, match: {command: ls *}, context: Prefer rg.}
    """)
    talk = converse(project, [MOVE, bash("make"), bash("ls -a")], "--allowedTools", "Bash")
    assert "Branch main is sacred." in talk.heard
    assert talk.heard.count("Prefer rg.") == 1


def test_a_rewrite_changes_the_command_that_runs(clone):
    project = clone(
        "rules: {r: {event: PreToolUse, match: {command: touch *}, rewrite: {replace: old, with: new}}}"
    )
    converse(project, [MOVE, bash("touch old")], "--allowedTools", "Bash")
    assert sorted(path.name for path in (project / "src").iterdir()) == ["new", "value.txt"]


TESTS = """
    rules:
      tests:
        event: Stop
        match: {changed: src/**}
        require: {command: sh check.sh, attempts: 2}
"""


@pytest.fixture
def tested(project, clone):
    project.write(
        "check.sh",
        "echo run >> ../runs; grep good src/value.txt || { echo value is wrong; exit 1; }",
    )
    return clone(TESTS)


def runs(project):
    return len((project.home / "runs").read_text().split())


def test_a_failing_test_blocks_stop_and_a_fix_lets_it_through(tested):
    steps = [
        MOVE,
        bash("echo bad > value.txt"),
        "finished",
        bash("echo good again > value.txt"),
        "fixed",
    ]
    talk = converse(tested, steps, "--allowedTools", "Bash")
    assert "value is wrong" in talk.heard
    assert (len(talk.turns), runs(tested)) == (5, 2)


def test_a_test_that_never_passes_ends_after_its_attempts(tested):
    steps = [MOVE, bash("echo bad > value.txt"), *["finished", bash("true")] * 10]
    talk = converse(tested, steps, "--allowedTools", "Bash")
    assert (len(talk.turns), runs(tested)) == (7, 3)  # each stop came after a call
    assert "Stopping after 2 attempts" in talk.hook_runs[-1]["output"]


def test_an_old_failure_holds_a_later_turn_once_and_is_called_old(tested):
    converse(tested, [bash("echo bad > src/value.txt"), *["no"] * 3], "--allowedTools", "Bash")
    steps = [bash("echo '# a comment' > src/other.txt"), "finished", "that was not my task"]
    talk = converse(tested, steps, "--allowedTools", "Bash")
    assert "This failure is old" in talk.heard and "value is wrong" in talk.heard
    assert len(talk.turns) == 3


def test_the_agents_own_run_spares_a_second(tested):
    steps = [MOVE, bash("echo good enough > value.txt"), bash("cd .. && sh check.sh"), "finished"]
    talk = converse(tested, steps, "--allowedTools", "Bash")
    assert (len(talk.turns), runs(tested)) == (4, 1)


@pytest.mark.parametrize("lost", ["runtime.zip", "hook.sh", "rules.json", "."])
def test_a_guard_whose_files_were_deleted_lets_no_call_through(clone, lost):
    project = clone("""
        rules:
          guard: {event: PreToolUse, match: {command: touch marker}, deny: No.}
          tests: {event: Stop, require: "false"}
    """)
    folder = project / ".claude/hooks/hookc"
    for path in [folder] if lost == "." else folder.glob(lost):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    talk = converse(project, [MOVE, bash("touch marker"), "finished"], "--allowedTools", "Bash")
    assert not list(project.root.rglob("marker"))
    assert "missing or damaged" in talk.heard
    assert len(talk.turns) == 3  # neither the prompt nor the Stop was blocked
