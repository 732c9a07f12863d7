"""Saves all that one release of hookc writes: python capture.py HOOKC_PROGRAM OUTPUT.tar.xz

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

BASE = Path("/tmp/hookc-release")  # files hold this path, and some are named by a hash of it
ROOT = BASE / "home/project"
FILES = {
    "home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    "home/.claude/hooks.yaml": "rules:\n  mine: {event: PreToolUse, match: {command: mine}, deny: Mine.}\n",
    "home/policy/hooks.yaml": "rules:\n  shared: {event: PreToolUse, match: {command: shared}, script: check.sh}\n",
    "home/policy/check.sh": "echo Shared. >&2; exit 2\n",
    "home/project/hooks.yaml": """\
agents: [claude, codex, gemini, copilot, cursor]
use: [destructive, git, secrets, self-protect, safe-commands, undo, {git: ../policy, as: acme}]
folders: [api]
rules:
  guard: {event: PreToolUse, match: {command: touch marker*}, deny: No.}
  old: {event: PreToolUse, match: {command: old}, rewrite: {replace: old, with: new}}
  own: {event: PreToolUse, match: {command: scripted}, script: guard.sh}
  tests: {event: Stop, require: {command: echo >> ../runs, inputs: "*.txt"}}
  edited: {event: Stop, match: {changed: "*.md"}, warn: "Edited {{ files }}."}
  todo: {event: Stop, match: {changed: "*.md", adds: "*TODO*"}, warn: "{{ lines }}"}
  lint: {event: SubagentStop, require: "echo >> ../lints; echo untidy; false"}
  first: {event: PreToolUse, match: {command: ship}, unless: {earlier: {command: touch built}}, deny: Build.}
  net: {event: Stop, snapshot: }
  native: {event: SessionEnd, native: echo bye}
  undo/save: {save: {keep: 3650d}}
""",
    "home/project/guard.sh": "echo Scripted. >&2; exit 2\n",
    "home/project/api/hooks.yaml": "rules:\n  inner: {event: PreToolUse, match: {command: inner}, ask: Sure?}\n",
    "home/project/hooks.local.yaml": "rules:\n  git/drop-stash: {deny: Never.}\n",
    "home/project/a.txt": "saved\n",
    "home/project/draft.md": "before the turn\nTODO of the person's\n",
    "home/project/.gitignore": "data\n",
    "home/project/data/results.csv": "ignored, and the only copy\n",
    "home/project/plan.txt": "the person's plan\n",
    "home/project/notes/only.copy": "the only copy\n",
}


def environment():
    return {
        "PATH": os.environ["PATH"],
        "HOME": f"{BASE}/home",
        "HOOKC_STATE_DIR": f"{BASE}/state",
        "CLAUDE_PROJECT_DIR": str(ROOT),
    }


def run(*argv, stdin="", cwd=ROOT):
    subprocess.run(argv, cwd=cwd, env=environment(), input=stdin, text=True, check=True)


def fire(event, session="s1", **fields):
    hooks = json.loads((ROOT / ".claude/settings.json").read_text())["hooks"]
    payload = json.dumps({"session_id": session, "cwd": str(ROOT), **fields, "id": "1"})
    run("sh", "-c", hooks[event][0]["hooks"][0]["command"], stdin=payload)


def bash(line, event="PreToolUse", session="s1"):
    fire(event, session, tool_name="Bash", tool_input={"command": line})


def carry_out(line, session="s1"):
    bash(line, session=session)
    run("sh", "-c", line)
    bash(line, "PostToolUse", session)


def install(program):
    for folder in (BASE / "home/policy", ROOT):
        run("git", "init", "-q", "-b", "main", "--template=", cwd=folder)
    run("git", "add", "-A", cwd=BASE / "home/policy")
    run("git", "commit", "-qm", "v1", cwd=BASE / "home/policy")
    for verb in ("update", "apply --scope user", "apply", "export --plugin ../plugin"):
        run(program, *verb.split())


def converse(program):
    """One finished turn, and one of another conversation that is still open."""
    fire("UserPromptSubmit", prompt="go")
    bash("git push -f")
    bash("touch marker1")
    run(program, "allow-once", "guard", "--reason", "granted before the upgrade")
    carry_out("echo gone > plan.txt")
    carry_out("rm -r notes")
    carry_out("touch built")
    fire("SubagentStop", agent_id="helper")
    fire("Stop", stop_hook_active=False)
    fire("UserPromptSubmit", "s2", prompt="go on")
    (ROOT / "persons.md").write_text("written between calls\n")
    carry_out("echo TODO of the agent >> draft.md", "s2")


def review(program):
    server = subprocess.Popen([program, "serve", "--idle", "5"], cwd=ROOT, env=environment())
    time.sleep(3)
    port = json.loads((BASE / "state/review/server").read_text())["value"]["port"]
    plan = {"series_key": "k", "content": "# Dates\n", "author_kind": "agent", "source_tool": "t"}
    url = f"http://127.0.0.1:{port}/api/plans"
    run("curl", "-sf", "--noproxy", "*", "--json", json.dumps(plan), url)
    server.wait()


def anonymous(member):
    is_cache = member.name.startswith(("state/code", "state/python", "state/review/key"))
    member.uname = member.gname = ""
    return None if is_cache or member.name.endswith("review/command") else member


def main(program, output):
    shutil.rmtree(BASE, ignore_errors=True)
    for name, text in FILES.items():
        (BASE / name).parent.mkdir(parents=True, exist_ok=True)
        (BASE / name).write_text(text)
    install(program)
    converse(program)
    review(program)
    with tarfile.open(output, "w:xz") as archive:
        for name in ("home", "state"):
            archive.add(BASE / name, name, filter=anonymous)
    shutil.rmtree(BASE)


if __name__ == "__main__":
    main(*sys.argv[1:])
