"""A scratch project with a HOME of its own, and the jobs that the client would start in it."""

import json
import os
import re
import sys
import time
from pathlib import Path

from benchmarks.timing import Job

PYTHON = os.path.realpath(sys.executable)


class Scratch:
    def __init__(self, base: Path, rules: str = "", source: str = "") -> None:
        """With no rules it gets those of `hookc init`. `source` is a repository to copy."""
        self.home, self.root = base, base / "project"
        (self.root if source else self.root / "src").mkdir(parents=True)
        self.env = {
            "PATH": f"{Path(PYTHON).parent}:{os.environ['PATH']}",
            "HOME": str(base),
            "LANG": "C.UTF-8",
            "CLAUDE_PROJECT_DIR": str(self.root),
        }
        if source:
            self.job("git", "clone", "-q", "--shared", os.path.abspath(source), ".").run()
            (self.root / ".claude").mkdir(exist_ok=True)  # so that `init` picks Claude Code
            for name in (".claude/settings.json", ".claude/settings.local.json"):
                (self.root / name).unlink(missing_ok=True)  # its own hooks must not run
        else:
            self.job("git", "init", "-q", "-b", "main").run()
        if rules:
            (self.root / "hooks.yaml").write_text(rules)
        else:
            self.hookc("init").run()
        self.hookc("apply").run()
        if source:  # git reads again each file that is as new as its index, until that is renewed
            time.sleep(1)
            self.job("git", "status").run()

    def job(self, *argv: str, stdin: bytes = b"") -> Job:
        return Job(list(argv), self.root, dict(self.env), stdin)

    def hookc(self, *arguments: str) -> Job:
        return self.job(sys.executable, "-m", "hookc", *arguments)

    def commit(self) -> None:
        identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
        self.job("git", "add", "-A").run()
        self.job("git", *identity, "-c", "gc.auto=0", "commit", "-qm", "Start").run()

    def bare_python(self) -> Job:
        return self.job(PYTHON, "-IS", "-c", "pass")

    def hook(self, event: str, **fields: object) -> Job:
        """The command in settings.json, with a payload of the shape that the client sends."""
        session = "0b0e6c52-6d3c-4f6e-9d55-6a3f1c1d2e7b"
        payload = {
            "session_id": session,
            "transcript_path": f"{self.home}/.claude/projects/-project/{session}.jsonl",
            "cwd": str(self.root),
            "prompt_id": session[::-1],
            "permission_mode": "default",
            "effort": {"level": "medium"},
            "hook_event_name": event,
            **fields,
        }
        settings = json.loads((self.root / ".claude/settings.json").read_text())
        command = settings["hooks"][event][0]["hooks"][0]["command"]
        text = json.dumps(payload, separators=(",", ":"), ensure_ascii=False) + "\n"
        return self.job("sh", "-c", command, stdin=text.encode())

    def is_hooked(self, event: str, tool: str) -> bool:
        groups = json.loads((self.root / ".claude/settings.json").read_text())["hooks"].get(event)
        return bool(groups and re.fullmatch(groups[0].get("matcher", tool), tool))

    def tool(self, name: str, **given: object) -> Job:
        return self.hook("PreToolUse", tool_name=name, tool_input=given, tool_use_id="toolu_01")

    def bash(self, line: str) -> Job:
        return self.tool("Bash", command=line, description="Do the next step")

    def is_settled(self, job: Job) -> bool:
        """Whether the launcher answers alone, by its own tally."""
        tally = self.home / ".local/state/hookc/settled"
        tally.unlink(missing_ok=True)
        job.run()
        return tally.exists()


def many_rules(number: int) -> str:
    """Guards of the three usual kinds, with examples."""
    kinds = (
        ("command: {{program: tool{n} deploy, flags: -f|--force}}", "tool{n} deploy -f", "ls"),
        ("command: tool{n} publish *", "tool{n} publish x", "tool{n} pack"),
        ("writes: generated{n}/**", "generated{n}/a.py", "src/a.py"),
    )
    rule = "  r{n}: {{event: PreToolUse, match: {{%s}}, deny: No., examples: %s}}\n"
    return "rules:\n" + "".join(
        (rule % (match, f"{{{{hits: [{hit}], misses: [{miss}]}}}}")).format(n=n)
        for n in range(number)
        for match, hit, miss in [kinds[n % 3]]
    )
