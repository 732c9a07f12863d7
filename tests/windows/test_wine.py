"""The compiler and the generated hooks on a Windows Python, under Wine. See `nox -s windows`.

MSYS2's bash cannot fork under Wine, so the launcher's own command starts Python here.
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
use: [destructive, git, secrets, safe-commands, undo]
rules:
  slow: {event: Stop, script: {path: slow.py, timeout: 2}}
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
        own = "Z:" + str(PYTHON.parent).replace("/", "\\")
        self.env.update(
            WINEPATH=f"{own};{own}\\Library\\bin;{own}\\Library\\usr\\bin",
            HOOKC_STATE_DIR="C:/state",
        )
        self.env["PYTHONPATH"] = ";".join(
            f"Z:{REPOSITORY / name}" for name in ("compiler", "runtime")
        )

    def run(self, *argv, stdin="", status=0):
        """Wine passes no HOME on, and Python needs real pipes."""
        start = "import os, subprocess, sys; os.environ['HOME'] = sys.argv[1]; sys.exit(subprocess.call(sys.argv[2:]))"
        env = {**self.env, "CLAUDE_PROJECT_DIR": ROOT}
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

    def fire(self, event, **fields):
        launcher = (self.root / ".claude/hooks/hookc/hook.sh").read_text()
        boot = re.search(r"(?s)-c '(import sys\n.*?)' ", launcher)[1]
        given = (ROOT + "\\.claude/hooks/hookc", "C:/state/code/", "claude", event, "ask")
        payload = json.dumps({"session_id": "s", "cwd": ROOT, **fields})
        return self.run("python", "-ISXutf8", "-c", boot, *given, stdin=payload, status=80)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    made = Windows(tmp_path_factory.mktemp("wine") / "prefix")
    (
        (made.root / "hooks.yaml").write_text(RULES),
        (made.root / ".env").touch(),
        (made.root / "a.txt").write_text("mine"),
    )
    (made.root / "slow.py").write_text("import time; time.sleep(600)")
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
])  # fmt: skip
def test_a_call(windows, tool, line, decision):
    said = windows.fire("PreToolUse", tool_name=tool, tool_input={"command": line})
    assert (
        "could not run" not in said
        and json.loads(said or "{}").get("hookSpecificOutput", {}).get("permissionDecision")
        == decision
    )


def test_a_check_is_ended_in_time(windows):
    assert "timed out" in windows.fire("Stop")


def test_undo(windows):
    assert not windows.fire(
        "PreToolUse", tool_name="PowerShell", tool_input={"command": "del a.txt"}
    )
    (windows.root / "a.txt").unlink()
    windows.run("python", "-m", "hookc", "undo")
    assert (windows.root / "a.txt").read_text() == "mine"
