"""The compiler and the generated hooks on a Windows Python, under Wine. See `nox -s windows`.

Wine has neither PowerShell nor a working sh, so this starts Python with the text of hook.ps1. That
makes it a Windows without Git Bash.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from support import REPOSITORY, needs

pytestmark = pytest.mark.windows
PYTHON = Path(os.environ.get("HOOKC_TEST_WINDOWS", "."), "python.exe")
HOME, ROOT = "C:\\Users\\me", "C:\\Users\\me\\app"
RULES = """
agents: [claude, codex, gemini, cursor]
use: [destructive, git, secrets, safe-commands, undo]
rules:
  slow: {event: TaskCreated, script: {path: slow.py, timeout: 8}}
  backtracks: {event: PreToolUse, match: {tool: Slow, tool_input.text: "/(a+)+$/"}, ask: Really?}
  never: {event: PreToolUse, match: {tool: Slow}, deny: Never.}
  format: {event: PostToolUse, match: {writes: "*.md"}, run: "tidy --all {{ file }}"}
  check: {event: Stop, require: python -c 'print("still bad"); exit(1)'}
  piped: {event: SubagentStop, require: tidy | tidy}
"""
# Its child ends at once, and leaves an orphan that keeps a file open.
SLOW = """#!/usr/bin/env python3
import subprocess, sys, time
orphan = "import time; file = open('held', 'w'); time.sleep(600)"
subprocess.run([sys.executable, "-c", f"import subprocess; subprocess.Popen({[sys.executable, '-c', orphan]})"])
time.sleep(600)
"""


class Windows:
    def __init__(self, prefix):
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
        }
        subprocess.run([needs("winecfg"), "-v", "win10"], env=self.env, check=True)
        self.root = prefix / "drive_c/users/me/app"
        self.root.mkdir(parents=True)
        (prefix / "drive_c/tools").mkdir()
        (prefix / "drive_c/tools/tidy.cmd").write_text("@echo %* > tidied\r\n")
        (prefix / "dosdevices/unc/server").mkdir(parents=True)
        (prefix / "dosdevices/unc/server/share").symlink_to(self.root.parent)
        own = "Z:" + str(PYTHON.parent).replace("/", "\\")
        self.env.update(
            WINEPATH=f"{own};{own}\\Library\\bin;C:\\tools",
            HOOKC_STATE_DIR="C:/state",
        )
        self.env["PYTHONPATH"] = ";".join(
            f"Z:{REPOSITORY / name}" for name in ("compiler", "runtime")
        )

    def run(self, *argv, stdin="", status=0, root=ROOT):
        """Wine passes no HOME on, and Python needs real pipes."""
        start = "import os, subprocess, sys; os.environ['HOME'] = sys.argv[1]; sys.exit(subprocess.call(sys.argv[2:]))"
        env = {**self.env, "CLAUDE_PROJECT_DIR": root}
        done = subprocess.run(
            ["wine", PYTHON, "-c", start, HOME, *argv],
            cwd=self.root,
            env=env,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=200,
        )
        assert done.returncode == status, done.stderr
        return done.stdout

    def fire(self, event, agent="claude", root=ROOT, status=80, **fields):
        launcher = (self.root / ".claude/hooks/hookc/hook.ps1").read_text()
        start = re.search(r"(?s)@'\n(.*?)\n'@", launcher)[1]
        given = (root + "\\.claude\\hooks\\hookc", "C:/state/code/", agent, event, "ask")
        payload = json.dumps({"session_id": "s", "cwd": root, **fields})
        argv = ("python", "-ISXutf8", "-c", start, *given)
        return self.run(*argv, stdin=payload, status=status, root=root)

    def decision(self, tool, given, **options):
        said = self.fire("PreToolUse", tool_name=tool, tool_input=given, **options)
        assert "could not run" not in said
        reply = json.loads(said or "{}")
        return reply.get("decision") or reply.get("hookSpecificOutput", {}).get(
            "permissionDecision"
        )


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    made = Windows(tmp_path_factory.mktemp("wine") / "prefix")
    for name, text in {"hooks.yaml": RULES, ".env": "", "a.txt": "mine", "slow.py": SLOW}.items():
        (made.root / name).write_text(text)
    made.run("python", "-m", "hookc", "apply")
    yield made
    subprocess.run(["wineserver", "-k"], env=made.env)


def test_the_output_is_the_same_bytes_as_here(windows, project):
    assert "up to date" in project.hookc("-C", str(windows.root), "check").stdout


@pytest.mark.parametrize(("tool", "line", "decision"), [
    ("PowerShell", "Remove-Item -Recurse -Force $HOME", "deny"),
    ("PowerShell", "Get-Content c:\\users\\ME\\app\\.EN*", "deny"),
    ("Bash", 'rm -rf "C:\\Users\\me"', "deny"),
    ("Bash", "cat /c/Users/me/app/.ENV", "deny"),
    ("Bash", "cat 'C:\\Users\\me\\notes.txt'", None),
    ("Bash", "cat 'c:\\users\\me\\app\\a.txt'", "allow"),
    ("Bash", "cat '\\\\localhost\\c$\\Users\\me\\app\\.e'*", "deny"),
])  # fmt: skip
def test_a_call(windows, tool, line, decision):
    assert windows.decision(tool, {"command": line}) == decision


@pytest.mark.parametrize(("line", "decision"), [
    ("Get-Content a.txt", "allow"),
    ("Get-Content \\\\server\\share\\app\\.EN*", "deny"),
    ("Get-Content \\\\server\\other\\app\\a.txt", None),
    ("Set-Content ..\\..\\..\\app\\hooks.yaml x; Remove-Item -Recurse ..\\..\\app", "deny"),
])  # fmt: skip
def test_a_project_on_a_server(windows, line, decision):
    root = "\\\\server\\share\\app"
    assert windows.decision("PowerShell", {"command": line}, root=root) == decision


@pytest.mark.parametrize(("agent", "tool"), [("codex", "Bash"), ("gemini", "run_shell_command")])
def test_another_agents_shell_is_powershell(windows, agent, tool):
    assert windows.decision(tool, {"command": "gc .\\.env"}, agent=agent) == "deny"


def test_a_script_is_ended_in_time_with_its_orphans(windows):
    assert "timed out" in windows.fire("TaskCreated")
    windows.run("python", "-c", "import os; os.remove('held')")  # refused while it is open


def test_matching_has_a_time_limit_that_weakens_no_deny(windows):
    said = windows.fire("PreToolUse", tool_name="Slow", tool_input={"text": "a" * 50 + "b"})
    assert "time limit" in said and '"deny"' in said


def test_commands_run_without_sh_if_they_are_simple(windows):
    def written(name):
        (windows.root / name).touch()
        return windows.fire("PostToolUse", tool_name="Write", tool_input={"file_path": name})

    assert not written("a b.md")
    assert (windows.root / "tidied").read_text().strip() == '--all "a b.md"'
    assert "would read one of its arguments as code" in written("a&echo x.md")
    assert "still bad" in json.loads(windows.fire("Stop"))["reason"]
    assert "needs Git for Windows" in json.loads(windows.fire("SubagentStop"))["systemMessage"]


def test_a_lock_holds_and_a_file_is_replaced_once_its_reader_is_done(windows):
    program = """if True:
        import threading
        from pathlib import Path
        from hookc.writing import write_file
        from hookc_runtime.base.lock import Lock
        with Lock("C:/state/lock"):
            print(Lock("C:/state/lock").is_held())
        print(Lock("C:/state/lock").is_held())
        threading.Timer(0.5, open("read.txt", "w").close).start()
        write_file(Path("read.txt"), b"new")
    """
    assert windows.run("python", "-c", program).split() == ["True", "False"]
    assert (windows.root / "read.txt").read_text() == "new"


def test_doctor_says_what_cannot_run(windows):
    report = json.loads(windows.run("python", "-m", "hookc", "doctor", "--json", status=1))
    said = [
        f"{one['where']} {one['message']}" for one in report["findings"] if one["code"] == "windows"
    ]
    assert said == ["rule piped its command is more than a program with arguments, and needs sh"]


def test_undo(windows):
    assert not windows.fire(
        "PreToolUse", tool_name="PowerShell", tool_input={"command": "del a.txt"}
    )
    (windows.root / "a.txt").unlink()
    windows.run("python", "-m", "hookc", "undo")
    assert (windows.root / "a.txt").read_text() == "mine"
