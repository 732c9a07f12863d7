"""What hookc says names the right thing, and keeps names as text."""

import json

import pytest

from hookc.build.plan.changes import RuleChange
from hookc.language.condition_rows import CONDITIONS
from hookc.language.model import ACTIONS
from hookc.policy import words

MIRRORED = "a\u202eb\nc"


def test_the_packs_lists_work_in_any_file(project):
    project.rule("event: PreToolUse, match: {reads: ['{{secret_files}}', '*.dump']}, deny: No")
    assert [project.bash(f"cat {name}").decision for name in (".env", "a.dump", "a")] == [
        "deny",
        "deny",
        None,
    ]


@pytest.mark.parametrize("condition", [
    "reads: '{{ secret_file }}'", "writes: 'src/{{ file }}'", "content: '{{ key_shape }}'",
    "command: 'git push {{ branch }}'", "reads: 'a/{{ secret_files }}'",
])  # fmt: skip
def test_an_unknown_name_in_a_pattern_is_an_error(project, condition):
    project.write(
        "hooks.yaml", f"rules: {{r: {{event: PreToolUse, match: {{{condition}}}, deny: No}}}}"
    )
    assert " list" in project.hookc("plan", status=1).stderr


@pytest.mark.parametrize(("old", "new", "is_loosened"), [
    ("deny", "require", True), ("ask", "save", True), ("ask", "judge", True), ("ask", "require", True),
    ("require", "script", True), ("require", "ask", True), ("ask", "deny", False), ("warn", "ask", False),
])  # fmt: skip
def test_any_change_of_a_guards_action_loosens_it_but_one_to_deny(old, new, is_loosened):
    change = RuleChange("r", {"event": "PreToolUse", old: {}}, {"event": "PreToolUse", new: {}})
    ((loosens, sentence),) = words.sentences(change)
    assert loosens == is_loosened and "`" not in sentence


@pytest.mark.parametrize("action", ACTIONS)
def test_every_action_has_a_sentence(action):
    assert f"`{action}`" not in words.described({"event": "Stop", action: {}})


@pytest.mark.parametrize("key", CONDITIONS)
def test_every_condition_has_a_sentence(key):
    value = {"lines_changed": {"over": 3}, "env": {"CI": "1"}, "changed": {"since": "main"}}.get(
        key, "true"
    )
    text = words.described({"event": "Stop", "deny": {}, "match": {key: value}})
    assert f"`{key}`" not in text and "with `" not in text


def test_where_several_calls_wait_one_must_be_picked(project):
    project.rule("event: PreToolUse, match: {command: deploy *}, deny: No")
    project.bash("deploy staging")
    project.bash("deploy prod", session_id="s2")
    said = project.hookc("allow-once", "r", "--reason", "x", status=1).stderr
    assert project.bash("deploy prod", session_id="s2").decision == "deny"
    ids = {line.split()[-1]: line.split()[0] for line in said.splitlines()[1:]}
    assert set(ids) == {"staging", "prod"}
    project.hookc("allow-once", "r", "--reason", "x", "--call", ids["staging"])
    assert project.bash("deploy prod", session_id="s2").decision == "deny"
    assert project.bash("deploy staging").decision is None
    assert "deploy prod" in project.hookc("allow-once", "r", "--reason", "x").stdout


@pytest.mark.parametrize("ignored", [".claude/", "settings.json"])
def test_generated_files_that_git_ignores_are_warned_of(project, ignored):
    project.apply("use: git")
    project.hookc("check", "--strict")
    project.write(".gitignore", ignored)
    for verb in ("apply", "check"):
        assert "teammates get no hooks" in project.hookc(verb).stderr
    project.hookc("check", "--strict", status=1)


def test_a_reason_names_the_file(project):
    project.apply("use: [secrets, self-protect]")
    reply = project.fire(
        "PreToolUse", tool_name="mcp__files__read_file", tool_input={"path": "api/.env"}
    )
    assert "] api/.env holds secrets" in reply.reason
    named = project.bash("git checkout -- .").reason.split()[1]
    assert named != "." and (project / named).exists()


def test_a_replay_says_that_it_did_not_run_a_condition(project):
    call = {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "deploy"}}
    record = {"type": "assistant", "cwd": str(project.root), "message": {"content": [call]}}
    folder = "".join(letter if letter.isalnum() else "-" for letter in str(project.root))
    project.write(project.home / ".claude/projects" / folder / "a.jsonl", json.dumps(record))
    project.write(
        "hooks.yaml",
        "rules: {r: {event: PreToolUse, match: {command: deploy, succeeds: 'false'}, deny: No}}",
    )
    assert (
        "`succeeds` in r was not run. The replay assumed"
        in project.hookc("plan", "--replay").stdout
    )


def test_a_name_cannot_turn_or_break_a_line(project):
    project.apply(
        "use: undo\nrules: {r: {event: PreToolUse, match: {writes: 'a*'}, warn: '{{ file }}'}}"
    )
    project.write(MIRRORED, "x")
    line = f"rm '{MIRRORED}'"
    project.bash(line)
    (project / MIRRORED).unlink()
    project.bash(line, "PostToolUse", tool_response={})
    for verb in (["log"], ["undo", "--list"], ["explain", line], ["undo"]):
        said = project.hookc(*verb).stdout
        assert "a\\u202eb\\nc" in said and "\u202e" not in said and "b\nc" not in said, verb
