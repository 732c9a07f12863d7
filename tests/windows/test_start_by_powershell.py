"""The entries as each agent runs them on Windows, by the real PowerShell of this system."""

import json
import shutil
import subprocess

import pytest

from support import needs
from support.agents import EVERY_AGENT, FAKES
from support.client import call, converse
from support.project import Project

FOLDER = ".claude/hooks/hookc"
RULES = """
rules:
  guard: {event: PreToolUse, match: {command: touch märker}, deny: Nö.}
  task: {event: TaskCompleted, deny: Not done.}
  check: {event: Stop, require: "false"}
"""
WINDOWS_KEYS = {"codex": "commandWindows", "gemini": "command", "copilot": "powershell"}


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path, "my [pröject] $x 'a'")
    made.apply(EVERY_AGENT + RULES)
    return made


def powershell():
    return needs("pwsh"), "-NoProfile", "-NonInteractive"


def handler_of(project, agent, event):
    fake = FAKES[agent](project)
    group = project.settings(fake.settings)["hooks"][fake.events.get(event, event)][0]
    return fake, group.get("hooks", [group])[0]


def before_a_call(project, agent, line, cwd="."):
    fake, handler = handler_of(project, agent, "PreToolUse")
    done = subprocess.run(
        [*powershell(), "-Command", handler[WINDOWS_KEYS[agent]]],
        cwd=project / cwd,
        env=fake.env(),
        input=json.dumps(fake.payload("PreToolUse", fake.shell(line)), ensure_ascii=False),
        capture_output=True,
        text=True,
    )
    if done.returncode == 2 and done.stderr:
        return "deny", done.stderr
    assert done.returncode == 0, done.stderr
    return fake.read(json.loads(done.stdout or "{}"))[0], done.stdout


def test_claude_codes_one_command_means_the_same_to_both_shells(project):
    for shell in (powershell(), ("sh",)):
        reply = project.bash("touch märker", shell=shell)
        assert (reply.decision, reply.reason) == ("deny", "[guard] Nö.")
        assert project.bash("touch other", shell=shell).silent
        done = project.fire("TaskCompleted", shell=shell)
        assert done.runs[0].returncode == 2 and "Not done" in done.reason
    assert "`false` failed" in project.stop(shell=powershell()).reason


def test_claude_codes_entry_finds_the_project_with_no_variable_as_in_vs_code(project):
    project.apply(RULES)
    (command,) = project.commands("PreToolUse")
    for line, decision in (("touch märker", "deny"), ("touch other", None)):
        call = {"tool_name": "run_in_terminal", "tool_input": {"command": line}}
        payload = {"timestamp": "2026-02-09T10:30:00Z", "hook_event_name": "PreToolUse", **call}
        done = project.run(*powershell(), "-Command", command, stdin=json.dumps(payload))
        said = json.loads(done.stdout or "{}").get("hookSpecificOutput", {})
        assert said.get("permissionDecision") == decision


def test_a_subfolder_s_entry_finds_the_launcher_above_it(project):
    project.write("sub/.keep")
    project.apply("folders: [sub]" + RULES)
    (group,) = project.settings("sub/.claude/settings.json")["hooks"]["PreToolUse"]
    payload = {"tool_name": "Bash", "tool_input": {"command": "touch märker"}}
    env = {**project.env, "CLAUDE_PROJECT_DIR": str(project / "sub")}
    argv = (*powershell(), "-Command", group["hooks"][0]["command"])
    assert "[guard]" in project.run(*argv, env=env, stdin=json.dumps(payload)).stdout


@pytest.mark.parametrize("agent", WINDOWS_KEYS)
def test_each_other_agent(project, agent):
    project.write("sub/.keep")
    decision, said = before_a_call(project, agent, "touch märker", "sub")
    assert decision == "deny" and "[guard]" in said
    assert before_a_call(project, agent, "touch other")[0] is None
    (project / FOLDER / "hook.ps1").write_text("")
    decision, said = before_a_call(project, agent, "touch other")
    assert decision == "deny" and "missing or damaged" in said


@pytest.mark.parametrize("damage", ["cut", "deleted"])
def test_a_damaged_launcher_blocks_a_call_and_never_a_stop(project, damage):
    path = project / FOLDER / "hook.ps1"
    path.write_bytes(path.read_bytes()[:-200]) if damage == "cut" else path.unlink()
    assert project.bash("ls", shell=powershell()).decision == "deny"
    (stop,) = project.commands("Stop")
    project.run(*powershell(), "-Command", stop, env=project.hook_env(), stdin="{}", status=1)


def test_no_runtime_and_no_python_get_on_error(project):
    (project / FOLDER / "runtime.zip").write_text("")
    reply = project.bash("ls", shell=powershell())
    assert reply.decision == "ask" and "missing or damaged" in reply.reason
    project.tool("python", "echo Python was not found; exit 49")
    (project.tools / "dirname").symlink_to(needs("dirname"))  # conda-forge's pwsh is a script
    bare = {"PATH": str(project.tools), "HOOKC_PYTHON": ""}
    reply = project.bash("ls", shell=powershell(), env=bare)
    assert reply.decision == "ask" and "no Python 3.9" in reply.reason


def test_undo_by_hand(project):
    project.apply("use: [undo]")
    project.write("a b.txt", "mine")
    project.bash("rm 'a b.txt'", shell=powershell())
    (project / "a b.txt").unlink()
    project.run(*powershell(), "-File", f"{FOLDER}/hook.ps1", "undo", "a b.txt")
    assert (project / "a b.txt").read_text() == "mine"
    project.run(*powershell(), "-File", f"{FOLDER}/hook.ps1", "undo", "nothing", status=1)


@pytest.mark.client
@pytest.mark.parametrize("is_there", [True, False])
def test_the_real_client(project, is_there):
    """`shell: powershell` is its default on Windows without Git Bash."""
    project.tool("pwsh", f'exec "{needs("pwsh")}" "$@"')
    settings = project.settings()
    for groups in settings["hooks"].values():
        groups[0]["hooks"][0]["shell"] = "powershell"
    project.write(".claude/settings.json", json.dumps(settings))
    if not is_there:
        shutil.rmtree(project / FOLDER)
    steps = [call("Bash", command=f"touch {name}") for name in ("märker", "fine")]
    done = converse(project, steps, "--allowedTools", "Bash")
    assert [(project / name).exists() for name in ("märker", "fine")] == [False, is_there]
    assert ("Nö." in done.heard) == is_there


@pytest.mark.parametrize("settings", [".cursor/hooks.json", ".claude/settings.json"])
def test_cursor_pipes_the_payload_into_the_entry(project, settings):
    project.apply(("agents: [cursor]" if "cursor" in settings else "") + RULES)
    cursor = FAKES["cursor"](project)
    hooks = project.settings(settings)["hooks"]
    group = (hooks.get("preToolUse") or hooks["PreToolUse"])[0]
    command = group.get("hooks", [group])[0]["command"]
    for line, decision in (("touch märker", "deny"), ("touch other", None)):
        payload = json.dumps(cursor.payload("PreToolUse", cursor.shell(line)), ensure_ascii=False)
        done = subprocess.run(
            [*powershell(), "-Command", f"@'\n{payload}\n'@ | & {command}"],
            cwd=project.root,
            env={**cursor.env(), "CLAUDE_PROJECT_DIR": str(project.root)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert (done.returncode, cursor.read(json.loads(done.stdout))[0]) == (0, decision)
