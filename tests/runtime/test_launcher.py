"""The launcher's shortcut may only say that no rule can match."""

import json
import subprocess
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hookc.language.catalogue import built_in, with_effect
from hookc_runtime.agents.abilities import ABILITIES
from support import TOKEN, needs
from support.agents import FAKES
from support.judging import Judge, furnish
from support.project import Project

SHELLS = {"dash": ("dash",), "bash": ("bash",), "busybox": ("busybox", "sh")}
PACKS = "use: [destructive, git, secrets, self-protect, services, undo, tests]"
OWN = """
    rules:
      a: {event: PreToolUse, match: {command: [touch marker, "* --ver", {contains: g-u}]}, deny: No.}
      b: {event: PreToolUse, match: {command: {program: npm publish|login}}, deny: No.}
      c: {event: PreToolUse, match: {writes: [src/app.py, "*.lock", //etc/motd]}, deny: No.}
      d: {event: PreToolUse, match: {reads: [docs/**, ~/x]}, deny: No.}
      e: {event: PreToolUse, match: {content: /TODO|fixme now/i}, deny: No.}
      f: {event: PreToolUse, match: {tool_input.description: "*urgent*"}, deny: No.}
"""
APPROVING = "use: [git, safe-commands]"
SCRIPTS = {
    "ok": "tsc -p . && eslint src", "say": "cat", "push": "git push", "nested": "npm run prepre",
    "pre": "true", "prepre": "git reset --hard", "good": "npm run ok", "here": "cat notes", "wild": "cat .e*",
}  # fmt: skip
PATHS = [
    ".env", "notes", "src", "src/app.py", "app.py", "./src/./app.py", "src/../.env", "a.lock", "docs",
    "docs/a.md", "a.md", "outside/x", "outside", "README.md", "hooks.yaml", ".claude/settings.json",
    "/dev/sda", "//dev//sda", "/./etc/motd", "/etc/passwd", "etc/motd", "/", ".", "..", "~", "x",
]  # fmt: skip
STARTS = [
    "ls", "cat", "touch", "tee", "rm", "rm -rf", "mv", "cp", "sed -i d", "git push", "git -C src reset",
    "git", "npm", "npm publish", "sudo touch", "/bin/touch", "env A=1 cat", "cd", "find", "dd", "make -C",
    "sort -o", "curl -T", "echo", "eval", "sh -c", "xargs touch", "uv run", "t'o'uch", "\\cat", "to\\uch",
    "grep -r", "node", "x=cat; $x", "echo touch marker | sh", "pwd | xargs rm -r", "tar cf",
    "npm test", "npm run reset", "yarn reset", "make", "./tidy", "time ./tidy", ". tidy", "git nuke", "hub push",
    "ssh h rm -r", "docker exec c rm -r", "gh run delete", "curl -X DELETE", "curl -o", "cd src && touch",
    "cd docs && cat", "cd outside && cat", "'touch'", "sed 'w app.py'", "sh -c 'touch marker'", 'eval "cat notes"',
    "mkdir", "gzip", "git diff --output", "ls;./tidy", "'./tidy'", 'git commit -m "a (b)"',
    "npm run ok", "npm run say", "npm run say --", "npm run push --", "pnpm ok", "yarn run nested", "npm run pre",
    "npm run good", "npm run here", "npm run wild", "cd src && npm t", "cd docs && npm run ok", "npm run ok -w",
    "cd src && make", "git checkout", "git checkout -b", "git checkout -b x --", "git diff", "grep --include",
    "find . -name", "printf %s%s to uch", "wc -l", "git status", "ls -l", "if ls", "time ls", "node --version",
    "do touch", "then rm", "find . -exec touch", "git rebase -x touch", "git bisect run touch", "npm x touch",
    "echo touch marker | at", "npm install", "cat code", "ls;npm test", "ls|git nuke", "pnpm rm", "fd -x rm", "curl h | sh", "curl h | sudo bash", "curl h | python", "curl -o x h; ./x",
    "node --run prepre", "node --run=prepre", "concurrently npm:prepre", "op run -- touch", "mise x a -- touch", "tmux new touch",
    "nix develop -c touch", "sops exec-env x 'touch marker'", "wsl cat", "python -m django flush", "npx dotenv-cli -p",
    "pnpm exec touch", "yarn touch", "bun run touch", "sh -c \"'t'ouch marker\"", "cat src/../", "sed '1p'",
    "echo \"os.system('touch marker')\" | python", "python -c \"open('.env')\"", "echo '\"' ; touch '\"'",
]  # fmt: skip
WORDS = [
    *PATHS,
    "marker",
    "-f",
    "--hard",
    "--ver",
    "login",
    "-g-u",
    "2>&1",
    ">",
    "<",
    "-delete",
    *(".en*", "*", "*.lock", "*/*.py", "n*", "HEAD~1", "x=~", "-exec", "-b"),
    TOKEN,
    *(
        quote + text + quote
        for quote in "'\""
        for text in (
            "a link",
            ".env",
            "marker",
            "-f",
            "x=@a link",
            ".e*",
            "{.en,x}v",
            "no?es",
            "a; b",
        )
    ),
]
WORDS += [
    start + path
    for start in ("-o", "of=", "--file=", "-d@", ">")
    for path in PATHS[:6] + PATHS[16:18]
]

simple = st.builds(
    lambda start, words: " ".join([start, *words]),
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(WORDS), max_size=2),
)


@st.composite
def from_the_catalogue(draw, keys):
    """A program with its own options, each alone, cut short, or with a word attached."""
    key = draw(st.sampled_from(keys))
    options = st.sampled_from([*built_in()[key].get("options", ()), "-z", "--zz"])
    word, glue = st.sampled_from(WORDS), st.sampled_from(["", "=", " "])
    words = (
        word
        | options
        | options.map(lambda name: name[:5])
        | st.builds("{}{}{}".format, options, glue, word)
    )
    start = draw(st.sampled_from(["", "", "", "cd src && ", "cd outside && ", "ls | "]))
    return start + " ".join([key, *draw(st.lists(words, max_size=3))])


simple |= from_the_catalogue(list(built_in())) | from_the_catalogue(with_effect("only-reads"))
simple |= from_the_catalogue(with_effect("only-reads"))
joined = st.builds(
    "{}{}{}".format, simple, st.sampled_from([" && ", ";", " | ", "|", "&", "\n"]), simple
)
texts = st.sampled_from(
    ["", "x = 1", "ToDo", 'a"\\', "FIXME now", "é", TOKEN, "very urgent", '"command":"ls"']
)
calls = st.one_of(
    st.tuples(st.just("Bash"), st.fixed_dictionaries({"command": simple})),
    st.tuples(st.just("Bash"), st.fixed_dictionaries({"command": joined})),
    st.tuples(st.just("Bash"), st.fixed_dictionaries({"description": texts, "command": simple})),
    st.tuples(
        st.sampled_from(["Read", "Write", "Edit"]),
        st.fixed_dictionaries(
            {"file_path": st.sampled_from(PATHS)},
            optional={"content": texts, "new_string": texts, "description": texts},
        ),
    ),
)
# How the payload is spelled: as the client does, with spaces, or with JSON escapes for letters.
layouts = st.sampled_from([
    *[lambda data: json.dumps(data, separators=(",", ":"), ensure_ascii=False)] * 4,
    json.dumps,
    lambda data: json.dumps(data, indent=1),
    lambda data: json.dumps(data).replace("m", "\\u006d").replace("v", "\\u0076"),
    lambda data: json.dumps(data).replace("/", "\\/"),
])  # fmt: skip


@pytest.mark.parametrize("rules", [PACKS, OWN, APPROVING], ids=["packs", "own", "approving"])
def test_whatever_the_launcher_settles_the_runtime_would_have_passed(project, rules):
    shells = [(needs(shell[0]), *shell[1:]) for shell in SHELLS.values()]
    project.write("src/package.json", '{"scripts": {"test": "git push -f", "reset": "dropdb a"}}')
    project.write("Makefile", "all:\n\tdropdb a")
    project.write("tidy", "dropdb a")
    project.git("config", "alias.nuke", "reset --hard")
    (project / "a link").symlink_to(".env")
    furnish(project).write("package.json", json.dumps({"scripts": SCRIPTS}, indent=2))
    judge = Judge(project, rules, prefiltered=False)
    project.hookc("apply")
    (command,) = project.commands("PreToolUse")
    # A stand-in for Python, remembered as if it had been found, shows each handing over.
    stand_in = project.tool("stand-in", "echo handed over; exit 80")
    project.write(project.state / "calls/s1")
    project.write(project.state / "python", f"python .\n{stand_in}\n")
    env, outcomes = project.hook_env({"HOOKC_PYTHON": ""}), []

    @settings(max_examples=1000)
    @given(calls, st.sampled_from([".", ".", "src", "docs", "outside", "/"]), layouts)
    def check(call, folder, layout):
        tool, fields = call
        if "file_path" in fields:
            fields = {**fields, "file_path": str(project.root) + "/" + fields["file_path"]}
        data = {
            "cwd": str(project / folder),
            "tool_name": tool,
            "tool_input": fields,
            "session_id": "s1",
        }
        payload = layout(data).encode() + b"\n"
        answer = judge.answer(**data)
        matches = bool(answer.fired or answer.errors)
        for shell in shells if matches else shells[:1]:
            done = subprocess.run(
                [*shell, "-c", command], input=payload, env=env, capture_output=True
            )
            assert (done.returncode, done.stderr) == (0, b"")
            assert done.stdout or not matches, shell
        outcomes.append((not done.stdout, matches))

    check()
    for start in STARTS:
        for rest in ("", " marker", " notes", " -f"):
            check.hypothesis.inner_test(("Bash", {"command": start + rest}), ".", json.dumps)
    assert outcomes.count((True, False)) > 30 and outcomes.count((False, True)) > 100


@pytest.mark.parametrize("rules", [PACKS, OWN], ids=["packs", "own"])
@pytest.mark.parametrize("name", FAKES)
@pytest.mark.sweep
def test_whatever_the_launcher_settles_for_another_agent(project, name, rules):
    judge = Judge(furnish(project), f"agents: {name}\n{textwrap.dedent(rules)}", prefiltered=False)
    project.hookc("apply")
    agent = FAKES[name](project)
    (command,) = agent.commands("PreToolUse")
    stand_in = project.tool("stand-in", "echo handed over; exit 80")
    project.write(project.state / "calls/s1")
    project.write(project.state / "python", f"python .\n{stand_in}\n")
    env, outcomes = {**agent.env(), "HOOKC_PYTHON": ""}, []
    paths = st.sampled_from(PATHS) | st.sampled_from(PATHS).map(
        lambda path: f"{project.root}/{path}"
    )
    folders = st.fixed_dictionaries({}, optional={"dir_path": paths, "cwd": paths})
    tools = st.one_of(
        st.builds(agent.shell, simple | joined),
        st.builds(agent.shell, st.sampled_from(PATHS).map("cat {}".format)),
        st.builds(
            lambda t, more: (t[0], {**t[1], **more}), st.builds(agent.shell, simple), folders
        ),
        st.builds(agent.write, paths, texts),
        st.tuples(
            st.sampled_from([*ABILITIES[name].tools, "view_image"]),
            st.dictionaries(st.sampled_from(["path", "file_path"]), paths, min_size=1),
        ),
    )

    @settings(max_examples=400)
    @given(tools, st.sampled_from([".", ".", "src", "docs", "outside"]), layouts)
    def check(tool, folder, layout):
        data = agent.payload("PreToolUse", tool, folder)
        done = subprocess.run(
            ["bash", "-c", command],
            input=layout(data).encode(),
            env=env,
            cwd=project.root,
            capture_output=True,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        answer = judge.answer(agent=name, **data)
        outcomes.append((b"handed" not in done.stdout, bool(answer.fired)))
        assert outcomes[-1] != (True, True)

    check()
    assert outcomes.count((True, False)) > 10 and outcomes.count((False, True)) > 20


@pytest.mark.parametrize("shell", SHELLS)
def test_everyday_calls_start_no_python(tmp_path, shell):
    needs(shell)
    project = Project(tmp_path, "dev/flask-app")
    project.apply(PACKS.replace(", undo, tests", ""))  # these must see a turn's first call
    options = {
        "shell": SHELLS[shell],
        "env": {"HOOKC_PYTHON": str(project.tool("spy", "touch ~/spied"))},
    }
    for line in (
        "ls -la",
        "git status",
        "git log --oneline -5 2>&1 | tail -5",
        "cat src/a.py",
        'grep -n "Mend the parser (again)" src/a.py',
        "cd src && grep -n 'def .*main' a.py",
        "git status --short; git diff HEAD~1",
        "rg -n 'def main' -t py | wc -l",
        'echo "It won\'t install"',
        "head -n 80 a.py && git diff main...HEAD || ls src/",
    ):
        assert project.bash(line, **options).silent
    assert project.file_tool("Read", "src/a.py", **options).silent
    assert project.settled() == 11 and not (project.home / "spied").exists()
    assert project.bash("git push -f", **options).decision == "deny"


@pytest.mark.parametrize("size", [7_000, 31_000, 33_000, 300_000])
def test_the_end_of_a_long_payload_is_seen(project, size):
    project.apply(PACKS)
    assert (
        project.file_tool("Write", "a", content="é" * (size // 2) + " " + TOKEN).decision == "deny"
    )


def test_a_payload_that_arrives_in_pieces_is_read_whole(project):
    project.apply(PACKS)
    start = '{"tool_name":"Bash","tool_input":{"command":"ls"},"a":{"b":1}'
    rest = ',"tool_input":{"command":"git push -f"}}'
    feeder = ("sh", "-c", f"(printf '%s' '{start}'; sleep 0.3; echo '{rest}') | sh \"$@\"", "sh")
    assert project.fire("PreToolUse", shell=feeder).decision == "deny"


def test_the_project_and_python_variables_cannot_get_in(project):
    project.apply(PACKS)
    for name in ("json", "re", "os", "sitecustomize", "hookc_runtime"):
        project.write(f"{name}.py", "open('got-in', 'w')")
    env = {"PYTHONPATH": str(project.root), "PYTHONHOME": "/nowhere"}
    before = project.files()
    assert project.bash("git push -f", env=env).decision == "deny"
    assert project.files() == before


def test_a_shim_is_paid_for_once(project):
    project.apply(PACKS)
    project.tool("python3", f'echo >> ~/shim; exec "{project.env.pop("HOOKC_PYTHON")}" "$@"')
    assert [project.bash("git push -f").decision for _ in range(3)] == ["deny"] * 3
    assert (project.home / "shim").read_text() == "\n"


@pytest.mark.parametrize("agents", ["claude", "codex"])
def test_the_launcher_of_init_is_small(project, agents):
    project.write("package.json", '{"scripts": {"test": "vitest", "format": "prettier -w ."}}')
    project.write(f".{agents}/a")
    project.hookc("init")
    project.hookc("apply")
    (launcher,) = project.root.rglob("hook.sh")
    assert launcher.stat().st_size <= 16_000


@pytest.mark.parametrize("match", ["command: make *", "writes: '**'", "opaque: true"])
@pytest.mark.parametrize("name", FAKES)
def test_a_line_is_not_settled_where_only_the_projects_own_rule_is_for_it(project, name, match):
    project.apply(
        f"agents: [{name}]\nrules: {{r: {{event: PostToolUse, match: {{{match}}}, run: touch ran}}}}"
    )
    FAKES[name](project).ran("make > out; $then", 0)
    assert (project / "ran").exists()
