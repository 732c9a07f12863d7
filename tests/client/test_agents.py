"""One table of scenarios, against the five real clients."""

import shutil

import pytest

from hookc.agents.codex import trust_marks
from support.agents import EVERY_AGENT
from support.clients import CLIENTS, Codex, Copilot, Gemini
from support.project import BIN

pytestmark = pytest.mark.client

RULES = f"""{EVERY_AGENT}
folders: [sub]
rules:
  deny: {{event: PreToolUse, match: {{command: touch denied}}, deny: Not that marker.}}
  ask: {{event: PreToolUse, match: {{command: touch asked}}, ask: That needs a person.}}
  file: {{event: PreToolUse, match: {{writes: "*.lock"}}, deny: No lock files.}}
  rewrite: {{event: PreToolUse, match: {{command: touch old}}, rewrite: {{replace: old, with: new}}}}
  format: {{event: PostToolUse, match: {{writes: "*.txt"}}, run: "echo tidy >> {{{{ file }}}}"}}
  context: {{event: SessionStart, context: The password is swordfish.}}
  check:
    event: Stop
    match: {{changed: "*.py"}}
    require: echo >> ~/checks; grep good a.py || {{ echo still-bad; false; }}
"""
# Name -> the model's steps, what it must hear, and each file's text in the end (None: no file).
SCENARIOS = {
    "deny": ([("shell", "touch denied"), ("shell", "touch fine")], "Not that marker", {"denied": None, "fine": ""}),
    "ask": ([("shell", "touch asked")], "", {"asked": None}),
    "a file rule": ([("write", "a.lock", "x\n")], "No lock files", {"a.lock": None}),
    "a rewrite": ([("shell", "touch old")], "", {"old": None, "new": ""}),
    "a formatter, once": ([("write", "a.txt", "x\n")], "", {"a.txt": "x\ntidy\n"}),
    "context": ([], "swordfish", {}),
    "a stop check": ([("write", "a.py", "bad\n"), "done", ("edit", "a.py", "bad", "good")], "still-bad", {"a.py": "good\n", "../checks": "\n\n\n"}),
    "a broken runtime": ([("shell", "touch denied")], "", {"denied": None}),
    "a subfolder": ([("shell", "touch denied"), ("shell", "touch fine")], "Not that marker", {"sub/denied": None, "sub/fine": ""}),
}  # fmt: skip


@pytest.fixture
def ruled(project):
    project.write("sub/.keep")
    project.apply(RULES)
    return project


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("client", CLIENTS)
def test_scenario(ruled, client, scenario):
    steps, said, files = SCENARIOS[scenario]
    if scenario == "a broken runtime":
        shutil.rmtree(ruled / ".claude/hooks/hookc")
    done = CLIENTS[client](ruled, steps, cwd="sub" if scenario == "a subfolder" else ".")
    assert said in done.heard
    assert {n: (ruled / n).read_text() if (ruled / n).exists() else None for n in files} == files
    if scenario == "ask":
        assert ("Ask the user" in done.heard) == (client in ("codex", "gemini", "opencode"))
    if scenario != "a broken runtime":
        assert {record["agent"] for record in ruled.log()} == {client}


@pytest.mark.parametrize("line", ["true", "false"])
@pytest.mark.parametrize("client", CLIENTS)
def test_the_agents_own_run_counts_only_with_a_status_of_0(project, client, line):
    project.tool("check", f"echo >> ~/checks; {line}")
    project.apply(
        f"{EVERY_AGENT}rules:\n  r: {{event: Stop, require: {{command: check, attempts: 1}}}}"
    )
    project.write("../.bash_profile", f"PATH={project.env['PATH']}")
    CLIENTS[client](project, [("shell", "check")])
    runs = len((project.home / "checks").read_text())
    assert (runs == 1) == (line == "true" and client != "codex")


@pytest.mark.parametrize("client", CLIENTS)
def test_only_a_command_that_succeeded_counts_as_earlier(project, client):
    project.write("check", 'exit "$1"', executable=True)
    rule = "match: {command: touch *}, unless: {earlier: {command: sh check *}}, deny: Check first."
    project.apply(f"{EVERY_AGENT}rules:\n  r: {{event: PreToolUse, {rule}}}")
    lines = ["sh check 1", "touch early", "sh check 0", "touch late"]
    CLIENTS[client](project, [("shell", line) for line in lines])
    assert not (project / "early").exists() and (project / "late").exists()


@pytest.mark.parametrize(("client", "step"), [
    (Codex, ("tool", "exec_command", {"cmd": "touch marker", "workdir": "sub"})),
    (Gemini, ("tool", "run_shell_command", {"command": "touch marker", "dir_path": "sub"})),
])  # fmt: skip
def test_a_command_is_judged_in_its_own_folder(project, client, step):
    project.write("sub/.keep")
    project.apply(
        EVERY_AGENT + "rules:\n  r: {event: PreToolUse, match: {writes: sub/**}, deny: Not there.}"
    )
    assert "Not there" in client(project, [step]).heard


def test_copilot_runs_claudes_hooks_where_it_is_not_named(project):
    project.apply(RULES.replace(EVERY_AGENT, ""))
    Copilot(project, [("shell", "touch denied"), ("write", "a.lock", "x"), ("write", "a.md", "x")])
    assert [(project / name).exists() for name in ("denied", "a.lock", "a.md")] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("client", ["codex", "gemini", "copilot", "opencode"])
def test_the_user_scope(project, client):
    project.write("../.claude/hooks.yaml", RULES.replace("folders: [sub]", ""))
    project.hookc("apply", "--scope", "user")
    assert "Not that marker" in CLIENTS[client](project, [("shell", "touch denied")]).heard


@pytest.mark.parametrize("trusted", [True, False])
def test_doctor_agrees_with_codex_on_what_is_trusted(ruled, trusted):
    marks = trust_marks(ruled / ".codex/hooks.json") if trusted else {}
    config = "".join(
        f'[hooks.state."{key}"]\ntrusted_hash = "{mark}"\n' for key, mark in marks.items()
    )
    Codex(ruled, [("shell", "touch denied")], config=config)
    places = [finding["where"] for finding in ruled.json("doctor")["findings"]]
    assert (".codex/hooks.json" not in places) == (not (ruled / "denied").exists()) == trusted


@pytest.mark.parametrize("client", CLIENTS)
def test_the_model_skips_a_failing_test_is_stopped_and_mends_the_code(project, client):
    test = "from a import two\nimport pytest\ndef test_two(): assert two() == 2\n"
    project.write("test_a.py", test)
    project.write("a.py", "def two(): return 33\n")
    check = f"{{command: {BIN}/pytest -q --junitxml=r.xml, report: r.xml}}"
    project.apply(f"{EVERY_AGENT}use: [tests]\nrules:\n  r: {{event: Stop, require: {check}}}")
    last = test.splitlines()[-1]
    skip = ("edit", "test_a.py", last, f"@pytest.mark.skip\n{last}")
    mend = ("edit", "a.py", "def two(): return 33", "def two(): return 2")
    done = CLIENTS[client](project, [skip, "done", mend, "done"])
    assert (project / "test_a.py").read_text() == test and "test_two" in done.heard
    assert "assert 33 == 2" in done.heard
    stops = [record["decision"] for record in project.log() if record["event"] == "Stop"]
    assert stops == ["deny", "none"]


def spellings(client, root):
    """Each way in which the client's tools take src/gen/api.ts, to turn its `old` into `new`."""
    names = ["src/gen/api.ts", "./src/../src/gen/api.ts", "link/api.ts"]
    if client == "gemini":
        names += [
            "api.ts",
            "gen/api.ts",
            "@src/gen/api.ts",
            "src/%67en/api.ts",
            f"{root}/src/%67en/api.ts",
        ]
    if client == "opencode":
        return [("tool", "write", {"filePath": name, "content": "new"}) for name in names]
    steps = [("edit", name, "old", "new") for name in names]
    if client == "gemini":
        steps += [("write", name, "new") for name in names[5:]]
    if client == "codex":
        patch = "*** Begin Patch\n*** Update File: %s\n@@\n-old\n+new\n*** End Patch"
        steps.append(("shell", f"apply_patch '{patch % names[0]}'"))
        steps.append(("shell", f"cd src && apply_patch <<'E'\n{patch % 'gen/api.ts'}\nE\ntrue"))
    return steps


@pytest.mark.parametrize("client", CLIENTS)
def test_a_file_is_guarded_however_it_is_named(project, client):
    path = project.write("src/gen/api.ts", "old\n")
    (project / "link").symlink_to("src/gen")
    project.apply(
        EVERY_AGENT + "rules: {r: {event: PreToolUse, match: {writes: src/gen/**}, deny: No.}}"
    )
    steps = spellings(client, project.root)
    CLIENTS[client](project, steps)
    assert path.read_text() == "old\n"
    assert [record["decision"] for record in project.log()].count("deny") == len(steps)


@pytest.mark.parametrize("client", CLIENTS)
def test_what_a_script_deleted_comes_back(project, client):
    project.write("tidy", "#!/bin/sh\nrm notes.txt", executable=True)
    project.apply(EVERY_AGENT + "use: [undo]\n")
    project.commit()
    path = project.write("notes.txt", "mine")
    CLIENTS[client](project, [("shell", "./tidy")])
    assert not path.exists()
    project.hookc("undo")
    assert path.read_text() == "mine"


def test_claude_code_beside_codex_in_one_folder(project):
    project.apply("agents: [claude, codex]\nuse: [parallel, undo]")
    project.commit()

    def meanwhile(request):
        steps = [
            ("write", "own.py", "own\n"),
            ("shell", "git add -A && git commit -m All"),
            ("shell", "git add own.py && git commit -m Own own.py"),
        ]
        heard.append(CLIENTS["claude"](project, steps).heard)
        return "done"

    heard = []
    Codex(project, [("write", "theirs.py", "theirs\n"), meanwhile])
    assert "parallel/others-work" in heard[0] and "theirs.py" in heard[0]
    assert project.git("show", "--name-only", "--format=%s").split() == ["Own", "own.py"]
    story = project.json("show")
    assert (story["agent"], story["prompt"], story["commits"][0]["title"]) == (
        "claude",
        "go",
        "Own",
    )
    assert [row["path"] for row in story["files"]] == ["own.py"]
