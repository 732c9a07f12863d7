"""Whose failure it is: the run in a copy, and all that could make a new failure look old."""

import json
import os
import signal
import subprocess
import sys

import pytest

from support import eventually, needs
from support.suites import SUITES

PYTEST = SUITES["pytest"]
TESTS = PYTEST.tests[0]


@pytest.fixture
def shop(project):
    """Starts a turn in a project whose test `one` is red."""
    project.env["TMPDIR"] = str(project.home / "tmp")
    (project.home / "tmp").mkdir()
    PYTEST.write(project, "one")

    def start(command="pytest -q", options=""):
        require = f"{{command: {json.dumps(command)}, {options}}}"
        project.apply(
            f"use: undo\nrules: {{r: {{event: Stop, match: {{changed: '**'}}, require: {require}}}}}"
        )
        project.commit()
        project.prompt()
        return project

    return start


def harmless(project):
    project.edit("shop.py", "# a note\n" + (project / "shop.py").read_text())


def copies(project):
    return list((project.home / "tmp").glob("hookc-baseline-*"))


def is_held_as_new(project):
    replies = [project.stop() for _ in range(2)]
    return all(one.decision == "deny" and "is old" not in one.reason for one in replies)


def test_only_the_failed_tests_run_there_and_the_project_is_untouched(shop, project):
    project.write("conftest.py", "import os\ndef pytest_runtest_call(item):\n    print(os.getcwd(), item.name, file=open(os.path.expanduser('~/ran'), 'a'))\n")  # fmt: skip
    shop()
    harmless(project)
    before = (project / "shop.py").stat()
    assert "This failure is old" in project.stop().reason
    ran = (project.home / "ran").read_text().splitlines()
    assert [line.split()[-1] for line in ran if "hookc-" in line] == ["test_one"]
    assert (project / "shop.py").stat().st_ctime_ns == before.st_ctime_ns and not copies(project)


def test_uncommitted_work_of_the_persons_is_part_of_the_baseline(shop, project):
    shop()
    project.stop()
    project.write("shop.py", PYTEST.source("one", "two"))
    project.prompt()
    project.edit("shop.py", PYTEST.source("one", "two", "three"))
    assert "New in this turn: test_shop.py::test_three." in project.stop().reason


def test_a_test_that_now_fails_for_another_reason_is_new(shop, project):
    shop().edit("shop.py", PYTEST.source("one").replace("return 2", "raise KeyError"))
    assert is_held_as_new(project)


def test_a_regression_of_an_earlier_turn_is_never_old(shop, project):
    shop().edit("shop.py", PYTEST.source("two"))
    assert [project.stop().decision for _ in range(4)] == ["deny"] * 3 + [None]
    project.prompt()
    harmless(project)
    reason = project.stop().reason
    assert "an earlier turn of yours" in reason and "old" not in reason
    assert project.stop().decision is None


@pytest.mark.parametrize("command", ["pytest -q -x", "pytest -q"])
def test_an_old_failure_that_ends_the_run_hides_nothing(shop, project, command):
    project.write("test_aaa.py", "import nothing\n" if command == "pytest -q" else "")
    shop(command).edit("shop.py", PYTEST.source("one", "two"))
    assert "New in this turn: test_shop.py::test_two." in project.stop().reason


def test_a_list_goes_on_past_an_old_failure(shop, project):
    harmless(shop(["pytest -q", "! grep note shop.py"]))
    assert "`! grep note shop.py` failed" in project.stop().reason.splitlines()[0]
    assert project.stop().decision == "deny"


def test_what_fails_after_the_tests_in_one_command_is_new(shop, project):
    harmless(shop("pytest -q; s=$?; grep note shop.py; exit $s"))
    assert is_held_as_new(project)


@pytest.mark.parametrize("way", ["pth", "finder", "variable"])
def test_an_editable_install_is_pointed_at_the_copy(shop, project, way):
    project.write("src/shop.py", (project / "shop.py").read_text())
    (project / "shop.py").unlink()
    project.write(".gitignore", ".venv\n__pycache__\n")
    project.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    (site,) = project.root.glob(".venv/lib/*/site-packages")
    source = project / "src"
    finder = f"import sys, importlib.machinery as m; sys.meta_path.append(type('F', (), {{'find_spec': staticmethod(lambda n, p=None, t=None: __import__('importlib').machinery.PathFinder.find_spec(n, [{str(source)!r}]))}}))"
    lines = {"pth": str(source), "finder": finder, "variable": ""}
    project.write(
        site / "own.pth", f"{os.path.dirname(os.path.dirname(pytest.__file__))}\n{lines[way]}\n"
    )
    project.env["PYTHONPATH"] = str(source) if way == "variable" else ""
    shop(".venv/bin/python -m pytest -q").edit("src/shop.py", PYTEST.source("one", "two"))
    said = project.stop().reason
    assert "New in this turn: test_shop.py::test_two.\nOld, and not yours to mend" in said


def test_a_workspace_link_is_pointed_at_the_copy(project):
    needs("node")
    suite = SUITES["node"]
    suite.write(project, "one")
    project.write("packages/shop/index.js", suite.source("one"))
    project.write("packages/shop/package.json", '{"type": "module", "main": "index.js"}')
    project.write(
        suite.tests[0], (project / suite.tests[0]).read_text().replace("./shop.js", "@a/shop")
    )
    (project / "node_modules/@a").mkdir(parents=True)
    (project / "node_modules/@a/shop").symlink_to(project / "packages/shop")
    project.rule("event: Stop, match: {changed: '**'}, require: node --test")
    project.commit()
    project.prompt()
    project.edit("packages/shop/index.js", suite.source("one", "two"))
    new, old = project.stop().reason.splitlines()[:2]
    assert "has two" in new and "has one" in old


def test_a_script_that_goes_back_to_the_project_proves_nothing(shop, project):
    project.tool("check", f'cd "{project.root}" && pytest -q')
    shop("check").edit("shop.py", PYTEST.source("one", "two"))
    assert is_held_as_new(project)


@pytest.mark.parametrize("place", ["built/value", "node_modules/a/value"])
@pytest.mark.parametrize("change", ["echo 2 > {}", "rm {}"])
def test_a_change_to_an_ignored_file_is_the_conversations_too(shop, project, place, change):
    project.write(".gitignore", "built\nnode_modules\n__pycache__\n")
    project.write(place, "1")
    project.write(
        "shop.py", PYTEST.source().replace("return 1", f"return int(open('{place}').read())")
    )
    harmless(shop())
    project.carry_out(change.format(place))
    assert is_held_as_new(project)


@pytest.mark.parametrize(("command", "options"), [
    ("echo >> ~/runs; pytest -q", "baseline: false"),
    ("echo >> ~/runs; pip install --help > /dev/null; pytest -q", ""),
])  # fmt: skip
def test_a_check_that_must_not_run_twice_does_not(shop, project, command, options):
    harmless(shop(command, options))
    assert is_held_as_new(project) and (project.home / "runs").read_text() == "\n"


def test_a_failure_that_was_seen_on_the_same_files_needs_no_baseline(shop, project):
    harmless(shop(options="baseline: false"))
    project.stop()
    project.prompt(session_id="s2")
    project.edit("shop.py", PYTEST.source("one"), session_id="s2")
    assert "This failure is old" in project.stop(session_id="s2").reason


@pytest.mark.parametrize(("line", "is_old"), [
    ("echo broken at $(date +%T), in $(mktemp -u), after 0.$$s; false", True),
    ("wc -l shop.py; false", False),
    ("false", False),
])  # fmt: skip
def test_with_no_names_only_the_same_output_is_old(shop, project, line, is_old):
    harmless(shop(line))
    assert ("is old" in project.stop().reason) == is_old


def test_a_failure_is_remembered_only_until_the_next_call(shop, project):
    harmless(shop("cat ~/ready"))
    assert "is remembered" not in project.stop().reason
    assert "is remembered" in project.stop().message
    project.prompt()
    harmless(project)
    assert project.stop().decision == "deny"
    project.carry_out("touch ~/ready")
    assert project.stop().silent


def test_the_copy_goes_even_if_the_hook_is_killed(shop, project):
    harmless(
        shop("case $PWD in */hookc-*) echo $$ > ~/there; exec sleep 60;; esac; echo no; false")
    )
    hook = subprocess.Popen(
        ["sh", "-c", project.commands("Stop")[0]],
        stdin=subprocess.PIPE, cwd=project.root, env=project.hook_env(), start_new_session=True,
    )  # fmt: skip
    hook.stdin.write(project.payload("Stop"))
    hook.stdin.close()
    there = project.home / "there"
    check = int(eventually(lambda: there.exists() and there.read_text()))
    assert copies(project)
    os.killpg(hook.pid, signal.SIGKILL)
    hook.wait()
    eventually(lambda: not copies(project))
    os.kill(check, signal.SIGKILL)


@pytest.mark.parametrize(("line", "counts"), [
    ("pytest", True),
    ("cd . && pytest -v --tb short 2>&1 | tail -n 3", True),
    ("pytest -q | tee ~/log | tail -1", True),
    ("pytest -q -k one | tail", False),
    (f"pytest -q {TESTS}", False),
    ("pytest -q | head -1", False),
    ("pytest -q | grep passed", False),
    ("echo 3 passed in 0.1s; pytest -q | tail -0", False),
    ("A=1 pytest -q", False),
])  # fmt: skip
def test_which_of_the_agents_runs_count(shop, project, line, counts):
    shop(options="run: false").edit("shop.py", PYTEST.source())
    project.carry_out(line)
    assert project.stop().silent == counts


@pytest.mark.parametrize(("line", "waits"), [
    ("make gen > /dev/null", True), ("uv sync --dev", True), ("pytest tests/server", True),
    ("git merge origin/dev", True), ("npm run build -- --mode dev", True), ("npm run dev", False),
    ("cd web && pnpm start > log", False), ("python manage.py runserver", False),
    ("docker compose up", False), ("python -m http.server", False), ("tail -f log", False),
])  # fmt: skip
def test_it_waits_for_background_work_and_not_for_a_server(shop, project, line, waits):
    harmless(shop("false"))
    assert project.stop(background_tasks=[{"id": "b", "command": line}]).silent == waits


@pytest.mark.parametrize("name", ["vitest", "jest"])
def test_init_runs_the_related_tests_and_all_for_what_no_test_imports(project, name):
    suite = SUITES[name]
    suite.write(project)
    script = suite.command
    settings = json.loads((project / "package.json").read_text())
    project.write("package.json", json.dumps({**settings, "scripts": {"test": script}}))
    project.write("other.test.js", "test('far', () => expect(process.env.FAR).toBe(undefined))")
    (project / "node_modules/.bin").mkdir(parents=True)
    (project / "node_modules/.bin" / name).symlink_to(project.tools / name)
    for verb in ("init", "apply"):
        project.hookc(verb)
    project.commit()
    assert name in project.settings()["hooks"]["Stop"][0]["hooks"][0]["statusMessage"]

    def stop_after(work):
        project.prompt()
        work()
        reason = project.stop(env={"FAR": "1"}).reason
        project.git("checkout", ".")
        project.git("clean", "-fdq")
        assert project.stop().decision is None
        return reason

    assert stop_after(lambda: project.edit("shop.js", suite.source(note="\n"))) == ""
    assert "has two" in stop_after(lambda: project.edit("shop.js", suite.source("two")))
    assert "far" in stop_after(lambda: project.edit("package-lock.json", "{}"))
    assert "shop.test.js" in stop_after(lambda: project.carry_out("rm shop.js"))
    own_run = lambda: (project.edit("yarn.lock", ""), project.carry_out("npm test 2>&1 | tail"))  # noqa: E731
    assert stop_after(own_run) == ""
