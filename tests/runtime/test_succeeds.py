"""A command as a condition."""

import pytest


def test_it_runs_last_and_for_each_file(project):
    project.rule(
        "event: PreToolUse, match: {writes: '*.sql', succeeds: 'echo {{ file }} >> ran; test -e {{ file }}'},"
        " unless: {writes: c.sql}, deny: 'Not {{ file }}.'"
    )
    project.write("a $(b).sql")
    assert project.bash("touch a.py c.sql").silent and not (project / "ran").exists()
    assert project.bash("touch 'a $(b).sql' b.sql").reason == "[r] Not a $(b).sql."
    assert (project / "ran").read_text() == "a $(b).sql\nb.sql\n"


def test_files_gives_one_run(project):
    project.rule(
        "event: PreToolUse, match: {writes: '*', succeeds: 'echo {{ files }} >> ran'}, deny: No."
    )
    assert project.bash("touch a; touch b").decision == "deny"
    assert (project / "ran").read_text() == "a b\n"


@pytest.mark.parametrize(
    "place", ["match: {command: ls, %s}", "match: {command: ls}, unless: {%s}"]
)
@pytest.mark.parametrize(("command", "cause"), [("no-such-program", "could not start"), ("{command: sleep 9, timeout: 0.2}", "timed out")])  # fmt: skip
def test_one_that_gives_no_answer_gives_on_error(project, place, command, cause):
    project.rule(f"event: PreToolUse, {place % f'succeeds: {command}'}, deny: No.")
    reply = project.bash("ls")
    assert reply.decision == "ask" and cause in reply.reason


def test_an_approval_needs_it(project):
    project.rule("event: PreToolUse, match: {command: ls, succeeds: test -e ok}, allow: Fine.")
    assert project.bash("ls").silent
    project.write("ok")
    assert project.bash("ls").decision == "allow"


def test_examples_and_explain_never_run_it(project):
    examples = "{hits: [{command: ls, succeeds: true}], misses: [{command: ls, succeeds: false}]}"
    project.rule(
        f"event: PreToolUse, match: {{command: ls, succeeds: touch ran}}, deny: No., examples: {examples}"
    )
    assert "depends on `succeeds` in r" in project.hookc("explain", "ls").stdout
    assert not (project / "ran").exists()
