"""A guard never lets a call through silently, and a prompt or a Stop is never held by a fault."""

import re
import shutil
import zipfile

import pytest

from support import REPOSITORY
from support.project import HOOK_PYTHON

RULES = """
    options: {on_error: %s}
    rules:
      guard: {event: PreToolUse, match: {command: touch marker}, deny: No.}
      tests: {event: Stop, require: "false"}
"""
RUNTIME = ".claude/hooks/hookc/runtime.zip"
CONFLICT = b"<<<<<<< ours\n%s=======\n>>>>>>> theirs\n"
DAMAGE = {
    "deleted": None,
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "merged": lambda data: CONFLICT % data,
}


@pytest.fixture
def guarded(project):
    project.apply(RULES % "ask")
    return project


def sources(project):
    with zipfile.ZipFile(project / RUNTIME) as archive:
        return archive.read("runtime.py").decode()


def replace_sources(project, text):
    with zipfile.ZipFile(project / RUNTIME) as archive:
        packs = archive.read("packs.json")
    with zipfile.ZipFile(project / RUNTIME, "w") as archive:
        archive.writestr("runtime.py", text)
        archive.writestr("packs.json", packs)


def assert_fails_safely(project, cause, **options):
    reply = project.bash("touch marker", **options)
    assert reply.decision == "ask" and cause in reply.reason and cause in reply.message
    for reply in (project.prompt(**options), project.stop(**options)):
        assert reply.decision is None and cause in reply.message


@pytest.fixture
def no_python(guarded):
    for name in ("sh", "dd", "mkdir"):
        (guarded.tools / name).symlink_to(shutil.which(name))
    guarded.env.update(PATH=str(guarded.tools), HOOKC_PYTHON="")
    return guarded


def test_no_python(no_python):
    assert_fails_safely(no_python, "no Python 3.9 or newer")


def test_too_old_a_python(no_python):
    pretend = "import sys; sys.version_info = (3, 8); exec(sys.argv[-1])"
    no_python.tool("python3", f'exec "{HOOK_PYTHON}" -c "{pretend}" "$@"')
    assert_fails_safely(no_python, "no Python 3.9 or newer")


def test_a_stub_that_exits_49_is_passed_over(no_python):
    no_python.tool("python3", "echo Python was not found; exit 49")
    assert_fails_safely(no_python, "no Python 3.9 or newer")
    no_python.tool("py", f'shift; exec "{HOOK_PYTHON}" "$@"')
    assert no_python.bash("touch marker").decision == "deny"


@pytest.mark.parametrize("now", ["gone", "broken"])
def test_a_remembered_interpreter_that_no_longer_works(guarded, now):
    old = guarded.tool("old", "exit 1") if now == "broken" else "/no/python"
    guarded.write(guarded.state / "python", f"python {HOOK_PYTHON}.\n{old}\n")
    assert guarded.bash("touch marker").decision == "deny"


@pytest.mark.parametrize("shell", ["dash", "bash"])
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("names", ["hook.sh", "rules.json", "runtime.zip"])
def test_a_damaged_generated_file(guarded, names, damage, shell):
    if (names, damage) == ("runtime.zip", "merged"):
        pytest.skip("git merges no archive")
    guarded.bash("touch marker")  # with a warm cache, too
    for path in (guarded / ".claude/hooks/hookc").glob(names):
        path.write_bytes(DAMAGE[damage](path.read_bytes())) if DAMAGE[damage] else path.unlink()
    assert_fails_safely(guarded, "missing or damaged", shell=(shell,))


@pytest.mark.sweep
def test_no_single_damaged_module_lets_the_call_through(guarded):
    whole = sources(guarded)
    for module in whole.split("\n# ==== ")[1:]:
        heading, _, source = module.partition("\n")
        for damaged in ("", source[: len(source) // 2]):
            replace_sources(guarded, whole.replace(module, f"{heading}\n{damaged}"))
            assert guarded.bash("touch marker").decision in ("ask", "deny"), heading
    replace_sources(guarded, whole)
    assert guarded.bash("touch marker").decision == "deny"


@pytest.mark.parametrize(("on_error", "decision"), [("deny", "deny"), ("ignore", None)])
def test_on_error_decides_and_the_cause_is_always_shown(project, on_error, decision):
    project.apply(RULES % on_error)
    replies = [project.fire("PreToolUse", raw=b"{")]
    shutil.rmtree(project / ".claude/hooks/hookc")
    replies.append(project.bash("ls"))
    assert [(r.decision, "could not run" in r.message) for r in replies] == [(decision, True)] * 2


def test_a_state_folder_that_cannot_be_written(guarded):
    guarded.state.write_text("a file in its place stops even root")
    assert guarded.bash("touch marker").decision == "deny"
    assert guarded.bash("ls").silent
    assert [guarded.stop(stop_hook_active=a).decision for a in (False, True)] == ["deny", None]


@pytest.mark.parametrize("junk", [b"", b"\xff\x00junk", b'{"format":1,"value":{"root":1}}', None])
def test_a_corrupt_state_folder(guarded, junk):
    guarded.prompt()
    guarded.bash("touch marker")
    guarded.stop()
    for path in [path for path in guarded.state.rglob("*") if path.is_file()]:
        data = path.read_bytes()
        path.write_bytes(
            data[: len(data) // 2] + b"\x01" * 99 + data[len(data) // 2 + 99 :]
            if junk is None
            else junk
        )
    assert guarded.bash("touch marker").decision == "deny"
    decisions = [guarded.stop().decision for _ in range(4)]
    assert decisions[:2] == ["deny", "deny"] and None in decisions[2:]


def test_the_state_is_its_owners_alone(guarded):
    guarded.prompt()
    guarded.bash("touch marker")
    guarded.bash("ls")
    guarded.stop()
    modes = {path.stat().st_mode & 0o077 for path in (guarded.state, *guarded.state.rglob("*"))}
    assert modes == {0}


START = b'{"tool_name":"Bash","tool_input":{"command":'


@pytest.mark.parametrize(("payload", "decision"), [
    (b"", "ask"),
    (b"[]", "ask"),
    (START + b'"ls"}', "ask"),
    (START + b'"ls', "ask"),
    (START + b"7}}", "ask"),
    (b'{"tool_name":"Bash"}', "ask"),
    (b"[" * 100_000, "ask"),
    (START + b'"touch marker # \xff\xfe"}}', "deny"),
    (START + b'"echo \\ud800; touch marker"}}', "deny"),
    (START + b'"touch marker","new":null},"newer":[1e999,{"a":NaN}]}', "deny"),
    (START + b'"' + b"$(" * 100 + b'touch marker"}}', "ask"),
    (START + b'"' + b"a " * 600_000 + b'"}}', "ask"),
], ids=lambda value: repr(value)[-24:])  # fmt: skip
def test_a_bad_payload(guarded, payload, decision):
    assert guarded.fire("PreToolUse", raw=payload).decision == decision
    assert guarded.log()[0]["decision"] == decision


def test_a_payload_of_100_mb(guarded):
    reply = guarded.fire("PreToolUse", raw=START + b'"' + b"a" * 100 * 2**20 + b'"}}')
    assert reply.decision == "ask" and "larger than 64 MB" in reply.reason


@pytest.mark.skipif("pypy" in HOOK_PYTHON, reason="PyPy cannot interrupt an expression")
def test_an_expression_that_backtracks_without_end(project):
    project.apply("""
        rules:
          slow: {event: [PreToolUse], match: {command: /^(a+)+$/}, deny: No.}
          other: {event: PreToolUse, match: {command: touch marker}, deny: Still judged.}
    """)
    reply = project.bash("a" * 60 + "b; touch marker")
    assert reply.decision == "deny" and "[slow] could not run" in reply.message
    assert "time limit" in reply.message


def test_every_runtime_module_loads_with_the_standard_library_alone(guarded):
    folder = REPOSITORY / "runtime"
    names = [
        ".".join(p.relative_to(folder).with_suffix("").parts)
        for p in folder.rglob("[a-z]*.py")
        if p.name != "windows.py"  # see tests/windows
    ]
    source = f"import sys; sys.path.insert(0, {str(folder)!r}); print(len(list(map(__import__, {names}))))"
    assert int(guarded.run(HOOK_PYTHON, "-ISB", "-c", source).stdout) > 50


@pytest.mark.parametrize(("module", "line"), [
    ("main.py", "    started = time.perf_counter() - time.process_time()"),
    ("actions/deny.py", "def act(step: Step[Deny]) -> None:"),
])  # fmt: skip
def test_a_mistake_in_the_runtime_is_named_by_its_module_and_line(guarded, module, line):
    number = (REPOSITORY / "runtime/hookc_runtime" / module).read_text().split("\n").index(line) + 2
    head, heading, rest = sources(guarded).partition(f"hookc_runtime/{module} ====")
    replace_sources(guarded, head + heading + rest.replace(line, line + "\n    [][0]", 1))
    for _ in range(2):  # the second comes from the cache
        reply = guarded.bash("touch marker")
        said = reply.runs[0].stderr.decode()
        assert reply.decision == "ask" and re.search(
            rf'hookc_runtime/{module}(:|", line ){number}\b', said
        )


def test_a_fault_is_named_with_one_prefix(guarded):
    reply = guarded.fire("PreToolUse", raw=b"{")
    said = [reply.runs[0].stderr.decode(), reply.reason, reply.message]
    assert [text.count("hookc") for text in said] == [1, 1, 1]


@pytest.mark.parametrize(
    "line", ["cat .env; cat many/*/* ", "cat many/*/*; cat .env"], ids=["after", "before"]
)
def test_a_command_past_a_limit_does_not_weaken_the_denial_of_another(project, line):
    project.apply("use: secrets")
    (project / "many").mkdir()
    for number in range(150):
        (project / f"many/{number}").symlink_to(".")
    assert project.bash("cat many/*/*").decision == "ask"
    assert project.bash(line).decision == "deny"


def test_a_reason_that_cannot_be_filled_does_not_weaken_the_denial(project):
    project.rule("event: PreToolUse, match: {tool: Bash}, deny: 'Not {{ file }}.'")
    assert project.bash("$(" * 100).decision == "deny"
