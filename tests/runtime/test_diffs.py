"""Conditions on what a change does: before a tool call, and at a stop."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookc_runtime.repo.diffs import MAX_TEXT, Change, distance
from support.agents import EVERY_AGENT, FAKES, Codex
from support.judging import Judge
from support.project import Project

TEXT = "a()\nlog(1)\nb()\n"
WHERE = "deny: '{{ file }}:{{ line.number }}: {{ line }}'"


def rules(match, event="PreToolUse", action=WHERE):
    return f"rules:\n  r: {{event: {event}, match: {{{match}}}, {action}}}\n"


@pytest.mark.parametrize(
    "saved", [TEXT.encode(), b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode()]
)
@pytest.mark.parametrize(("call", "said"), [
    ({"old_string": "a()\nlog(1)", "new_string": "c()\n  log(1)"}, ""),
    ({"content": "log(1)\nb()\na()"}, ""),
    ({"old_string": "b()", "new_string": "b()\nlog(1)"}, "a.ts:4: log(1)"),
    ({"old_string": "b", "new_string": "log"}, "a.ts:3: log()"),
    ({"old_string": "(1)", "new_string": "(2)"}, "a.ts:2: log(2)"),
    ({"edits": [{"old_string": "a()", "new_string": "log(0)"}, {"old_string": "log(0)", "new_string": "c"}]}, ""),
    ({"old_string": "not there", "new_string": "log(3)"}, "a.ts:4: log(3)"),
    ("echo 'log(2)' >> a.ts", "a.ts:4: log(2)"),
    ('echo "log($X)" >> a.ts', "a.ts:4: log($X)"),
    ("echo 'log(1)' > a.ts", ""),
    ("echo 'log(2)' 2> a.ts", ""),
    ("echo 'log(2)' >> a.py", ""),
    ("{ echo 'log(2)'; echo x; } > b.ts", "b.ts:1: log(2)"),
    ("printf '%s\\n' x 'log(2)' | tee -a a.ts", "a.ts:5: log(2)"),
    ("cat > b.ts <<'E'\nx\nlog(2)\nE", "b.ts:2: log(2)"),
    ("echo 'log(2)' > t && cp t b.ts", "b.ts:1: log(2)"),
    ("mv a.ts b.ts", ""),
    ("cp a.ts b.ts", "b.ts:2: log(1)"),
])  # fmt: skip
def test_adds_before_a_call(project, saved, call, said):
    project.write("a.ts", saved)
    judge = Judge(project, rules("writes: '*.ts', adds: 'log(*'"))
    tool, fields = (
        ("Bash", {"command": call})
        if isinstance(call, str)
        else ("Edit", {"file_path": "a.ts", **call})
    )
    assert judge.answer(tool_name=tool, tool_input=fields).reason.removeprefix("[r] ") == said


@pytest.mark.parametrize(("line", "decision"), [
    ("rm src/a.ts", "deny"), ("rm -r src", "deny"), ("git rm src/*.ts", "deny"), (": > src/a.ts", "deny"),
    ("mv src/a.ts src/a.bak", "deny"), ("mv src lib", ""), ("git mv src/a.ts b.ts", ""), ("rm src/b.ts", ""),
])  # fmt: skip
@pytest.mark.parametrize("key", ["removes", "fewer"])
def test_deleting_and_moving(project, key, line, decision):
    project.write("src/a.ts", TEXT)
    project.write("src/b.ts", b"log(\0\1\2)")
    assert Judge(project, rules(f"writes: '*.ts', {key}: /log/")).line(line) == decision


@pytest.mark.parametrize("name", FAKES)
def test_every_agents_edit(project, name):
    project.write("a.ts", TEXT)
    project.apply(EVERY_AGENT + rules("writes: '*.ts', adds: /log/"))
    agent = FAKES[name](project)
    assert agent.before(("edit", "a.ts", "log(1)\nb()", "log(1)\nc()")).decision is None
    assert "a.ts:4: log(2)" in agent.before(("edit", "a.ts", "b()", "b()\nlog(2)")).text


@pytest.mark.parametrize(("body", "decision"), [
    ("*** Update File: a.ts\n@@\n-log(1)\n*** Add File: b.ts\n+log(2)", None),
    ("*** Update File: a.ts\n*** Move to: b.ts\n@@\n-a()\n+c()\n@@\n-b()", None),
    ("*** Update File: a.ts\n*** Move to: b.py\n@@\n-a()\n+c()", "deny"),
    ("*** Delete File: a.ts", "deny"),
])  # fmt: skip
def test_a_patchs_files_count_together(project, body, decision):
    project.write("a.ts", TEXT)
    project.apply(EVERY_AGENT + rules("writes: '*.ts', fewer: /log/"))
    assert Codex(project).before(("patch", body)).decision == decision


@pytest.mark.parametrize("state", ["committed", "dirty", "untracked", "outside git"])
@pytest.mark.parametrize("commits", [False, True])
def test_a_stop_sees_just_this_turns_lines(tmp_path, state, commits):
    project = Project(tmp_path, git=state != "outside git")
    project.apply(rules("changed: '*.ts', adds: /log/", "Stop", "warn: '{{ lines }}'"))
    if state in ("committed", "dirty"):
        project.write("é a.ts", TEXT if state == "committed" else "a()\n")
        project.commit()
    project.write("é a.ts", TEXT)
    for text, said in (
        (TEXT + "c()\n", ""),
        (TEXT + "log(2)\n", "[r] é a.ts:4: log(2)"),
        ("x\n" + TEXT + "log(2)\n", ""),
    ):
        project.prompt()
        project.bash("make")
        project.write("é a.ts", text)
        if commits and state != "outside git":
            project.commit()
        assert project.stop().message == said


@pytest.mark.parametrize("is_large", [False, True])
def test_a_binary_file_has_no_lines_and_one_too_large_is_named(project, is_large):
    data = b"log(1)\n" * (MAX_TEXT // 7 + 1) if is_large else b"log(1)\n\0\1\2"
    project.apply(rules("adds: /log/", "Stop"))
    project.prompt()
    project.bash("make")
    project.write("a.ts", data)
    reply = project.stop()
    assert "a.ts" in reply.message if is_large else reply.silent


@pytest.mark.parametrize(("since", "decision"), [("turn", "deny"), ("conversation", None), ("main", None), ("HEAD", "deny")])  # fmt: skip
def test_unchanged_since(project, since, decision):
    project.apply(
        rules(
            f"changed: src/**, unchanged: {{paths: tests/**, since: {since}}}", "Stop", "deny: No."
        )
    )
    project.commit()
    project.git("switch", "-qc", "work")
    project.prompt()
    project.bash("make")
    project.write("tests/a")
    project.commit()
    project.stop()
    project.prompt()
    project.bash("make")
    project.write("src/a")
    assert project.stop().decision == decision


def test_a_revision_that_is_not_there_is_named(project):
    project.apply(rules("changed: {paths: src/**, since: origin/main}", "Stop", "deny: No."))
    assert "`since: origin/main` has no merge base" in project.stop().message


def test_lines_changed_adds_up_the_picked_files(project):
    project.write("a.ts", TEXT)
    judge = Judge(project, rules("writes: '*.ts', lines_changed: {over: 3}", action="ask: Large."))
    lines = ("rm a.ts", "rm a.ts; echo x > a.py", "rm a.ts; echo x > b.ts")
    assert [judge.line(line) for line in lines] == ["", "", "ask"]


def test_the_count_of_lines_is_gits(tmp_path):
    texts = st.lists(st.sampled_from(["a\n", "b\n", " b\n", "\n", "c\n"]), max_size=12).map("".join)

    @given(texts, texts)
    def check(before, after):
        (tmp_path / "a").write_text(before)
        (tmp_path / "b").write_text(after)
        argv = ["git", "diff", "--no-index", "--minimal", "--numstat", "a", "b"]
        counts = subprocess.run(argv, cwd=tmp_path, capture_output=True).stdout.split()[:2]
        assert distance(Change("a", before, after), 100) == sum(map(int, counts))

    check()


def test_an_edit_that_cannot_be_read_ahead_is_not_approved(project):
    project.write("a.ts", TEXT)
    judge = Judge(
        project,
        rules(
            "command: [sed *, rm *], writes: '*.ts'", action="unless: {adds: /log/}, allow: Fine."
        ),
    )
    assert [judge.line(line) for line in ("rm a.ts", "sed -i s/a/log/ a.ts")] == ["allow", ""]


@pytest.mark.parametrize(("excuse", "warns"), [("tests/**", True), ("src/generated/**", False), ("'*.md'", False)])  # fmt: skip
def test_the_obvious_test_first_rule_gets_a_warning(project, excuse, warns):
    done = project.rule(
        f"event: Stop, match: {{changed: src/**}}, unless: {{changed: {excuse}}}, deny: No."
    )
    assert ('`unchanged: ["tests/**"]`' in done.stderr, bool(done.stderr)) == (warns, warns)
