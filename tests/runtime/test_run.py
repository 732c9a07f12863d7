"""`run` and `script`: other people's programs."""

import json

import pytest

from support import eventually, is_running

AWKWARD = "a b;$(touch x)'.py"


def after_write(project, name="a.py"):
    project.write(name)
    return project.file_tool("Write", name, "PostToolUse")


def running(project, action, match="{writes: '*.py'}"):
    project.tool("note", 'printf "<%s>" "$@" >> "$HOME/noted"; echo >> "$HOME/noted"')
    project.apply(f"rules:\n  r:\n    event: PostToolUse\n    match: {match}\n    {action}\n")


def noted(project):
    return (project.home / "noted").read_text().splitlines()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("{{ file }}", f"<{AWKWARD}>"),
        ('"{{ file }}"', f"<{AWKWARD}>"),
        ("'x {{ file }} y'", f"<x {AWKWARD} y>"),
        ('--in={{file}} "$(echo {{ files }})"', f"<--in={AWKWARD}><{AWKWARD}>"),
    ],
)
def test_a_file_name_is_one_argument_and_never_code(project, words, expected):
    running(project, f"run: note {words}")
    assert after_write(project, AWKWARD).silent
    assert noted(project) == [expected]
    assert not (project / "x").exists()


def test_file_runs_once_for_each_and_files_once_for_all(project):
    running(project, "run: ['note {{ file }}', 'note {{ files }}']")
    project.write("-a.py")
    project.write("src/b c.py")
    project.bash("touch -- -a.py 'src/b c.py' gone.py other.txt", "PostToolUse")
    assert noted(project) == ["<./-a.py>", "<src/b c.py>", "<./-a.py><src/b c.py>"]


def test_it_runs_at_the_root_with_the_payload_and_the_users_environment(project):
    running(project, 'run: cat > seen; note "$PWD" "$PYTHONPATH" "${HOOKC_PAYLOAD-}"')
    (project / "src").mkdir()
    project.file_tool(
        "Write", "a.py", "PostToolUse", cwd=str(project / "src"), env={"PYTHONPATH": "p"}
    )
    assert noted(project) == [f"<{project.root}><p><>"]
    assert json.loads((project / "seen").read_text())["tool_name"] == "Write"


def test_a_failure_goes_to_the_model_and_ends_the_list(project):
    running(project, "run: ['echo bad style; exit 3', touch later]")
    assert (
        after_write(project).context == "[r] `echo bad style; exit 3` failed (exit 3):\nbad style"
    )
    assert not (project / "later").exists()


def test_a_failure_goes_to_the_user_where_the_event_carries_no_context(project):
    project.rule("event: PostCompact, run: 'false'")
    assert "`false` failed" in project.fire("PostCompact").message


def test_every_and_background(project):
    running(
        project,
        "run: {command: 'while [ ! -e go ]; do sleep 0.1; done; note a', background: true, every: 1h}",
    )
    assert after_write(project).silent and after_write(project).silent  # neither waited
    project.write("go")
    assert eventually(lambda: (project.home / "noted").exists() and noted(project)) == ["<a>"]


@pytest.mark.parametrize(("end", "said"), [("sleep 600", "timed out after 1 s"), ("true", "")])
def test_children_do_not_outlive_a_command(project, end, said):
    running(project, f"run: {{command: 'sleep 600 & echo $! > child; {end}', timeout: 1}}")
    assert said in after_write(project).context
    eventually(lambda: not is_running(int((project / "child").read_text())))


def test_gigabytes_of_output_fit_in_little_memory(project):
    running(project, "run: head -c 2000000000 /dev/zero | tr '\\0' x; echo the end; false")
    project.write("a.py")
    capped = ("sh", "-c", 'ulimit -v 500000; exec sh "$@"', "sh")
    reply = project.file_tool("Write", "a.py", "PostToolUse", shell=capped)
    assert reply.context.endswith("xxxthe end") and len(reply.context) < 5000


def script(project, body, event="PreToolUse", more=""):
    project.write("hook.sh", f"#!/bin/sh\n{body}\n")  # with no run bit
    project.apply(f"rules: {{s: {{event: {event}, script: hook.sh}}, {more}}}")


@pytest.mark.parametrize(("body", "decision", "text"), [
    ("grep -q marker && echo Not that. >&2 && exit 2", "deny", "[s] Not that."),
    ("""echo '{"hookSpecificOutput":{"permissionDecision":"ask","permissionDecisionReason":"Hm."}}'""", "ask", "[s] Hm."),
    ("""echo '{"decision":"block","reason":"Old style."}'""", "deny", "[s] Old style."),
    ("echo oops >&2; exit 1", "ask", "oops"),
    ("echo '{not json'", "ask", "cannot be read"),
    ("echo plain text", None, ""),
])  # fmt: skip
def test_a_scripts_answer(project, body, decision, text):
    script(project, body)
    reply = project.bash("touch marker")
    assert reply.decision == decision and text in reply.reason


def test_a_scripts_answer_is_merged_with_the_rules(project):
    said = {"permissionDecision": "allow", "additionalContext": "Note."}
    answer = {"hookSpecificOutput": said, "systemMessage": "Hi.", "continue": True}
    script(project, f"echo '{json.dumps(answer)}'", more="a: {event: PreToolUse, ask: Sure?}")
    reply = project.bash("ls")
    assert (reply.decision, reply.context, reply.message) == ("ask", "Note.", "[s] Hi.")
    assert reply.outputs[0]["continue"] is True


def test_plain_output_is_context_where_the_client_takes_it_so(project):
    script(project, "echo Good morning.", "SessionStart")
    assert project.fire("SessionStart", source="startup").context == "Good morning."


@pytest.mark.parametrize(("new", "decision"), [("harmless", None), ("banned", "deny")])
def test_a_script_that_rewrites_the_input_loses_approval_and_is_judged(project, new, decision):
    answer = {"hookSpecificOutput": {"updatedInput": {"command": new}}}
    more = (
        "a: {event: PreToolUse, match: {command: ls}, allow: }, "
        "b: {event: PreToolUse, match: {command: banned}, deny: No.}, "
        "c: {event: PreToolUse, run: touch ran}"
    )
    script(project, f"echo '{json.dumps(answer)}'", more=more)
    reply = project.bash("ls")
    assert (reply.decision, (project / "ran").exists()) == (decision, not decision)
    assert reply.specific.get("updatedInput") == (None if decision else {"command": new})
