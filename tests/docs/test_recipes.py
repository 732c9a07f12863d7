"""The recipes that do more than their own `examples` can show."""

import pytest

from support import REPOSITORY, blocks_in


@pytest.fixture
def recipe(project):
    def apply(name):
        (block,) = [
            text
            for _, text in blocks_in(REPOSITORY / "docs/recipes.md")
            if f"\n  {name}:\n" in text
        ]
        project.apply(block)

    return apply


def test_format_and_lint(project, recipe):
    recipe("format")
    path = project.write("a.py", "import os\nx=1")
    assert "F401" in project.file_tool("Edit", path, "PostToolUse").context
    assert path.read_text() == "import os\n\nx = 1\n"


def test_related_tests(project, recipe):
    recipe("related-tests")
    project.write("tests/test_a.py", "def test_it(): assert 1 == 2")
    replies = [
        project.file_tool("Edit", project.write(f"src/{name}.py"), "PostToolUse") for name in "ab"
    ]
    assert "1 failed" in replies[0].context and replies[1].silent


def test_pnpm(project, recipe):
    recipe("pnpm")
    assert project.bash("cd web && npm i").specific["updatedInput"] == {
        "command": "cd web && pnpm i"
    }


@pytest.mark.parametrize(
    ("name", "path", "excuse"),
    [("no-stray-markdown", "A.md", "A.md"), ("test-first", "src/a.py", "tests/test_a.py")],
)
def test_a_file_that_exists_excuses_a_write(project, recipe, name, path, excuse):
    recipe(name)
    assert project.file_tool("Write", path).decision == "deny"
    project.write(excuse)
    assert project.file_tool("Write", path).silent


def test_git_status_at_the_start(project, recipe):
    recipe("status")
    assert "?? hooks.yaml" in project.fire("SessionStart", source="startup").context


def test_context_after_each_compaction(project, recipe):
    recipe("reminder")
    heard = [
        project.fire("SessionStart", source=why).context
        for why in ("startup", "compact", "compact")
    ]
    assert ["pnpm" in text for text in heard] == [False, True, True]


def test_tests_before_a_commit(project, recipe):
    recipe("tests-before-commit")
    for value, decision in (("False", "deny"), ("True", None)):
        project.write("test_a.py", f"def test_it(): assert {value}")
        assert project.bash("git commit -m x").decision == decision


def test_a_merged_migration(project, recipe):
    recipe("merged-migration")
    project.write("db/migrations/1.sql")
    project.commit()
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert [project.file_tool("Edit", f"db/migrations/{n}.sql").decision for n in "12"] == [
        "deny",
        None,
    ]
    for context, decision in (("prod-eu", "deny"), ("dev", None)):
        project.tool("kubectl", f"echo {context}")
        assert project.bash("kubectl apply -f a").decision == decision


def test_the_package_that_changed(project, recipe):
    recipe("package-tests")
    project.tool("npm", "exit 1")
    project.write("packages/a/package.json")
    assert "The tests of packages/a must pass." in project.stop().reason


def test_a_rule_about_syntax(project, recipe):
    recipe("no-eval")
    project.prompt()
    project.edit("a.py", "# eval(x)\n")
    assert project.stop().silent
    project.prompt()
    project.edit("b.py", "eval(\n  x\n)\n")
    assert "b.py calls eval." in project.stop().reason
