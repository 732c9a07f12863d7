"""Clients that run another agent's entry, on the payloads of their documentation."""

import json

import pytest

from support.agents import EVERY_AGENT, FAKES, Fake

RULES = """rules:
  line: {event: PreToolUse, match: {command: touch denied}, deny: No.}
  file: {event: PreToolUse, match: {writes: "*.lock"}, deny: No.}
  read: {event: PreToolUse, match: {reads: private}, deny: No.}
  text: {event: PreToolUse, match: {content: "*TODO*"}, deny: No.}
  asked: {event: PreToolUse, match: {command: touch asked}, ask: Hm.}
  stop: {event: Stop, deny: Go on.}
"""
PATCH = "*** Begin Patch\n*** Add File: a.lock\n+x\n*** End Patch"
EDITS = [{"filePath": name, "oldString": "a", "newString": "b"} for name in ("a.py", "a.lock")]


class VsCode(Fake):
    """It runs both files, ignores matchers, and sets no variable."""

    def commands(self, event):
        own = {"PreToolUse": "preToolUse", "Stop": "agentStop"}[event]
        copilots = self.project.settings(".github/hooks/hookc.json").get("hooks", {}).get(own, [])
        claudes = self.project.settings().get("hooks", {}).get(event, [])
        return [one["bash"] for one in copilots] + [g["hooks"][0]["command"] for g in claudes]

    def payload(self, event, tool=None, cwd=".", **fields):
        return {
            "timestamp": "2026-02-09T10:30:00.000Z",
            **super().payload(event, tool, cwd, **fields),
        }

    def read(self, output):
        own = output.get("hookSpecificOutput", {})
        return own.get("permissionDecision") or own.get("decision"), own.get("updatedInput")


@pytest.mark.parametrize("agents", ["claude", "copilot", "claude, copilot"])
def test_vs_code_is_guarded_once_by_either_entry(project, agents):
    project.apply(f"agents: [{agents}]\n{RULES}")
    code = VsCode(project)
    for tool, decision in [
        (("run_in_terminal", {"command": "touch denied", "isBackground": False}), "deny"),
        (("run_in_terminal", {"command": "touch asked"}), "ask"),
        (("run_in_terminal", {"command": "ls"}), None),
        (("create_and_run_task", {"task": {"command": "touch", "args": ["denied"]}}), "deny"),
        (("create_file", {"filePath": str(project / "a.lock"), "content": ""}), "deny"),
        (("create_file", {"filePath": (project / "a.lock").as_uri(), "content": ""}), "deny"),
        (("insert_edit_into_file", {"filePath": "a.py", "code": "# TODO"}), "deny"),
        (("replace_string_in_file", EDITS[0]), None),
        (("multi_replace_string_in_file", {"replacements": EDITS}), "deny"),
        (("editFiles", {"files": ["a.py", "a.lock"]}), "deny"),
        (("apply_patch", {"input": PATCH}), "deny"),
        (("read_file", {"filePath": "private"}), "deny"),
        (("mcp_my_fs_write_file", {"path": "a.lock", "content": ""}), "deny"),
    ]:
        heard = code.fire("PreToolUse", tool)
        assert (heard.decision, len(heard.outputs)) == (decision, int(bool(decision))), tool
    assert code.fire("Stop").decision == "block"
    next(project.root.rglob("runtime.zip")).unlink()
    assert code.fire("PreToolUse", ("run_in_terminal", {"command": "touch a"})).decision == "ask"


def test_cursor_is_guarded_by_claude_code_s_entry(project):
    project.apply(RULES)
    cursor = FAKES["cursor"](project)
    cursor.settings, cursor.events, cursor.variable = (
        ".claude/settings.json",
        {},
        "CLAUDE_PROJECT_DIR",
    )
    assert cursor.before(("shell", "touch denied")).decision == "deny"
    assert "Ask the user" in cursor.before(("shell", "touch asked")).text
    assert cursor.fire("PreToolUse", ("Delete", {"path": "a.lock"})).decision == "deny"
    assert cursor.before(("shell", "ls")).decision is None
    assert cursor.fire("Stop").decision == "deny"
    assert "Delete" in project.settings()["hooks"]["PreToolUse"][0]["matcher"].split("|")


def test_a_payload_of_no_known_form_is_no_pass(project):
    project.apply(EVERY_AGENT + RULES)
    raw = json.dumps({"action": {"kind": "exec", "line": "touch denied"}}).encode()
    assert project.fire("PreToolUse", raw=raw, tool_name="Bash").decision == "ask"
    for fake in (kind(project) for kind in FAKES.values()):
        assert fake.fire("PreToolUse", action="exec").decision in ("ask", "deny")


def test_in_cursor_s_whole_file_only_new_lines_are_content(project):
    project.write("a.py", "# TODO old\r\nx = 1\r\n")
    project.write(".cursor/hooks.json", '{\n  // ours\n  "version": 1\n}\n')
    project.apply("agents: [cursor]\n" + RULES)
    assert "// ours" in (project / ".cursor/hooks.json").read_text()
    project.write(
        ".cursor/hooks.json", (project / ".cursor/hooks.json").read_text().replace("// ours", "")
    )
    cursor = FAKES["cursor"](project)
    assert cursor.before(("edit", "a.py", "x = 1", "x = 2")).decision is None
    assert cursor.before(("edit", "a.py", "x = 1", "# TODO new")).decision == "deny"


def test_typing_into_copilot_s_shell_is_a_line(project):
    project.apply("agents: [copilot]\n" + RULES)
    typed = ("write_bash", {"shellId": "1", "input": "touch denied{enter}"})
    assert FAKES["copilot"](project).fire("PreToolUse", typed).decision == "deny"


def test_doctor_finds_what_keeps_a_rule_from_holding(project):
    project.apply("agents: [claude, codex, copilot, opencode]\nuse: [undo]\n")
    project.commit()
    project.fire("PreToolUse", tool_name="Sandbox", tool_input={"cmd": "ls"})
    project.fire("PreToolUse", tool_name="ReadTerminal", tool_input={})
    project.write(".github/copilot/settings.local.json", '{"disableAllHooks": true}')
    found = json.dumps(project.json("doctor")["findings"])
    assert "`Sandbox`" in found and "ReadTerminal" not in found and "disableAllHooks" in found
    project.git("worktree", "add", "../other")
    (project / ".codex/hooks.json").unlink()
    assert "In a linked worktree" in json.dumps(project.json("doctor", cwd="../other")["findings"])


def test_opencode_s_plugin_is_checked_and_removed(project):
    project.write("opencode.json", "{}")
    project.hookc("init")
    project.hookc("apply")
    plugin = project / ".opencode/plugins/hookc.js"
    plugin.write_text(plugin.read_text() + "// mine\n")
    assert "edited by hand" in project.hookc("check", status=1).stderr
    project.hookc("apply", "--force")
    project.hookc("remove")
    assert not list(project.root.glob(".opencode/**/*.js*"))
