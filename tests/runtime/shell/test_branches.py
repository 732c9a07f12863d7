"""`branch` goes by the branch that is out when a command runs. git itself says which that is."""

import pytest

from support.judging import Judge

RULE = "rules: {main: {event: PreToolUse, deep: true, match: {command: git commit *, branch: main}, deny: No}}"
COMMIT = "git commit --allow-empty -m new"


@pytest.fixture
def judge(project):
    judge = Judge(project, RULE)
    project.write("README", "a")
    project.write("package.json", f'{{"scripts": {{"save": "{COMMIT}"}}}}')
    project.commit()
    project.git("branch", "-M", "main")
    project.git("branch", "old")
    return judge


@pytest.mark.parametrize(("start", "before"), [
    ("main", "git checkout -b a &&"),
    ("main", "git switch -c a && git status && git add -A &&"),
    ("main", "git checkout old &&"),
    ("main", "git branch a && git checkout a &&"),
    ("main", "(git checkout -b old || git checkout old) &&"),
    ("main", "git switch a || git switch -c a &&"),
    ("main", "git branch -m trunk &&"),
    ("main", "git checkout --detach &&"),
    ("main", "git worktree add trees/a -b a && cd trees/a &&"),
    ("main", "git worktree add trees/a -b a &&"),
    ("main", "git checkout -b old;"),
    ("main", "git checkout -b old ||"),
    ("main", "git checkout -b old || true &&"),
    ("main", "! git checkout -b old &&"),
    ("main", "git checkout -b old | cat &&"),
    ("main", "git checkout README &&"),
    ("main", "rm README && git checkout README &&"),
    ("main", "git checkout old -- README &&"),
    ("main", "git checkout HEAD &&"),
    ("main", "git checkout -b a && git checkout main &&"),
    ("main", "git checkout -b a && git checkout - &&"),
    ("old", "git checkout main &&"),
    ("old", "git switch main;"),
    ("old", "git checkout - &&"),
    ("old", "git checkout -b a;"),
])  # fmt: skip
def test_a_commit_is_denied_exactly_if_it_lands_on_main(project, judge, start, before):
    project.git("checkout", "-q", start)
    decision = judge.line(f"{before} {COMMIT}")
    project.git("config", "user.name", "A")
    project.git("config", "user.email", "a@example.com")
    project.run("sh", "-c", f"{before} {COMMIT}")
    on_main = project.run("git", "log", "-1", "--format=%s", "main", "--", status=None).output
    assert decision == ("deny" if on_main.strip() == "new" else "")


def test_after_a_semicolon_the_switch_may_have_failed(judge):
    assert judge.line(f"git checkout -b a; {COMMIT}") == "deny"


def test_a_switch_in_another_repository_changes_nothing_here(project, judge):
    project.git("init", "-q", "other")
    assert judge.line(f"git -C other checkout -b a && {COMMIT}") == "deny"


def test_a_script_runs_on_the_branch_that_the_line_switched_to(judge):
    assert judge.line("npm run save") == "ask"
    assert judge.line("git checkout -b a && npm run save") == ""


def test_an_approval_needs_every_possible_branch(project, judge):
    rule = "rules: {a: {event: PreToolUse, match: {command: git *, branch: old}, allow: true}}"
    project.git("checkout", "-q", "old")
    assert Judge(project, rule).line("git push") == "allow"
    assert Judge(project, rule).line("git checkout main; git push") == ""
