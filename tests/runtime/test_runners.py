"""Each row of the runners' table, against the real runner and through the Stop hook."""

import json

import pytest

from hookc_runtime.runners.output import Reading
from support import missing, needs
from support.clients import MODULES
from support.suites import SUITES


@pytest.fixture(params=SUITES)
def suite(request, project, tmp_path_factory):
    project.env["GOCACHE"] = str(tmp_path_factory.getbasetemp() / "go")
    return SUITES[request.param]


def start(project, suite, *broken, **options):
    suite.write(project, *broken, **options)
    line = json.dumps(suite.command)
    project.rule(f"event: Stop, match: {{changed: '**'}}, require: {line}")
    project.commit()
    project.prompt()


def read(project, suite):
    return Reading(project.run("sh", "-c", suite.command + " 2>&1", status=None).stdout)


def runs_by_hookc(project):
    return [one for run in project.log() for one in run.get("checks", ()) if one["by"] == "hookc"]


def test_what_its_output_says(project, suite):
    suite.write(project, names=())
    nothing = read(project, suite)
    assert nothing.runners and not nothing.is_pass and not nothing.tests
    suite.write(project)
    assert read(project, suite).is_pass
    suite.write(project, "one", "two")
    failed = read(project, suite)
    assert not failed.is_pass and failed.names_all and len(failed.tests) == 2
    for name, (reported, test) in zip(("one", "two"), sorted(failed.tests.items()), strict=True):
        assert name in reported and "2" in test.why
    suite.write(project)
    project.write(*suite.unloadable)
    assert not read(project, suite).is_pass


def test_an_old_failure_holds_once_and_hides_no_new_one(project, suite):
    start(project, suite, "one")
    project.edit(suite.code[0], suite.source("one", note="\n\n"))
    assert "This failure is old" in project.stop().reason
    assert project.stop().decision is None
    project.prompt()
    project.edit(suite.code[0], suite.source("one", "two"))
    new, old = project.stop().reason.splitlines()[:2]
    assert "New in this turn" in new and "two" in new and "one" not in new
    assert "Old, and not yours" in old and "one" in old
    repeat = project.stop()
    assert repeat.decision == "deny" and len(repeat.reason.splitlines()) == 2


def test_a_file_that_no_longer_loads_is_new_beside_an_old_failure(project, suite):
    start(project, suite, "one")
    project.edit(*suite.unloadable)
    replies = [project.stop() for _ in range(2)]
    assert [reply.decision for reply in replies] == ["deny", "deny"]
    assert "is old" not in replies[0].reason


def test_the_agents_piped_run_counts_only_if_it_passed(project, suite):
    start(project, suite)
    project.edit(suite.code[0], suite.source(note="\n"))
    project.carry_out(suite.command + " 2>&1 | tail -15")
    assert project.stop().silent and not runs_by_hookc(project)
    project.prompt()
    project.edit(*suite.unloadable)
    project.carry_out(suite.command + " 2>&1 | tail -5")
    assert project.stop().decision == "deny"


def test_a_run_of_no_tests_is_no_pass(project, suite):
    start(project, suite)
    project.carry_out(f"rm {suite.tests[0]}")
    project.carry_out(suite.command)
    assert project.stop().decision == "deny"


@pytest.mark.parametrize("colour", [{"FORCE_COLOR": "1"}, {"NO_COLOR": "1"}])
def test_vitest_names_a_failure_in_a_named_project(project, colour):
    vitest = MODULES / "vitest/vitest.mjs"
    vitest = vitest if vitest.exists() else missing("vitest (see `nox -s client`)")
    project.write("vitest.config.mjs", "export default {test: {name: 'unit', globals: true}}")
    project.write("a.test.js", "test('one  two', () => expect(1).toBe(2))")
    output = project.run(needs("node"), vitest, "run", env=colour, status=1).output
    assert [*Reading(output).tests] == ["a.test.js > one  two"]
