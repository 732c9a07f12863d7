"""The project's, the local and the user's hooks, each in a process of its own, on one call."""

import json
import os

import pytest

from support import eventually

REWRITE = "r: {event: PreToolUse, match: {command: a}, rewrite: {replace: a, with: b}}"
GUARD = "g: {event: PreToolUse, match: {command: b}, deny: No.}"
OTHER = "o: {event: PreToolUse, match: {command: o}, deny: No.}"
CHANGES = ".claude/hooks/hookc-local/changes.json"


def user_rules(project, rules):
    project.write(project.home / ".claude/hooks.yaml", f"rules: {{{rules}}}")
    project.hookc("apply", "--scope", "user")


def test_a_local_file_that_only_disables_a_rule_is_no_fault(project):
    project.write("hooks.local.yaml", "rules: {o: {disabled: true}}")
    project.apply(f"rules: {{{REWRITE}, {OTHER}}}")
    reply = project.bash("a")
    assert (reply.decision, reply.message) == (None, "")
    assert reply.specific["updatedInput"] == {"command": "b"}


def test_another_scopes_damage_does_not_weaken_a_denial(project):
    user_rules(project, OTHER)
    project.apply(f"rules: {{{REWRITE}, {GUARD}}}")
    (project.home / ".claude/hooks/hookc/rules.json").write_text("{")
    assert project.bash("a").decision == "deny"


def test_a_rewrite_that_another_scope_cannot_check_gets_on_error(project):
    user_rules(project, OTHER)
    project.apply(f"rules: {{{REWRITE}}}")
    (project.home / ".claude/hooks/hookc/rules.json").unlink()
    assert project.bash("a").decision == "ask"


def test_a_guard_that_is_switched_off_locally_does_not_judge_a_rewrite(project):
    user_rules(project, GUARD)
    project.write("hooks.local.yaml", "rules: {g: {disabled: true}}")
    project.apply(f"rules: {{{REWRITE}}}")
    assert project.bash("a").decision is None
    assert project.json("explain", "a")["decision"] == "none"
    project.git("add", "-f", CHANGES)
    assert project.bash("a").decision == "deny"
    assert project.json("explain", "a")["decision"] == "deny"


@pytest.mark.parametrize("fault", ["another owner", "a damaged index", "no git"])
def test_when_git_cannot_tell_a_local_file_switches_no_user_rule_off(project, fault):
    user_rules(project, GUARD)
    project.write("hooks.local.yaml", "rules: {g: {disabled: true}}")
    project.apply("rules:")
    assert project.bash("b").silent
    if fault == "another owner":
        project.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    elif fault == "no git":
        project.tool("git", "exit 127")
    else:
        project.write(".git/index", "junk" * 20)
    assert project.bash("b").decision == "deny"


def test_changes_in_an_unknown_format_switch_nothing_off(project):
    project.write("hooks.local.yaml", "rules: {g: {disabled: true}}")
    project.apply(f"rules: {{{GUARD}}}")
    assert project.bash("b").silent
    project.write(CHANGES, json.dumps({**project.settings(CHANGES), "format": 2}))
    assert project.bash("b").decision == "deny"


def test_nothing_runs_for_a_call_that_another_scope_denies(project):
    user_rules(project, GUARD)
    project.rule("event: PreToolUse, run: touch ran")
    assert project.bash("b").decision == "deny" and not (project / "ran").exists()
    assert project.bash("c").silent and eventually(lambda: os.path.exists(project / "ran"))
