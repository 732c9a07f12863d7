"""What the fuzzer tries. Each must end in a result or a named refusal, never another exception."""

import base64
import contextlib
import functools
import itertools
import json
import re
import tempfile
from pathlib import Path

import yaml

from hookc.agents.claude_code.samples import shell_call
from hookc.build.lowering.compile import compile_scope, rehearsals
from hookc.build.lowering.rehearsal import facts_of, rehearse
from hookc.build.plan.emit import emit
from hookc.build.targets import Target
from hookc.failure import Failure
from hookc.json_text import Document, without_comments
from hookc.language.diagnostics import Problems
from hookc.language.files import pack_names
from hookc.review.lines import moved_span
from hookc.review.rendering import as_html
from hookc_runtime.actions.review_plan.secrets import Hidden
from hookc_runtime.base.paths import TooLarge
from hookc_runtime.records.junit import Report
from hookc_runtime.records.log_lines import parsed
from hookc_runtime.repo.settings import settings_in
from hookc_runtime.runners.output import Reading
from hookc_runtime.runners.rows import RUNNERS
from hookc_runtime.secrets.dotenv import settings_in as dotenv_settings
from hookc_runtime.secrets.fetched import fetched_in
from hookc_runtime.secrets.known import Secrets
from hookc_runtime.secrets.outline import outline_of

TESTS = Path(__file__).resolve().parents[1]
_scratch = tempfile.TemporaryDirectory()
ROOT = Path(_scratch.name)


def compiled(data):
    (ROOT / "hooks.yaml").write_bytes(data)
    problems = Problems()
    scope = compile_scope(Target("project", ROOT), problems)
    return scope, problems


@functools.cache
def packs():
    return rehearsals([compiled(f"use: {pack_names()}".encode())[0]], ROOT)


def shell(data, tool="Bash", agent="claude"):
    """The line is only ever read."""
    text = data.decode(errors="surrogateescape")
    call = facts_of(
        "PreToolUse", {**shell_call(text), "tool_name": tool}, packs()[0].project, agent=agent
    )
    with contextlib.suppress(TooLarge):
        for command in call.line.commands if call.line else []:
            call.files_of(command)
        errors = rehearse(call, packs()).errors
        assert all(re.search("more than|too many|to look into", error) for error in errors), errors


def powershell(data):
    shell(data, "PowerShell")


def patch(data):
    shell(b"*** Begin Patch\n*** Delete File: a\n" + data, "apply_patch", "codex")


def secrets(data):
    """As a secret file, and as the result that is masked. No secret is left in that."""
    text = data.decode(errors="surrogateescape")
    (ROOT / "secret").mkdir(exist_ok=True)
    for name in (".env", ".netrc"):
        (ROOT / "secret" / name).write_bytes(data)
    known = Secrets([str(ROOT / "secret")], "/nowhere", {"masks": True})
    found = known.find(text, fetched_in(text, "", True))
    assert all(0 <= one.start < one.end for one in found)
    assert all(one.end <= other.start for one, other in itertools.pairwise(found))
    known.masked(base64.encodebytes(data).decode())


def mcp(data):
    """A tool's name, then lines of a field's name and its text."""
    name, *lines = data.decode(errors="surrogateescape").split("\n")
    given = {}
    for key, _, value in (line.partition(" ") for line in lines):
        try:
            given[key] = json.loads(value)
        except (ValueError, RecursionError):
            given[key] = value
    payload = {"tool_name": "mcp__a__" + name, "tool_input": given}
    with contextlib.suppress(TooLarge):
        errors = rehearse(facts_of("PreToolUse", payload, packs()[0].project), packs()).errors
        assert all(re.search("more than|too many|to look into", error) for error in errors), errors


def plan(data):
    text = data.decode(errors="replace").replace("\r", "")
    hidden = Hidden(text, [], [])
    assert hidden.restored(hidden.shown) == text
    assert "<script" not in as_html(hidden.shown)
    moved_span(text, text[len(text) // 3 :], 1, 2)


def tasks(data):
    """As the file of each task runner that hookc reads with a parser of its own."""
    folder = ROOT / "tasks"
    folder.mkdir(exist_ok=True)
    for name in ("mise.toml", "Taskfile.yml", "deno.jsonc", "turbo.json", "composer.json"):
        (folder / name).write_bytes(data)
    shell(f"cd {folder}; mise run a; task a; deno task a; turbo run a; composer a".encode())


def started(data):
    """As each kind of file that `deep` reads."""
    (ROOT / ".git").mkdir(exist_ok=True)
    for name in ("Makefile", "justfile", "package.json", ".git/config"):
        (ROOT / name).write_bytes(data)
    shell(b"make; make a; just; just a b; npm run a; pnpm -r a; git a")


def report(data):
    (ROOT / "report.xml").write_bytes(data)
    found = Report(str(ROOT), "report.xml", {}, True)
    assert found.fault or (found.ran and not found.failed)


def output(data):
    """As each runner's. A failure is never also a pass."""
    text = data.decode(errors="replace")
    for runner in (None, *RUNNERS):
        reading = Reading(text, runner)
        assert not (reading.is_pass and reading.shows_failure)


def dotenv(data):
    text = data.decode(errors="surrogateescape")
    assert all(isinstance(value, str) for _, value in dotenv_settings(text))
    outline_of(text)


def checkers(data):
    """As the settings of a type checker or a linter."""
    text = data.decode(errors="replace")
    assert all(one.number > 0 and str(one) is not None for one in settings_in(text))


def log(data):
    """As a line of the log."""
    record = parsed(data)
    assert record is None or record["v"] == 1


def settings(data):
    text = data.decode(errors="replace")
    with contextlib.suppress(Failure):
        document = Document(text, "a", comments=True)
        assert document.text() == text or not without_comments(text).strip("\ufeff \t\r\n")


def loader(data):
    with contextlib.suppress(Failure):
        scope, problems = compiled(data)
        assert all(
            problem.headline and problem.excerpt is not None for problem in problems.sorted()
        )
        if not problems.errors:
            emit(scope)


SEEDS = {
    "powershell": [
        "ri -r $HOME, 'a' | % { gc \"$(ls)\" > b }",
        "if ($a[0]) { iex @'\nx\n'@ } else { $b = @{c = 1} }",
        "cmd /c rd /s a & pwsh -e YQA=",
        "[IO.File]::Copy('a', \"b\"); & { rni a -NewName:b }",
        "$p = @{Path = 'a' + $b}; $q += @(1; 2); gc @p @q; gci a | % { ri (Join-Path $_.Name b) }",
        "sal x robocopy; x a b /MIR; pushd a; popd; New-Object IO.StreamReader((gi a).Delete())",
        "& ([scriptblock]::Create('cmd /c \"if exist a (findstr b c) else call format d:\"'))",
    ],
    "patch": [
        "*** Add File: test_a.py\n+x\n*** Update File: b\n*** Move to: c\n@@ d\n-e\n+f\n*** End of File\n*** End Patch"
    ],
    "started": [
        "A := $(shell b)\ndefine C\nd\nendef\na: b\n\t@rm $(A) $@\n%.o: ; $(C)",
        'x := "y"\na b="c": d\n  rm {{b}}',
        '{"workspaces": ["*"], "scripts": {"a": "run-s b*", "b": "make"}}',
        '[alias]\n a = "!rm \\"b\\"" ; c\n[include]\npath = d',
    ],
    "secrets": [
        'export A_KEY="q8Zr\\n2LmX0vTn5W" # b\nURL=db://c:p%40ssw0rd9@d/?token=a1b2c3d4e5\ntoken: |\n  x9y8z7w6v5',
        '{"a": ["-----BEGIN PRIVATE KEY-----\\nMIIEvQIBADANBgkqhkiG9w0\\n-----END PRIVATE KEY-----"]}',
        'kind: Secret\ndata:\n  a: azNKOXgwUXc3TA==\nvalue: {"data": {"b": "k3J9x0Qw7L"}}\n= Data =\nc  d',
        "machine a password k3J9x0Qw7L azNKOXgwUXc3TA==",
        "A_KEY=k3J9x0Qw7L\n\x1b[01;31m\x1b[Kk3J\x1b[m9x0Qw7L",
    ],
    "mcp": [
        'run_command\ncommand ["rm", "-r"]\nargs ["a"]\ncwd b',
        "execute_sql\nquery DROP TABLE a; -- 'b'",
        'edit_file\npath a\nedits [{"oldText": "b", "newText": "c"}]',
        "move_file\nsource a\ndestination b",
        "kubectl_generic\ncommand delete\nname a",
    ],
    "plan": [
        "# A\n\n1. **b/__c__.py** [d](e) token=a1b2c3d4 [REDACTED]\n\n| f |\n|---|\n| *g* |\n```h\ni\n```"
    ],
    "tasks": [
        '[tasks.a]\nrun = ["rm b", """c"""]\ndepends = ["d:*"]\n[env]\nE = { f = 1 }',
        "version: '3'\nvars: {B: c}\ntasks:\n  a:\n    deps: [d]\n    cmds:\n      - |\n        rm {{.B}}\n      - task: d",
        '{"tasks": {"a": {"command": "rm b", "dependsOn": ["^c"]}}, /* d */ "scripts": {"a": ["@e"]}}',
    ],
    "report": [
        '<testsuites><testsuite errors="0"><testcase name="a"><failure message="b">c</failure></testcase><testcase/></testsuite></testsuites>'
    ],
    "output": [
        "___ test_a ___\nE  assert 0\n=== short ===\nFAILED t.py::test_a - no\n1 failed, 2 passed in 0.1s\n",
        " FAIL  a.test.ts > b\nError: c\n Test Files  1 failed\n Tests  1 failed\n Start at 1\n Duration 2\n",
        "FAIL a.js\n  ● b › c\n    d\nTest Suites: 1 failed\nTests: 1 failed\nSnapshots: 0\nTime: 1\n",
        "--- FAIL: TestA (0.00s)\n    a_test.go:1: no\nFAIL\nFAIL\ta\t0.1s\nok  \tb\t0.1s\n",
        "---- a stdout ----\nb\ntest result: FAILED. 0 passed; 1 failed; finished in 0.0s\n",
        "not ok 1 - a\n  ---\n  error: b\n  ...\n# tests 1\n# pass 0\n# fail 1\n1 example, 1 failure\n",
    ],
    "dotenv": ["export A='b\nc' # d\nE=\"f\\n${G:-h}\"\n'I' = j k\nL: `m`\n"],
    "checkers": [
        '{"a": {"b": [1, "c"], // d\n"e": false}}',
        "[a.b]\nc = [\n'd',\n]\ne:\n  - f: g\n",
    ],
    "log": ['{"v": 1, "kind": "run", "rules": [{"name": "a"}], "approved": ["b"], "time": ""}'],
    "settings": ['// a\n{"b": [1, /* c */ "d//"], "hooks": {}} // e'],
}
TARGETS = ["shell", "loader", *SEEDS]


def seeds(target):
    if target in SEEDS:
        return [text.encode() for text in SEEDS[target]]
    if target == "shell":
        kinds = yaml.safe_load((TESTS / "cases/commands.yaml").read_text())
        return [line.encode() for lines in kinds.values() for line in lines]
    rules = yaml.safe_load((TESTS.parent / "hooks.yaml.example").read_text())["rules"]
    found = [yaml.safe_dump({"rules": {"a": rule}}).encode() for rule in rules.values()]
    for path in (TESTS / "compiler/diagnostics").glob("*.yaml"):
        lines = path.read_bytes().splitlines()
        found += [path.read_bytes(), *(b"rules:\n" + line for line in lines if b": {event" in line)]
    return found
