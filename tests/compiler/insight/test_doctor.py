"""`hookc doctor`, and the mistakes that leave a hook dead."""

import json

import pytest

RULES = """
    rules:
      guard: {event: PreToolUse, match: {command: touch marker}, deny: No.}
      effect: {event: [PreToolUse, Stop, SessionStart], run: touch ran}
"""


def findings(project, **options):
    done = project.hookc("doctor", "--json", status=None, **options)
    found = json.loads(done.stdout)["findings"]
    assert done.returncode == any(finding["level"] == "error" for finding in found)
    assert all(finding["fix"] for finding in found)
    return sorted({finding["code"] for finding in found})


def hook(command="true", event="PreToolUse", matcher="Bash", **more):
    return {
        "hooks": {
            event: [
                {"matcher": matcher, "hooks": [{"type": "command", "command": command, **more}]}
            ]
        }
    }


def test_a_healthy_project_lists_every_scope_and_carries_nothing_out(project):
    project.apply(RULES)
    project.write("../.claude/settings.json", json.dumps(hook("echo mine")))
    project.write(".claude/settings.local.json", json.dumps(hook("echo local", "Stop", "")))
    hooks = [(one["scope"], one["handler"]) for one in project.json("doctor")["hooks"]]
    assert set(hooks) == {("user", "echo mine"), ("project", "hookc"), ("local", "echo local")}
    assert "0 errors, 0 warnings" in project.hookc("doctor").stdout
    assert not (project / "ran").exists() and project.log() == []


@pytest.mark.parametrize(("harm", "codes"), [
    (lambda p: p.write("hooks.yaml", RULES.replace("No.", "Never.")), ["drift"]),
    (lambda p: p.write("hooks.yaml", "rulez:"), ["unknown-key"]),
    (lambda p: next(p.root.rglob("runtime.zip")).unlink(), ["drift", "entry"]),
    (lambda p: p.write(".gitignore", ".claude/\n"), ["ignored"]),
    (lambda p: p.write(".claude/settings.local.json", '{"disableAllHooks": true}'), ["disabled"]),
    (lambda p: p.write("../.claude/settings.json", '{"allowManagedHooksOnly": true}'), ["managed-only"]),
    (lambda p: p.write(".claude/settings.local.json", "{\n// off\n}"), ["bad-settings"]),
    (lambda p: p.rule("event: Stop, require: cd . && no-such-program -q"), ["missing-program"]),
    (lambda p: p.rule("event: PreToolUse, judge: Safe?"), ["unset-variable"]),
    (lambda p: p.fire("PreToolUse", raw=b"{"), ["recent-errors"]),
    (lambda p: p.env.update(HOOKC_STATE_DIR="/dev/null/x"), ["state"]),
    (lambda p: [p.tool(name, "exit 49") for name in ("python3", "python")] and p.env.pop("HOOKC_PYTHON"), ["entry"]),
])  # fmt: skip
def test_what_it_finds_around_hookc(project, harm, codes):
    project.apply(RULES)
    harm(project)
    assert findings(project) == codes


def test_a_subfolder(project):
    project.apply(RULES)
    project.write("src/a")
    assert findings(project, cwd="src") == ["subfolder"]


@pytest.mark.parametrize(("settings", "codes"), [
    (hook('black "$CLAUDE_TOOL_FILE_PATH"'), ["unset-variable"]),
    (hook('echo "${STDIN_JSON}" | jq .'), ["unset-variable"]),
    (hook('STDIN_JSON=$(cat); echo "$STDIN_JSON"'), []),
    (hook('"$CLAUDE_PROJECT_DIR"/reads.sh'), ["unset-variable"]),
    (hook("./good.sh"), ["relative-path"]),
    (hook('cd "$CLAUDE_PROJECT_DIR" && ./good.sh'), []),
    (hook('python3 "$CLAUDE_PROJECT_DIR/gone.py"'), ["missing-script"]),
    (hook('"$CLAUDE_PROJECT_DIR/plain.sh"'), ["not-executable"]),
    (hook('sh "$CLAUDE_PROJECT_DIR/plain.sh"'), []),
    (hook("grep -q rm && exit 1"), ["exit-1"]),
    (hook("exit 1", "PostToolUse"), []),
    (hook(matcher="bash"), ["dead-matcher"]),
    (hook(matcher="Bash(git *)"), ["dead-matcher"]),
    (hook(matcher="mcp__github"), ["dead-matcher"]),
    (hook(matcher="*.py"), ["dead-matcher"]),
    (hook(event="SessionStart", matcher="start"), ["dead-matcher"]),
    (hook(matcher="mcp__github__.*|Edit"), []),
    (hook(event="PreToolUsed"), ["unknown-event"]),
    (hook(timeout=30000), ["milliseconds"]),
    (hook(timeout=3600), []),
    (hook(type="prompt"), ["bad-handler"]),
    ({"hooks": {"Stop": [{"type": "command", "command": "true"}]}}, ["wrong-depth"]),
    (hook()["hooks"], ["wrong-depth"]),
])  # fmt: skip
def test_dead_hooks(project, settings, codes):
    project.write("good.sh", executable=True)
    project.write("plain.sh")
    project.write("reads.sh", "cat $CLAUDE_TOOL_FILE_PATH", executable=True)
    project.write(".claude/settings.json", json.dumps(settings))
    assert findings(project) == codes
