"""What a person feels: the mean over a day's lines, and all the hooks of a turn."""

import itertools
import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import Job, race, row

REPOSITORY = Path(__file__).resolve().parents[1]
LINES = REPOSITORY.parent / "shared/cases/everyday.txt"
_EDITED = ("src/app.py", "README.md", "tests/test_dates.py", "web/index.tsx", "package.json")
_CODE = 'def parse(text):\n    return datetime.strptime(text, "%Y-%m-%d")\n'
# Each other agent's settings, its event before a call, and its shell tool.
_OTHERS = {
    "codex": (".codex/hooks.json", "PreToolUse", "Bash"),
    "gemini": (".gemini/settings.json", "BeforeTool", "run_shell_command"),
    "copilot": (".github/hooks/hookc.json", "preToolUse", "bash"),
    "cursor": (".cursor/hooks.json", "preToolUse", "Shell"),
}


def _project(base: Path, rules: str = "", agent: str = "claude", pack: str = "") -> Scratch:
    project = Scratch(base, rules)
    scripts = {"test": "vitest run", "build": "tsc", "lint": "eslint ."}
    (project.root / "package.json").write_text(json.dumps({"scripts": scripts}))
    for name in ("app", "old", "scratch"):
        (project.root / f"src/{name}.py").write_text(f"# {name}\n{_CODE}")
    source = project.root / "hooks.yaml"
    source.write_text(source.read_text().replace("agents: [claude]", f"agents: [{agent}]"))
    if pack:
        project.hookc("add", pack).run()
    project.hookc("apply").run()
    return project


def _line_for(project: Scratch, agent: str, line: str) -> Job:
    if agent == "claude":
        return project.bash(line)
    settings, event, tool = _OTHERS[agent]
    group = json.loads((project.root / settings).read_text())["hooks"][event][0]
    handler, cwd = group.get("hooks", [group])[0], str(project.root)
    payload = {"session_id": "s", "cwd": cwd, "tool_name": tool, "tool_input": {"command": line}}
    if agent == "copilot":
        payload = {"sessionId": "s", "cwd": cwd, "toolName": tool, "toolArgs": {"command": line}}
    elif agent == "cursor":
        given = {"command": line, "working_directory": cwd}
        payload = {"conversation_id": "s", "tool_name": tool, "tool_input": given, "cwd": cwd}
    command = handler.get("bash") or handler["command"]
    job = project.job("sh", "-c", command, stdin=json.dumps(payload).encode())
    job.env[f"{agent.upper()}_PROJECT_DIR"] = job.env.pop("CLAUDE_PROJECT_DIR")
    return job


def _no_ops(project: Scratch, jobs: list[Job]) -> list[Job]:
    return [project.job("sh", "-c", "cat >/dev/null", stdin=job.stdin) for job in jobs]


def share(base: Path) -> Iterator[str]:
    project = _project(base)
    edits = [
        project.tool(tool, file_path=f"{project.root}/{name}", **given)
        for name in _EDITED
        for tool, given in (
            ("Edit", {"old_string": "pass", "new_string": _CODE, "replace_all": False}),
            ("Write", {"content": _CODE * 30}),
        )
    ]
    lines = [project.bash(line) for line in LINES.read_text().splitlines()]
    for name, jobs in (("everyday lines", lines), ("ordinary edits", edits)):
        settled = sum(map(project.is_settled, jobs))
        measured = f"{settled} of {len(jobs)}"
        yield row("Settled by the launcher", f"all {name}", settled / len(jobs), "≥ 0.5", measured)


def mean(base: Path) -> Iterator[str]:
    cases = [
        ("", "claude", "", "≤ 2.5"),
        (", with `safe-commands`", "claude", "safe-commands", "≤ 5"),
    ]
    cases += [(f", for `{agent}`", agent, "", "≤ 2.5") for agent in _OTHERS]
    for more, agent, pack, goal in cases:
        project = _project(base / (agent + pack), agent=agent, pack=pack)
        jobs = [_line_for(project, agent, line) for line in LINES.read_text().splitlines()]
        assert b"force-push" in _line_for(project, agent, "git push -f").run()
        nothing = _no_ops(project, jobs)
        race(15, *jobs, *nothing)
        own, other = (statistics.mean(job.ms for job in side) for side in (jobs, nothing))
        measured = f"{own:.1f} ms, {other:.1f} ms"
        yield row("Mean over everyday lines" + more, "a no-op hook", own / other, goal, measured)


def turn(base: Path) -> Iterator[str]:
    """Of five calls, three are shell lines, one reads a file and one edits it."""
    project = _project(base, (REPOSITORY / "hooks.yaml.example").read_text())
    (base / "bin").mkdir()
    for name in ("ruff", "pytest"):  # their own time is not hookc's
        (base / "bin" / name).symlink_to("/usr/bin/true")
    project.env["PATH"] = f"{base}/bin:{project.env['PATH']}"
    lines, names = iter(LINES.read_text().splitlines()), itertools.cycle(_EDITED)
    jobs = [project.hook("UserPromptSubmit", prompt="go")]
    for tool in ("Bash", "Read", "Bash", "Edit", "Bash") * 10:
        given = (
            {"command": next(lines)}
            if tool == "Bash"
            else {"file_path": f"{project.root}/{next(names)}"}
        )
        given.update({"old_string": "a", "new_string": _CODE} if tool == "Edit" else {})
        for event, more in (
            ("PreToolUse", {}),
            ("PostToolUse", {"tool_response": {"stdout": _CODE}}),
        ):
            if project.is_hooked(event, tool):
                jobs.append(project.hook(event, tool_name=tool, tool_input=given, **more))
    jobs.append(project.hook("Stop", stop_hook_active=False))
    nothing = _no_ops(project, jobs)
    for number in range(11):
        for job, other in zip(jobs, nothing, strict=True):
            if job is jobs[-1]:
                (project.root / "src/app.py").write_text(f"{number}\n")
            job.run()
            other.run()
    own, idle = (sum(job.ms for job in side) for side in (jobs, nothing))
    case = f"The {len(jobs)} hooks of a 50-call turn, with hooks.yaml.example"
    yield row(case, "as many no-op hooks", own / idle, "≤ 4", f"{own:,.0f} ms, {idle:,.0f} ms")
