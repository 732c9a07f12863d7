"""The commands that read much: check, stats --transcripts and plan --replay."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.hooks import DENIED
from benchmarks.scratch import Scratch, many_rules
from benchmarks.timing import compared, race, row
from hookc.agents.claude_code.places import transcript_folder_name

_CASES = Path(__file__).resolve().parents[1] / "tests/cases/commands.yaml"
_LOAD_ALL = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob("*.jsonl"):
    with path.open("rb") as file:
        for line in file:
            json.loads(line)
"""


def check(base: Path) -> Iterator[str]:
    project = Scratch(base, many_rules(100))
    source = "import yaml, cattrs, jinja2"
    checking, imports = project.hookc("check"), project.job(sys.executable, "-c", source)
    race(30, checking, imports)
    yield compared("`hookc check`, 100 rules", checking, f"`{source}`", imports, "≤ 2.5")


def _folder(project: Scratch) -> Path:
    folder = project.home / ".claude/projects" / transcript_folder_name(project.root)
    folder.mkdir(parents=True)
    return folder


def _step(project: Scratch, name: str, tool: str, given: dict[str, str], output: str) -> str:
    """One tool call with its hook's records, shaped like those that the client writes."""
    common = {"uuid": name * 2, "cwd": str(project.root), "gitBranch": "main", "version": "2.1"}
    use = {"type": "tool_use", "id": name, "name": tool, "input": given}
    result = {"type": "tool_result", "tool_use_id": name, "content": output}
    hook = {"hookName": f"PreToolUse:{tool}", "hookEvent": "PreToolUse"}
    ran = {"type": "hook_success", **hook, "command": "guard.sh", "durationMs": 37, "exitCode": 0}
    said = {"type": "hook_additional_context", **hook, "content": [f"Mind rule {name[-2:]}."]}
    records = (
        {"type": "assistant", "message": {"role": "assistant", "content": [use]}},
        {"type": "attachment", "attachment": ran},
        {"type": "attachment", "attachment": said},
        {"type": "user", "message": {"role": "user", "content": [result]}},
    )
    return "".join(json.dumps({**common, **r}, separators=(",", ":")) + "\n" for r in records)


def transcripts(base: Path) -> Iterator[str]:
    project = Scratch(base)
    folder, output = _folder(project), 'src/app.py:12:    return parse("text")\n' * 100
    steps = [_step(project, f"toolu_{n:08}", "Bash", {"command": "ls"}, output) for n in range(100)]
    text = "".join(steps)
    text = text[: text.index("\n", 650 * 10**6 // 2900) + 1]
    for number in range(2900):
        (folder / f"{number}.jsonl").write_text(text)
    stats = project.hookc("stats", "--transcripts", "--json")
    plain = project.job(sys.executable, "-c", _LOAD_ALL, str(folder))
    race(3, stats, plain)
    assert json.loads(stats.run())["transcripts"]["conversations"] == 2900
    case = "`stats --transcripts`, 650 MB in 2,900 files"
    yield compared(case, stats, "`json.loads` of every line", plain, "≤ 1.5")
    memory = stats.megabytes()
    yield row("Its memory", "150 MB", memory / 150, "≤ 1", f"{memory:.0f} MB")


def replay(base: Path) -> Iterator[str]:
    """No two calls are the same: six in ten are shell lines, the rest read and edit files."""
    project = Scratch(base)
    cases = yaml.safe_load(_CASES.read_text())
    lines = cases["allow"] + cases["dev-allow"] + cases["pass"]
    with (_folder(project) / "past.jsonl").open("w") as file:
        for number in range(10_000):
            tool = ("Bash", "Read", "Bash", "Edit", "Bash")[number % 5]
            given = {"command": f"{lines[number % len(lines)]}\n# {number}"}
            if tool != "Bash":
                given = {"file_path": f"{project.root}/src/{number}.py", "new_string": "x = 1"}
            file.write(_step(project, f"toolu_{number}", tool, given, "ok"))
    replaying, hook = project.hookc("plan", "--replay", "--json"), project.bash(DENIED)
    source = project.root / "hooks.yaml"
    rules = source.read_text()
    changes = {
        "one new rule": rules
        + "  no-curl: {event: PreToolUse, match: {command: curl *}, deny: No}",
        "a new approving pack": rules.replace("# - safe-commands", "- safe-commands"),
    }
    for change, text in changes.items():
        source.write_text(text)
        race(3, replaying, *[hook] * 30)
        found = json.loads(replaying.run())["replay"]
        assert found["calls"] == 10_000 and found["changed"]
        case = f"`plan --replay`, 10,000 calls, {change}"
        yield compared(case, replaying, "one hook run", hook, "≤ 200")


def team(base: Path) -> Iterator[str]:
    project = Scratch(base)
    project.bash("git push -f").run()
    record = json.loads((base / ".local/state/hookc/log/hookc.jsonl").read_text())
    with (base / "all.jsonl").open("w") as file:
        for number in range(10**6):
            print(
                json.dumps({**record, "conversation": str(number), "repo": f"r{number % 25}"}),
                file=file,
            )
    size = project.hookc("stats", "--from", f"{base}/all.jsonl").megabytes()
    yield row(
        "Memory of `stats --from`, a million lines", "150 MB", size / 150, "≤ 1", f"{size:.0f} MB"
    )
