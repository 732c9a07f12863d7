"""A scratch project with its own HOME, used the way people and the client use one."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

from support import forking

# The interpreter that hooks run on. `nox -s runtime` points it at each that is supported.
HOOK_PYTHON = os.environ.get("HOOKC_TEST_PYTHON", sys.executable)
BIN = Path(sys.executable).parent


class Reply:
    """What the client would make of all the handlers that ran."""

    def __init__(self, runs):
        self.runs = runs
        self.outputs = [json.loads(run.stdout) for run in runs if run.stdout.strip()]
        self.specific = {}
        decisions, reasons = [], []
        for output in self.outputs:
            own = output.get("hookSpecificOutput", {})
            self.specific.update(own)
            request = own.get("decision", {})
            decisions += [own.get("permissionDecision"), request.get("behavior")]
            decisions.append("deny" if output.get("decision") == "block" else None)
            reasons += [own.get("permissionDecisionReason"), request.get("message")]
            reasons.append(output.get("reason"))
        for run in runs:
            assert run.returncode in (0, 2), run.stderr
            assert b"Traceback" not in run.stderr or self.outputs, run.stderr
            if run.returncode == 2:
                decisions.append("deny")
                reasons.append(run.stderr.decode())
        self.decision = next((d for d in ("deny", "ask", "allow") if d in decisions), None)
        self.reason = "\n".join(filter(None, reasons))
        self.context = self.specific.get("additionalContext", "")
        self.message = "\n".join(output.get("systemMessage", "") for output in self.outputs)
        self.silent = not self.outputs and self.decision is None


def matcher_fits(matcher, value):
    if matcher in (None, "", "*") or value is None:
        return True
    if re.fullmatch(r"[\w\-, |]+", matcher):
        return value in re.split(r"[|,]", matcher)
    return re.search(matcher, value) is not None


def checked(done, status):
    done.output = done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, done.output
    return done


class Project:
    def __init__(self, base, name="my project", git=True):
        self.home = base / "home"
        self.root = self.home / name
        self.root.mkdir(parents=True)
        self.state = base / "state"
        self.tools = base / "bin"
        self.tools.mkdir(exist_ok=True)
        self.env = {
            "PATH": f"{self.tools}:{BIN}:/usr/local/bin:/usr/bin:/bin",
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "HOOKC_STATE_DIR": str(self.state),
            "HOOKC_PYTHON": HOOK_PYTHON,
            "HOOKC_NO_INTERNALS": os.environ.get("HOOKC_NO_INTERNALS", ""),
        }
        (self.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        if git:
            self.git("init", "-q", "-b", "main")

    def __truediv__(self, name):
        return self.root / name

    def write(self, name, text="", executable=False):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        if executable:
            path.chmod(0o755)
        return path

    def tool(self, name, body):
        """A stand-in program, first on PATH."""
        return self.write(self.tools / name, f"#!/bin/sh\n{body}\n", executable=True)

    def run(self, *argv, status=0, cwd=".", env=None, stdin=None):
        done = subprocess.run(
            argv,
            cwd=self.root / cwd,
            env={**self.env, **(env or {})},
            input=stdin or "",
            capture_output=True,
            text=True,
            timeout=600,
        )
        return checked(done, status)

    def follow(self, console):
        """Runs a block of the docs. A `…` in the expected output stands for anything."""
        for step in re.split(r"(?m)^\$ ", console)[1:]:
            command, _, expected = step.partition("\n")
            pattern = ".*".join(re.escape(piece) for piece in re.split(r"…\n?", expected))
            output = self.run("sh", "-c", command).stdout
            assert re.fullmatch(pattern, output, re.DOTALL), output

    def git(self, *arguments, **options):
        return self.run("git", *arguments, **options).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "work", "--allow-empty")

    def hookc(self, *arguments, status=0, cwd=".", **options):
        """With `env` or `stdin`, or beside another run, it gets a Python of its own."""
        if options or not forking.FREE.acquire(blocking=False):
            return self.run(
                sys.executable, "-m", "hookc", *arguments, status=status, cwd=cwd, **options
            )
        try:
            return checked(forking.run_hookc(arguments, self.root / cwd, self.env), status)
        finally:
            forking.FREE.release()

    def json(self, *arguments, **options):
        return json.loads(self.hookc(*arguments, "--json", **options).stdout)

    def apply(self, text):
        self.write("hooks.yaml", text)
        return self.hookc("apply")

    def rule(self, text, options=""):
        """Applies one rule, named r and given in YAML's flow style."""
        return self.apply(f"options: {{{options}}}\nrules:\n  r: {{{text}}}\n")

    def settings(self, name=".claude/settings.json"):
        path = self.root / name
        return json.loads(path.read_bytes()) if path.exists() else {}

    def files(self):
        paths = (p for p in self.root.rglob("*") if p.is_file() and ".git" not in p.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def commands(self, event, value=None, started_in="."):
        config = Path(self.env.get("CLAUDE_CONFIG_DIR", self.home / ".claude"))
        names = (
            config / "settings.json",
            f"{started_in}/.claude/settings.json",
            ".claude/settings.local.json",
        )
        groups = [g for name in names for g in self.settings(name).get("hooks", {}).get(event, [])]
        return [
            h["command"]
            for g in groups
            if matcher_fits(g.get("matcher"), value)
            for h in g["hooks"]
        ]

    def payload(self, event, **fields):
        data = {"session_id": "s1", "transcript_path": "/none", "cwd": str(self.root)}
        data = {**data, "permission_mode": "default", "hook_event_name": event, **fields}
        if "tool_name" in fields and event != "PermissionRequest":
            data.setdefault("tool_use_id", "toolu_1")
        return (
            json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(
                errors="backslashreplace"
            )
            + b"\n"
        )

    def hook_env(self, env=None, started_in="."):
        return {**self.env, "CLAUDE_PROJECT_DIR": str(self.root / started_in), **(env or {})}

    def fire(self, event, raw=None, env=None, shell=("sh",), started_in=".", **fields):
        """Runs the commands in the settings files, as the client would."""
        value = next(
            (fields[k] for k in ("tool_name", "source", "notification_type") if k in fields), None
        )
        payload = self.payload(event, **fields) if raw is None else raw
        return Reply([
            subprocess.run(
                [*shell, "-c", command],
                cwd=self.root,
                env=self.hook_env(env, started_in),
                input=payload,
                capture_output=True,
                timeout=120,
            )
            for command in self.commands(event, value, started_in)
        ])  # fmt: skip

    def bash(self, line, event="PreToolUse", **fields):
        return self.fire(event, tool_name="Bash", tool_input={"command": line}, **fields)

    def file_tool(self, tool, path, event="PreToolUse", content="", **fields):
        given = {"file_path": os.path.join(self.root, path), "content": content}
        return self.fire(event, tool_name=tool, tool_input=given, **fields)

    def carry_out(self, line, **fields):
        """Runs a harmless line between its two hooks, and returns their replies."""
        before = self.bash(line, **fields)
        done = self.run("bash", "-c", line, status=None)
        if done.returncode:
            return before, self.bash(line, "PostToolUseFailure", error=done.output, **fields)
        return before, self.bash(
            line,
            "PostToolUse",
            tool_response={"stdout": done.stdout, "stderr": done.stderr},
            **fields,
        )

    def during(self, line, work, **fields):
        """`work` stands in for the line, between its two hooks."""
        self.bash(line, **fields)
        work()
        return self.bash(line, "PostToolUse", tool_response={}, **fields)

    def script(self, body, **fields):
        """Carries out a program whose line shows nothing of what it does."""
        return self.during("tidy", lambda: self.run("sh", "-c", body), **fields)

    def edit(self, path, text, **fields):
        """Gives the file that text by an Edit, between its two hooks."""
        path = Path(os.path.normpath(self.root / path))
        old = path.read_text() if path.exists() else ""
        given = {"file_path": str(path), "old_string": old, "new_string": text}
        before = self.fire("PreToolUse", tool_name="Edit", tool_input=given, **fields)
        self.write(path, text)
        self.fire("PostToolUse", tool_name="Edit", tool_input=given, tool_response={}, **fields)
        return before

    def prompt(self, text="go", **fields):
        return self.fire("UserPromptSubmit", prompt=text, **fields)

    def stop(self, **fields):
        return self.fire("Stop", **{"stop_hook_active": False, **fields})

    def log(self):
        return [json.loads(line) for line in self.hookc("log", "--json").stdout.splitlines()]

    def settled(self):
        """How many runs the launcher has answered alone."""
        tally = self.state / "settled"
        return len(tally.read_text().splitlines()) if tally.exists() else 0
