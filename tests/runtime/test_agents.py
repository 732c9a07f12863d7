"""A rule means the same for each agent. tests/client/test_agents.py has the real clients."""

import json
import shutil

import pytest

from support.agents import EVERY_AGENT, FAKES, Codex, Copilot, Cursor, Gemini


def apply(project, *rules):
    lines = "".join(f"  r{n}: {{{rule}}}\n" for n, rule in enumerate(rules))
    return project.apply(f"{EVERY_AGENT}use: [secrets]\nrules:\n{lines}")


@pytest.fixture(params=FAKES)
def agent(request, project):
    return FAKES[request.param](project)


def test_guards(project, agent):
    name = type(agent).__name__.lower()
    apply(
        project,
        "event: PreToolUse, match: {command: touch marker}, deny: 'Not for {{ agent }}.'",
        "event: PreToolUse, match: {writes: '*.lock'}, ask: A lock file.",
        "event: PreToolUse, match: {command: 'touch *'}, run: touch ran",
        "event: PreToolUse, match: {writes: '*.lock'}, run: touch ran",
        "event: PreToolUse, agents: claude, match: {command: ls}, deny: No.",
    )
    denied, asked = (
        agent.before(("shell", "cd . && touch marker")),
        agent.before(("write", "a.lock", "x")),
    )
    assert denied.decision == "deny" and f"Not for {name}." in denied.text
    assert (asked.decision, "Ask the user" in asked.text) == (
        ("ask", False) if name == "copilot" else ("deny", True)
    )
    assert (project / "ran").exists() == (name == "copilot")
    assert agent.before(("shell", "cat .env")).decision == "deny"
    assert (
        agent.before(("shell", "ls")).outputs == agent.before(("write", "a.py", "x")).outputs == []
    )
    assert {record["agent"] for record in project.log()} == {name}
    assert [row["agent"] for row in project.json("stats")["agents"]] == [name]


def test_a_rewrite_comes_back_in_the_agents_own_keys(project, agent):
    apply(
        project,
        "event: PreToolUse, rewrite: {replace: ^npm, with: pnpm}",
        "event: PreToolUse, rewrite: {field: content, replace: colour, with: color}",
    )
    assert agent.before(("shell", "npm i")).rewritten["command"] == "pnpm i"
    rewritten = agent.before(("write", str(project / "a"), "colour\n")).rewritten
    assert rewritten == agent.write(str(project / "a"), "color\n")[1]


def test_a_script_gets_claudes_payload_and_answers_in_its_form(project, agent):
    project.write(
        "s.sh",
        """cat > seen; echo '{"hookSpecificOutput": {"permissionDecision": "deny"}, "suppressOutput": true}'""",
    )
    apply(project, "event: PreToolUse, script: s.sh")
    assert agent.before(("write", "a.py", "x\n")).decision == "deny"
    seen = json.loads((project / "seen").read_text())
    assert (seen["hook_event_name"], seen["tool_name"], seen["session_id"]) == (
        "PreToolUse",
        "Write",
        "s1",
    )
    assert seen["tool_input"] == {"file_path": str(project / "a.py"), "content": "x\n"}


@pytest.mark.parametrize("status", [0, 1, None])
def test_only_a_run_that_is_known_to_have_passed_counts(project, agent, status):
    apply(project, "event: Stop, require: {command: make test, run: false}")
    agent.fire("UserPromptSubmit", prompt="go")
    agent.fire("PreToolUse", agent.shell("make test"))
    agent.ran("make test", status)
    counts = status == 0 and not isinstance(agent, Codex)
    assert agent.fire("Stop").decision == (None if counts else "deny")


def test_a_failed_command_is_a_failure_whichever_event_brings_it(project):
    apply(
        project,
        "event: PostToolUse, context: Went well.",
        "event: PostToolUseFailure, context: Went badly.",
    )
    for agent in (Gemini(project), Copilot(project)):
        shutil.rmtree(project.state, ignore_errors=True)
        assert "badly" in agent.ran("make", 2).text and "well" in agent.ran("make", 0).text


@pytest.mark.parametrize("lost", ["runtime.zip", "hook.sh", "rules.json", "."])
def test_a_broken_folder_blocks_a_call_and_never_a_prompt_or_a_stop(project, agent, lost):
    apply(project, "event: Stop, require: 'false'")
    path = project / ".claude/hooks/hookc" / lost
    shutil.rmtree(path) if lost == "." else path.unlink()
    heard = agent.before(("shell", "cat .env"))
    assert (
        heard.decision == ("ask" if isinstance(agent, Copilot) else "deny")
        and "could not run" in heard.text
    )
    assert (
        agent.fire("UserPromptSubmit", prompt="go").decision is agent.fire("Stop").decision is None
    )


@pytest.mark.parametrize(("body", "decision"), [
    ("*** Add File: a.py\n+x\n*** Add File: db/b.sql\n+y", "deny"),
    ("*** Delete File: db/b.sql", "deny"),
    ("  *** Delete File: db/b.sql  ", "deny"),
    ("*** Update File: a.py\n*** Move to: db/a.py\n@@\n-x\n+y", "deny"),
    ("*** Update File: db/b.sql\n*** Move to: a.sql\n@@\n-x\n+y", "deny"),
    ("*** Update File: .env\n*** Move to: plain\n@@\n-x\n+y", "deny"),
    ("*** Update File: a.ts\n@@\n a\n@@\n+debugger", "deny"),
    ("*** Update File: a.ts\n@@\n debugger\n+b", None),
    ("*** Add File: a.ts\n+b\n*** Add File: a.py\n+debugger", None),
    ("*** Add File: a.py\n+*** Delete File: db/b.sql", None),
    ("*** Add File: a.py\n+b\n*** Update File: a.md\n@@\n+b", None),
    ("*** Add File: a.md\n+b", "deny"),
    ("nothing that is known", "deny"),
])  # fmt: skip
def test_each_file_of_a_patch_is_judged_alone(project, body, decision):
    apply(
        project,
        "event: PreToolUse, match: {writes: db/**}, deny: No.",
        "event: PreToolUse, match: {writes: '*.ts', content: /debugger/}, deny: No.",
        "event: PreToolUse, match: {tool: Write, writes: '*.md'}, deny: No.",
    )
    assert Codex(project).before(("patch", body)).decision == decision


def test_a_patch_is_approved_only_whole_and_a_line_not_by_its_files(project):
    apply(
        project,
        "event: PermissionRequest, match: [{writes: src/**}, {command: make}], allow: Fine.",
    )
    codex = Codex(project)
    calls = [
        codex.write("src/a", "x"),
        codex.patch("*** Add File: src/a\n+x\n*** Delete File: b"),
        codex.shell("touch src/a"),
    ]
    assert [codex.fire("PermissionRequest", call).decision for call in calls] == [
        "allow",
        None,
        None,
    ]


@pytest.mark.parametrize(("kind", "tool"), [
    (Gemini, ("run_shell_command", {"command": "touch a", "dir_path": "db"})),
    (Gemini, ("read_many_files", {"include": ["a", ".env"]})),
    (Gemini, ("web_fetch", {"prompt": "Compare https://a.example and https://b.example/x"})),
    (Gemini, ("mcp_db_drop_all", {})),
    (Gemini, ("glob", {"pattern": "*"})),
    (Copilot, ("my-db-drop_all", {})),
    (Copilot, ("view", '{"path": ".env"}')),
    (Copilot, ("grep", {"pattern": "x", "paths": ["src", ".env"]})),
    (Copilot, ("apply_patch", "*** Begin Patch\n*** Delete File: db/a\n*** End Patch")),
    (Cursor, ("Delete", {"path": "db/a"})),
    (Cursor, ("Read", {"file_path": ".env"})),
    (Codex, ("view_image", {"path": ".env"})),
    (Codex, ("mcp__db__drop_all", {})),
])  # fmt: skip
def test_an_agents_further_tools(project, kind, tool):
    apply(
        project,
        "event: PreToolUse, match: [{writes: db/**}, {tool: [mcp__db, mcp__my-db, Glob]}], deny: No.",
        "event: PreToolUse, match: {tool: WebFetch, tool_input.url: 'https://b.example/*'}, deny: No.",
    )
    heard = kind(project).fire("PreToolUse", tool)
    assert heard.decision == "deny" and "could not run" not in heard.text


def test_an_agents_own_name_for_a_tool_matches_only_there(project):
    apply(project, "event: PreToolUse, match: {tool: run_shell_command, command: ls}, deny: No.")
    assert [kind(project).before(("shell", "ls")).decision for kind in (Gemini, Codex)] == [
        "deny",
        None,
    ]


@pytest.mark.parametrize(("host", "fields"), [("copilot", {"timestamp": "1"}), ("cursor", {"cursor_version": "2.4"})])  # fmt: skip
def test_claudes_entry_stands_back_only_for_a_host_with_entries_of_its_own(project, host, fields):
    env = {FAKES[host].variable: str(project.root)}
    project.apply("use: [secrets]")
    assert b'"deny"' in project.bash("cat .env", env=env, **fields).runs[0].stdout
    project.apply(f"agents: [claude, {host}]\nuse: [secrets]")
    assert project.bash("cat .env", env=env, **fields).runs[0].stdout == b"{}\n"
    assert project.bash("cat .env", env=env).decision == "deny"  # Claude Code, started by the host
    (project / FAKES[host].settings).unlink()
    assert b'"deny"' in project.bash("cat .env", env=env, **fields).runs[0].stdout


def test_a_personal_change_cannot_leave_another_agent_without_the_rule(project):
    apply(project, "event: PreToolUse, match: {command: ls}, deny: No.")
    project.write("hooks.local.yaml", "rules: {r0: {deny: Never.}}")
    assert "holds only for claude" in project.hookc("apply").stderr
    assert "Never." in project.bash("ls").reason
    assert "No." in Codex(project).before(("shell", "ls")).text


def test_cursor_gets_json_for_every_call_and_no_follow_up_after_an_abort(project):
    apply(project, "event: Stop, require: 'false'")
    cursor = Cursor(project)
    for line in ("ls", "echo 'a'"):
        data = json.dumps(cursor.payload("PreToolUse", cursor.shell(line)))
        done = project.run(
            "sh", "-c", cursor.commands("PreToolUse")[0], stdin=data, env=cursor.env()
        )
        assert json.loads(done.stdout) == {}
    assert [
        cursor.fire("Stop", status=s, loop_count=0).decision for s in ("aborted", "completed")
    ] == [None, "deny"]


def ended(call_id, code, output=""):
    item = {"type": "CommandExecution", "id": call_id, "aggregated_output": output}
    return json.dumps({"payload": {"type": "item_completed", "item": {**item, "exit_code": code}}})


@pytest.mark.parametrize(("transcript", "counts"), [
    (ended("c1", 0), True),
    (ended("c1", 1, ended("c1", 0)), False),
    (ended("c1", None), False),
    (ended("c10", 0), False),
    (ended("c1", 0)[:-4], False),
])  # fmt: skip
def test_codex_s_status_is_that_of_this_call_in_its_transcript(project, transcript, counts):
    project.apply("""
        agents: [codex]
        rules:
          r: {event: PreToolUse, match: {command: git push}, unless: {earlier: {command: make}}, deny: No.}
    """)
    path = project.write("../rollout.jsonl", transcript + "\n")
    codex, about = Codex(project), {"transcript_path": str(path), "tool_use_id": "c1"}
    codex.fire("UserPromptSubmit", prompt="go")
    codex.fire("PostToolUse", codex.shell("make"), tool_response="out", **about)
    assert codex.before(("shell", "git push")).decision == (None if counts else "deny")
