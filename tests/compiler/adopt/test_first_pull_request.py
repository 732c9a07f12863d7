"""What a project commits is small, merges, and passes the project's own tools."""

import json
import zipfile

import pytest

from support import missing, needs
from support.agents import EVERY_AGENT
from support.clients import MODULES

FOLDER = ".claude/hooks/hookc"
PACKAGE = {"name": "a", "version": "1.0.0", "scripts": {"test": "jest"}}


@pytest.fixture
def adopted(project):
    project.write("package.json", json.dumps(PACKAGE, indent=2) + "\n")
    project.write("tests/test_a.py")
    project.write("pytest.ini")
    project.commit()
    project.hookc("init")
    project.advice = project.hookc("apply").stdout
    project.commit()
    return project


def lines_added(project):
    rows = project.git("diff", "--numstat", "HEAD~1", "HEAD").splitlines()
    return sum(int(row.split()[0]) for row in rows if row[0] != "-")


def with_rule(project, name, below):
    rule = f"  {name}: {{event: PreToolUse, match: {{command: {name} *}}, deny: No {name}.}}\n"
    text = (project / "hooks.yaml").read_text()
    project.apply(text + rule if below else text.replace("rules:\n", "rules:\n" + rule))
    project.commit()


def test_it_is_small_and_so_is_one_more_rule(adopted):
    assert lines_added(adopted) < 1000 and max(map(len, adopted.files().values())) < 500_000
    assert adopted.git("grep", "-l", "def decide", status=1) == ""
    with_rule(adopted, "cat", below=True)
    assert lines_added(adopted) < 30


@pytest.mark.parametrize("way", ["merge", "rebase"])
@pytest.mark.parametrize("names", [("deploy", "release"), ("cat", "ls")])
def test_two_branches_that_each_add_a_rule_merge(adopted, names, way):
    adopted.git("branch", "other")
    with_rule(adopted, names[0], below=True)
    adopted.git("switch", "-q", "other")
    with_rule(adopted, names[1], below=False)
    adopted.git(way, "main")
    adopted.hookc("check")
    assert [adopted.bash(f"{name} a").reason for name in names] == [f"[{n}] No {n}." for n in names]


def test_in_a_conflict_the_agent_can_get_out(adopted):
    rules = adopted / FOLDER / "rules.json"
    rules.write_text("<<<<<<< ours\n" + rules.read_text())
    for line in ("git rebase --abort", "git status && hookc apply"):
        assert adopted.bash(line).decision is None
    assert adopted.bash("git status; touch marker").decision == "ask"
    adopted.hookc("apply")
    adopted.hookc("check")


def test_an_edit_inside_the_archive_is_found(adopted):
    with zipfile.ZipFile(adopted / FOLDER / "runtime.zip", "a") as archive:
        archive.writestr("more.py", "")
    assert "runtime.zip" in adopted.hookc("check", status=1).stderr


def test_formatters_and_checkers_pass_and_change_nothing(adopted):
    prettier = MODULES / ".bin/prettier"
    prettier = prettier if prettier.exists() else missing("Prettier (see `nox -s client`)")
    text = (adopted / "hooks.yaml").read_text()
    adopted.apply(text.replace("agents: [claude]\n", EVERY_AGENT))
    before = adopted.files()
    adopted.run(needs("node"), prettier, "--check", ".")
    adopted.run("yamllint", "--strict", ".")
    adopted.run("codespell", "--write-changes", *before)
    adopted.run("ruff", "check", "--no-cache", ".")
    assert adopted.files() == before


def test_npm_ships_nothing_once_the_printed_lines_are_added(adopted):
    def shipped():
        (package,) = json.loads(adopted.run(needs("npm"), "pack", "--dry-run", "--json").stdout)
        return [file["path"] for file in package["files"] if "hook" in file["path"]]

    assert not [name for name in shipped() if name.startswith(FOLDER)]
    adopted.write(".npmignore", adopted.advice.partition("to .npmignore:\n")[2])
    assert shipped() == [] and "npm pack" not in adopted.hookc("apply").stdout
