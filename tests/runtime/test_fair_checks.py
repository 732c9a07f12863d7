"""A Stop check that a team leaves on: old failures, retries, lists, piped runs and packages."""

from concurrent.futures import ThreadPoolExecutor

import pytest

# Writes a report in which each test named in the file `failing` fails.
RUNNER = """echo >> "$HOME/runs"
echo '<testsuite><testcase name="fine"/>' > r.xml
for name in $(cat failing); do echo "<testcase name='$name'><failure message='no'/></testcase>" >> r.xml; done
echo '</testsuite>' >> r.xml; cat failing; [ ! -s failing ]"""


def runs(project):
    path = project.home / "runs"
    return len(path.read_text()) if path.exists() else 0


@pytest.fixture
def checked(project):
    def start(options="", failing="", more=""):
        project.tool("check", RUNNER)
        project.write("failing", failing)
        project.apply(
            f"{more}\nrules: {{r: {{event: Stop, match: {{changed: '**'}}, require: {{command: check, {options}}}}}}}"
        )
        project.write(".gitignore", "r.xml")
        project.commit()
        project.prompt()
        return project

    return start


@pytest.mark.parametrize("options", ["", "report: r.xml"])
def test_a_failure_runs_once_and_holds_once_in_the_next_turn(checked, options):
    project = checked(options)
    project.edit("failing", "test_a")
    endings = [project.stop().reason.rpartition("\n")[2] for _ in range(3)]
    assert endings == ["(3 attempts left.)", "(2 attempts left.)", "(1 attempt left.)"]
    assert "still stands" in project.stop().message and runs(project) == 2  # one is the baseline
    project.prompt()
    project.edit("a.py", "# two")
    assert "since an earlier turn of yours" in project.stop().reason
    assert project.stop().decision is None and runs(project) == 3


def test_a_new_failure_beside_an_old_one_holds_for_all_attempts(checked):
    project = checked("report: r.xml, attempts: 2", "test_old")
    project.edit("a.py", "")
    assert [project.stop().decision for _ in range(2)] == ["deny", None]
    project.prompt()
    project.edit("failing", "test_old test_new")
    assert (
        "New in this turn: test_new.\nOld, and not yours to mend: test_old."
        in project.stop().reason
    )
    assert project.stop().decision == "deny"


def test_a_pass_on_a_retry_is_a_pass_and_the_person_is_told(project):
    project.tool("check", 'echo >> "$HOME/runs"; [ $(wc -c < "$HOME/runs") = 3 ]')
    project.rule("event: Stop, require: {command: check, retries: 2}")
    reply = project.stop()
    assert reply.decision is None and "flaky" in reply.message
    assert project.stop().silent and runs(project) == 3


def test_a_list_runs_in_order_up_to_its_first_failure(project):
    project.rule("event: Stop, require: {command: [echo a >> ~/ran, test -f ok, echo b >> ~/ran]}")
    assert "`test -f ok` failed" in project.stop().reason
    project.write("ok")
    assert project.stop().silent and (project.home / "ran").read_text() == "a\na\nb\n"


def test_two_stops_at_once_share_one_run(project):
    project.tool("check", 'echo >> "$HOME/runs"; sleep 1; false')
    project.rule("event: Stop, require: check")
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda session: project.stop(session_id=session), "ab"))
    assert [reply.decision for reply in replies] == ["deny", "deny"] and runs(project) == 1


def test_a_stop_is_checked_once_its_background_work_has_ended(checked):
    project = checked(failing="test_a")
    project.edit("a.py", "")
    assert project.stop(background_tasks=[{"id": "b1", "command": "make gen"}]).silent and not runs(
        project
    )
    project.prompt("<task-notification>b1</task-notification>")
    assert project.stop(background_tasks=[]).decision == "deny"


def test_work_that_never_ends_does_not_put_the_check_off_for_ever(checked):
    project = checked()
    project.edit("failing", "test_a")
    assert (
        project.stop(background_tasks=[{"id": "b1", "command": "npm run dev"}]).decision == "deny"
    )
    assert project.stop(background_tasks=[{"id": "b2", "command": "./app"}]).silent
    project.prompt("go on")
    assert project.stop(background_tasks=[{"id": "b2", "command": "./app"}]).decision == "deny"


@pytest.mark.parametrize(("options", "failing", "line", "counts"), [
    ("report: r.xml", "", "check 2>&1 | tail -5", True),
    ("report: r.xml", "", "check | grep FAILED", True),
    ("report: r.xml", "test_a", "check | tail", False),
    ("", "", "check | tail", False),
    ("", "", "set -o pipefail; check 2>&1 | tail -5", True),
    ("", "", "set -euo pipefail && check | tail | head", True),
    ("", "test_a", "set -o pipefail; check | tail", False),
    ("", "test_a", "(set -o pipefail); check | tail", False),
    ("", "test_a", "set -o pipefail; set +o pipefail; check | tail", False),
])  # fmt: skip
def test_a_piped_run_counts_where_its_outcome_is_known(checked, options, failing, line, counts):
    project = checked("run: false, " + options, failing)
    project.edit("a.py", "")
    project.carry_out(line)
    assert project.stop().silent == counts


def test_a_package_that_passed_does_not_run_again_and_the_reason_is_short(project):
    project.tool("check", 'echo >> "$HOME/runs"; grep -q good a || { seq 5000; false; }')
    project.rule(
        "event: Stop, match: {changed: 'p/**'}, require: {command: check, in: package.json}"
    )
    project.commit()
    project.prompt()
    project.carry_out(
        "for n in $(seq 30); do mkdir -p p/$n; touch p/$n/package.json p/$n/a; done; echo good > p/1/a"
    )
    reason = project.stop().reason
    assert runs(project) == 30 and len(reason) < 14_000 and "and 16 more" in reason
    project.edit("p/2/a", "good")
    project.stop()
    assert runs(project) == 59  # a call may have mended any that failed
    project.edit("lock", "")
    project.stop()
    assert runs(project) == 89


def test_removing_a_failing_test_is_reported_though_another_is_added(checked):
    project = checked("report: r.xml", "test_a", "use: tests")
    project.edit("test_x.py", "def test_a():\n    assert one()\n")
    project.commit()
    assert [project.stop().decision for _ in range(4)][-1] is None
    project.prompt()
    project.edit("failing", "")
    project.edit("test_x.py", "def test_b():\n    assert one()\n")
    assert "test_x.py:1: `test_a` was failing, and was removed" in project.stop().reason
    reply = project.stop()
    assert reply.decision is None and "`test_a` was failing" in reply.message


def test_a_stash_of_another_worktree_is_asked_about(project):
    project.apply("use: git")
    project.write("a", "1")
    project.commit()
    project.git("worktree", "add", "-q", "../tree")
    project.write("../tree/a", "theirs")
    project.git("stash", "-q", cwd="../tree")
    lines = ["git stash pop", "git stash && make && git stash pop", "git -C ../tree stash apply"]
    assert [project.bash(line).decision for line in lines] == ["ask", "ask", None]
    project.write("a", "mine")
    assert project.bash(lines[1]).silent
    project.git("stash", "-q")
    assert [project.bash(f"git stash apply stash@{{{n}}}").decision for n in (0, 1)] == [
        None,
        "ask",
    ]


def test_restoring_a_file_that_has_no_change_loses_nothing(project):
    project.apply("use: git")
    project.write("a.py", "1")
    project.commit()
    assert project.bash("git checkout -- a.py").silent
    project.write("a.py", "2")
    assert project.bash("git checkout -- a.py").decision == "ask"


def test_with_nobody_there_a_question_denies(project):
    project.apply("use: git")
    reply = project.bash("git stash drop", env={"HOOKC_UNATTENDED": "1"})
    assert reply.decision == "deny" and "Go on with other work" in reply.reason


@pytest.mark.parametrize("file", ["hooks.yaml", "hooks.local.yaml"])
def test_a_later_layer_changes_every_rule_of_a_pack(project, file):
    project.write("hooks.yaml", "use: [git, secrets]")
    rules = "rules: {git/hard-reset: {disabled: false}, git/*: {disabled: true}}"
    project.write(file, ("use: [git, secrets]\n" if file == "hooks.yaml" else "") + rules)
    project.hookc("apply")
    lines = ("git push -f", "git stash drop", "git reset --hard", "cat .env")
    assert [project.bash(line).decision for line in lines] == [None, None, "deny", "deny"]
