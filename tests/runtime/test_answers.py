"""Deny, ask, allow, warn, context and rewrite, each in the form that its event needs."""

import json

import pytest

TOOL = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
WHY = "[r] No. Do this."


@pytest.mark.parametrize(("event", "top", "specific"), [
    ("PreToolUse", {}, {"permissionDecision": "deny", "permissionDecisionReason": WHY}),
    ("PreSkillShellCommand", {}, {"permissionDecision": "deny", "permissionDecisionReason": WHY}),
    ("PermissionRequest", {}, {"decision": {"behavior": "deny", "message": WHY}}),
    ("PostToolUse", {"decision": "block", "reason": WHY}, {}),
    ("UserPromptSubmit", {"decision": "block", "reason": WHY}, {"suppressOriginalPrompt": True}),
    ("Stop", {"decision": "block", "reason": WHY}, {}),
    ("PreCompact", {"decision": "block", "reason": WHY}, {}),
])  # fmt: skip
def test_a_denial_in_json(project, event, top, specific):
    project.rule(f"locked: true, event: {event}, deny: {{reason: No., suggest: Do this.}}")
    more = {"hookSpecificOutput": {"hookEventName": event, **specific}} if specific else {}
    assert project.fire(event, **TOOL).outputs == [{**top, **more}]


@pytest.mark.parametrize("event", ["TaskCreated", "TaskCompleted", "TeammateIdle", "Elicitation"])
def test_a_denial_by_exit_status(project, event):
    project.rule(f"event: {event}, deny: No.")
    (run,) = project.fire(event).runs
    assert (run.returncode, run.stdout, run.stderr) == (2, b"", b"[r] No.\n")


def test_deny_beats_ask_beats_allow_and_every_reason_of_the_winner_is_given(project):
    project.apply("""
        rules:
          yes: {event: PreToolUse, match: {command: x *}, allow: Fine.}
          hmm: {event: PreToolUse, match: {command: [x 1, x 2]}, ask: Sure?}
          no: {event: PreToolUse, match: {command: x 2}, deny: One.}
          never: {event: PreToolUse, match: {command: x 2}, deny: "Two: {{ command }}"}
          effect: {event: PreToolUse, match: {command: x 2}, run: touch ran}
    """)
    assert [project.bash(f"x {n}").decision for n in range(3)] == ["allow", "ask", "deny"]
    assert project.bash("ls; x 2").reason == "[no] One.\n[never] Two: x 2"
    assert not (project / "ran").exists()
    assert project.bash("y").silent


def test_allow_is_strict(project):
    project.apply("""
        rules:
          a: {event: PreToolUse, match: {command: [npm test *, git commit *]}, allow: }
          b: {event: PreToolUse, match: {command: tail *}, allow: }
          c: {event: PreToolUse, match: {writes: src/**}, allow: }
    """)
    approved = [
        "npm test",
        "npm test 2>&1 | tail -3 >/dev/null",
        "git commit -m \"$(cat <<'E'\na\nE\n)\"",
    ]
    others = [
        "npm test; ls", "sudo npm test", "A=1 npm test", "./npm test", "npm test $x",
        "npm test > out", "npm test $(ls)", "npm test 'a", "cp src/a b", "sudo touch src/a", "",
    ]  # fmt: skip
    assert [x for x in approved + others if project.bash(x).decision == "allow"] == approved
    project.write("src/a")
    (project / "src/link").symlink_to("../hooks.yaml")
    assert project.file_tool("Write", "src/a").decision == "allow"
    assert project.file_tool("Write", "src/link").silent


def test_placeholders_in_text(project):
    names = "file file.name file.stem file.dir branch project tool_name".split()
    text = " ".join(f"{{{{ {name} }}}}" for name in names) + " {{.Names}}"
    project.rule(f"event: PreToolUse, match: {{writes: '*.py'}}, warn: '{text}'")
    shown = f"[r] src/a.b.py a.b.py a.b src main {project.root} Write {{{{.Names}}}}"
    assert project.file_tool("Write", "src/a.b.py").message == shown
    assert "\x1b" not in project.file_tool("Write", "\x1b[2J.py").message


def test_context_goes_once_to_each_conversation_and_subagent_and_again_after_compaction(project):
    project.rule("event: PreToolUse, context: Hello.")
    heard = [
        project.bash("ls", **who).context
        for who in ({}, {}, {"agent_id": "a"}, {"session_id": "b"})
    ]
    assert heard == ["Hello.", "", "Hello.", "Hello."]
    project.fire("SessionStart", source="compact")
    assert project.bash("ls").context == "Hello."


def test_context_from_a_file_and_a_command(project):
    project.write("notes.md", b"\xef\xbb\xbfFrom a file.\r\n")
    project.apply("""
        rules:
          a: {event: SessionStart, context: {file: notes.md, repeat: true}}
          b: {event: SessionStart, context: {command: "echo From {{ source }}."}}
    """)
    assert project.fire("SessionStart", source="startup").context == "From a file.\n\nFrom startup."
    assert project.fire("SessionStart", source="startup").context == "From a file."


def test_a_rewrite_touches_only_the_matched_commands_and_approves_nothing(project):
    project.rule("event: PreToolUse, match: {command: npm *}, rewrite: {replace: ^npm, with: pnpm}")
    given = {"command": "echo npm && CI=1 npm i 'a  b'", "description": "d"}
    reply = project.fire("PreToolUse", tool_name="Bash", tool_input=given)
    assert reply.decision is None
    assert reply.specific["updatedInput"] == {**given, "command": "echo npm && CI=1 pnpm i 'a  b'"}


@pytest.mark.parametrize("guard_scope", ["project", "user"])
def test_guards_judge_a_rewritten_call(project, guard_scope):
    guard = "g: {event: PreToolUse, match: {command: b}, deny: No.}"
    if guard_scope == "user":
        project.write(project.home / ".claude/hooks.yaml", f"rules: {{{guard}}}")
        project.hookc("apply", "--scope", "user")
    rewrite = "r: {event: PreToolUse, match: {command: a}, rewrite: {replace: a, with: b}}"
    project.apply(f"rules: {{{rewrite}, {guard if guard_scope == 'project' else ''}}}")
    assert project.bash("a").decision == "deny"


def test_a_rewrite_of_another_field(project):
    project.rule(
        "event: PreToolUse, match: {tool: WebFetch}, rewrite: {field: url, replace: '^http:', with: 'https:'}"
    )
    reply = project.fire("PreToolUse", tool_name="WebFetch", tool_input={"url": "http://a"})
    assert reply.specific["updatedInput"] == {"url": "https://a"}


def test_a_payload_in_another_layout_gets_the_same_answer(project):
    project.rule("event: PreToolUse, match: {command: touch marker}, deny: No.")
    old = {"tool_input": {"command": "touch marker"}, "new": [{}], "tool_name": "Bash"}
    for text in (json.dumps(old), json.dumps(old, indent=2), "\ufeff " + json.dumps(old) + "\r\n"):
        assert project.fire("PreToolUse", raw=text.encode()).decision == "deny"


@pytest.mark.parametrize("effect", ["run: touch x", "snapshot: "])
@pytest.mark.parametrize("denial", ["require: 'false'", "script: no.sh", "deny: No."])
def test_nothing_with_effects_runs_for_a_call_that_a_later_rule_denies(project, effect, denial):
    project.write("no.sh", "exit 2")
    project.apply(
        f"rules: {{a: {{event: PreToolUse, {effect}}}, b: {{event: PreToolUse, {denial}}}}}"
    )
    assert project.bash("ls").decision == "deny"
    assert not (project / "x").exists() and project.git("for-each-ref") == ""


@pytest.mark.parametrize(("template", "branch", "line"), [
    (r"\1{{ branch }}", "123-fix", "say 123-fix"),
    (r"\1\{{ branch }}", "1", r"say \1"),
    (r"\1{{ branch }}", "a$(b)", "say 'a$(b)'"),
    (r'\1"on {{ branch }}"', "a$(b)", """say "on "'a$(b)'\"\""""),
])  # fmt: skip
def test_a_placeholders_value_is_no_part_of_a_rewrites_template(project, template, branch, line):
    project.git("checkout", "-q", "-b", branch)
    project.rule(f"event: PreToolUse, rewrite: {{replace: '(say )it', with: '{template}'}}")
    assert project.bash("say it").specific["updatedInput"] == {"command": line}


@pytest.mark.parametrize("events", ["[FileChanged, ConfigChange]", "FileChanged"])
def test_a_watched_file_is_matched_by_its_name(project, events):
    project.rule(f"event: {events}, match: {{file_path: .envrc}}, run: echo >> seen")
    for name in (".envrc", "other"):
        project.fire("FileChanged", file_path=str(project / name))
    assert (project / "seen").read_text() == "\n"
