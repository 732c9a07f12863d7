"""Saves all that one release of hookc writes: python capture.py HOOKC_PROGRAM OUTPUT.tar.gz

Run it once for each release that adds a format version, with that release's program.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
from pathlib import Path

BASE = Path("/tmp/hookc-release")  # some of the files hold this path
FILES = {
    "home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    "home/.claude/hooks.yaml": "rules:\n  mine: {event: PreToolUse, match: {command: mine}, deny: Mine.}\n",
    "home/project/hooks.yaml": """\
use: [destructive, git, secrets, self-protect, safe-commands]
folders: [api]
rules:
  guard: {event: PreToolUse, match: {command: touch marker}, deny: No.}
  old: {event: PreToolUse, match: {command: old}, rewrite: {replace: old, with: new}}
  own: {event: PreToolUse, match: {command: scripted}, script: guard.sh}
  tests: {event: Stop, require: echo >> ../runs}
  net: {event: Stop, snapshot: }
  native: {event: SessionEnd, native: echo bye}
""",
    "home/project/guard.sh": "echo Scripted. >&2; exit 2\n",
    "home/project/api/hooks.yaml": "rules:\n  inner: {event: PreToolUse, match: {command: inner}, ask: Sure?}\n",
    "home/project/hooks.local.yaml": "rules:\n  git/drop-stash: {deny: Never.}\n",
    "home/project/a.txt": "saved\n",
}


def main(program, output):
    shutil.rmtree(BASE, ignore_errors=True)
    for name, text in FILES.items():
        (BASE / name).parent.mkdir(parents=True, exist_ok=True)
        (BASE / name).write_text(text)
    root = BASE / "home/project"
    env = {"PATH": os.environ["PATH"], "HOME": f"{BASE}/home", "HOOKC_STATE_DIR": f"{BASE}/state"}
    env["CLAUDE_PROJECT_DIR"] = str(root)

    def run(*argv, stdin=""):
        subprocess.run(argv, cwd=root, env=env, input=stdin, text=True, check=True)

    def fire(event, **fields):
        hooks = json.loads((root / ".claude/settings.json").read_text())["hooks"]
        payload = json.dumps({"session_id": "s1", "cwd": str(root), **fields, "id": "1"})
        run("sh", "-c", hooks[event][0]["hooks"][0]["command"], stdin=payload)

    run("git", "init", "-q", "-b", "main", "--template=")
    for verb in ("apply --scope user", "apply", "export --plugin ../plugin"):
        run(program, *verb.split())
    fire("UserPromptSubmit", prompt="go")
    fire("PreToolUse", tool_name="Bash", tool_input={"command": "touch marker"})
    fire("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
    fire("Stop", stop_hook_active=False)
    server = subprocess.Popen([program, "serve", "--idle", "5"], cwd=root, env=env)
    time.sleep(3)
    port = json.loads((BASE / "state/review/server").read_text())["value"]["port"]
    plan = {"series_key": "k", "content": "# Dates\n", "author_kind": "agent", "source_tool": "t"}
    url = f"http://127.0.0.1:{port}/api/plans"
    run("curl", "-sf", "--noproxy", "*", "--json", json.dumps(plan), url)
    server.wait()

    def anonymous(member):
        is_cache = member.name.startswith(("state/code", "state/python", "state/review/key"))
        member.uname = member.gname = ""
        return None if is_cache else member

    with tarfile.open(output, "w:gz") as archive:
        for name in ("home", "state"):
            archive.add(BASE / name, name, filter=anonymous)


if __name__ == "__main__":
    main(*sys.argv[1:])
