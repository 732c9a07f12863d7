"""`reason`, `report` and `in`."""

import time

import pytest

from support import REPOSITORY, missing, needs

GOOD = '<testsuite><testcase name="a"/></testsuite>'
VITEST = REPOSITORY / "tests/client/node_modules/vitest/vitest.mjs"
JS = "test('fine', () => {});\ntest%s('the sum', () => { if (2 !== %d) throw new Error('not two at all') });\n"
# Runner -> its command, its file, and that file's text from whether it is skipped and a number.
RUNNERS = {
    "pytest": ("pytest -q --junitxml=r.xml", "test_a.py", lambda skip, n: f"import pytest\n{'@pytest.mark.skip' * skip}\ndef test_the_sum(): assert {n} == 2, 'not two at all'\n"),
    "vitest": (f"node {VITEST} run --globals --reporter=junit --outputFile=r.xml", "a.test.js", lambda skip, n: (JS % (".skip" * skip, n)).split("\n", 1)[1]),
    "node": ("node --test --test-reporter=junit --test-reporter-destination=r.xml", "a.test.js", lambda skip, n: "const {test} = require('node:test');" + (JS % (".skip" * skip, n)).split("\n", 1)[1]),
}  # fmt: skip


@pytest.mark.parametrize(
    "runner",
    [pytest.param(name, marks=[pytest.mark.client] * (name != "pytest")) for name in RUNNERS],
)
def test_real_runners(project, runner):
    command, name, text = RUNNERS[runner]
    if runner != "pytest":
        needs("node")
        (VITEST.exists() or missing("vitest (see `nox -s client`)"))
    project.rule(
        f"event: Stop, require: {{command: '{command}', report: r.xml, reason: Mend it., attempts: 9}}"
    )
    project.write(name, text(False, 3))
    reason = project.stop().reason
    assert reason.startswith("[r] Mend it.\n") and "New in this turn" in reason
    assert "sum" in reason and "not two at all" in reason
    project.write(name, text(True, 3))
    assert "no test ran" in project.stop().reason
    project.write(name, text(False, 2))
    assert project.stop().silent


@pytest.mark.parametrize(("writes", "cause"), [
    (None, "is stale"),
    ("", "is malformed"),
    (GOOD[:-3], "is malformed"),
    ("<html><testcase/></html>", "is malformed"),
    ('<!DOCTYPE a [<!ENTITY e SYSTEM "hooks.yaml">]><testsuite><testcase><failure>&e;</failure></testcase></testsuite>', "declares an entity"),
    ('<testsuite errors="1"><testcase/></testsuite>', "counts failures"),
    ("<testsuites/>", "no test ran"),
])  # fmt: skip
def test_a_bad_report_is_a_failure_with_its_cause(project, writes, cause):
    project.rule("event: Stop, require: {command: 'cp next r.xml || true', report: r.xml}")
    assert "is missing" in project.stop().reason
    project.write("r.xml", GOOD)
    project.write("next" if writes is not None else "other", writes or "")
    reason = project.stop().reason
    assert cause in reason and "require" not in reason


@pytest.mark.parametrize(("early", "late", "decision"), [(None, GOOD, None), (GOOD, None, "deny"), (None, "<testsuite/>", "deny")])  # fmt: skip
def test_the_agents_own_run_needs_its_own_report(project, early, late, decision):
    project.rule("event: Stop, require: {command: make test, report: r.xml, run: false}")
    project.prompt()
    early and project.write("r.xml", early)
    time.sleep(0.02)
    project.bash("make test")
    late and project.write("r.xml", late)
    project.bash("make test", "PostToolUse", tool_response={})
    assert project.stop().decision == decision


@pytest.mark.parametrize("action", ["run", "require"])
def test_in_runs_once_in_each_package(project, action):
    command = "echo ${PWD##*/} {{ folder }} {{ files }} >> ~/ran"
    project.rule(
        f"event: Stop, match: {{changed: '*.js'}}, {action}: {{command: '{command}', in: [package.json, '*.csproj']}}"
    )
    for name in ("a/package.json", "a/b/x.csproj", "c/package.json"):
        project.write(name)
    project.prompt()
    project.bash("make")
    for name in ("a/1.js", "a/src/2.js", "a/b/3.js", "d/4.js"):
        project.write(name)
    assert project.stop().silent
    assert sorted((project.home / "ran").read_text().splitlines()) == [
        "a a 1.js src/2.js",
        "b a/b 3.js",
        "my project . d/4.js",
    ]


def test_passes_are_kept_by_folder(project):
    project.rule(
        "event: Stop, match: {changed: '*.js'}, require: {command: make test, in: package.json, run: false}"
    )
    project.write("a/package.json")
    project.write("b/package.json")
    project.prompt()
    project.bash("make")
    project.write("a/1.js")
    project.write("b/1.js")
    project.bash("cd a && make test")
    project.bash("cd a && make test", "PostToolUse", cwd=str(project / "a"), tool_response={})
    reason = project.stop().reason
    assert "from b," in reason and "from a," not in reason
