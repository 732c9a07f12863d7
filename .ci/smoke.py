"""From `hookc init` to a denial, by each shell of this system. For CI on macOS and Windows."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main(home: Path) -> None:
    root = home / "my project"
    root.mkdir()
    env = {**os.environ, "HOME": str(home), "CLAUDE_PROJECT_DIR": str(root)}
    env.update(HOOKC_STATE_DIR=str(home / "state"), CLAUDE_CONFIG_DIR=str(home / "config"))
    subprocess.run(["git", "init", "-q"], cwd=root, env=env, check=True)
    for verb in ("init", "apply", "check", "doctor"):
        subprocess.run([sys.executable, "-m", "hookc", verb], cwd=root, env=env, check=True)
    settings = json.loads((root / ".claude/settings.json").read_text())
    command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    secret = ".env" if sys.platform == "linux" else ".ENV"
    for shell in filter(None, map(shutil.which, ("sh", "pwsh", "powershell"))):
        for line, is_denied in ((f"cat {secret}", True), ("git status", False)):
            call = {"cwd": str(root), "tool_name": "Bash", "tool_input": {"command": line}}
            payload = json.dumps(call).encode()
            said = subprocess.check_output([shell, "-c", command], input=payload, env=env)
            if not (b"[secrets/read]" in said if is_denied else not said):
                sys.exit(f"{shell} answered `{line}` with {said!r}")
        print(f"{shell}: as expected")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch).resolve())
