"""What hookc finds in package.json, against what npm, pnpm, Yarn and Bun run."""

import json

import pytest

from support.judging import Judge
from support.markers import compare, found_by_hookc, run_by_the_tool

NAMES = (
    "test pretest build clean:a clean:b start stop restart preinstall install postinstall prepare "
    "prepack postpack preversion version postversion"
)


def package(name, scripts, **more):
    listed = {script: f"touch {script}.ran" for script in scripts.split()}
    return json.dumps({"name": name, "version": "1.0.0", "scripts": listed, **more}, indent=2)


ALONE = {"package.json": package("a", NAMES), "a.test.js": ""}
MEMBERS = {
    "libs/x/deep/package.json": package("@a/deep", "test build"),
    "libs/y/package.json": package("@a/y", "test postinstall"),
    "other/package.json": package("other", "test"),
}
WORKSPACE = {"package.json": package("a", "test", private=True, workspaces=["libs/**"]), **MEMBERS}
PNPM = {
    "package.json": package("a", "test"),
    "pnpm-workspace.yaml": "packages: ['libs/**']\n",
    **MEMBERS,
}
PNPM_BLOCK = {
    **PNPM,
    "pnpm-workspace.yaml": "packages:\n  # all\n  - libs/**\n  - '!libs/y'\nx:\n  - other\n",
}
LENIENT = {
    "package.json": '{ // a\n "scripts": {/* b */ "c": "touch c.ran // d.ran",},\n}'.replace(
        " // d.ran", ""
    )
}
# (the files, the line, and what hookc also finds because versions differ)
CASES = [
    (ALONE, "npm install"), (ALONE, "npm i --ignore-scripts"), (ALONE, "npm it"), (ALONE, "npm pack"),
    (ALONE, "npm version patch --no-git-tag-version"), (ALONE, "npm version"), (ALONE, "npm restart"),
    ({"package.json": package("a", "stop start prerestart")}, "npm restart"), (ALONE, "npm t"),
    (ALONE, "npm test --ignore-scripts"), (ALONE, "npm rebuild", "preinstall install postinstall prepare"),
    (ALONE, "pnpm t"), (ALONE, "pnpm install"), (ALONE, "pnpm pack"), (ALONE, "pnpm restart"),
    (ALONE, 'pnpm run "/^clean/"'), (ALONE, "pnpm build -a"),
    (ALONE, "yarn"), (ALONE, "yarn build"), (ALONE, "yarn pack", "prepare"),
    (ALONE, "bun test"), (ALONE, "bun build a.test.js"), (ALONE, "bun run test"), (ALONE, "bun start"),
    (ALONE, "bun install"), ({"package.json": package("a", "prepack prepare test")}, "bun pm pack", ""), (LENIENT, "bun run c"),
    (WORKSPACE, "npm test --workspaces"), (WORKSPACE, "npm test -w @a/deep"), (WORKSPACE, "npm install"),
    (WORKSPACE, "yarn workspace @a/deep build"), (WORKSPACE, "bun --filter '@a/d*' build"),
    (PNPM, "pnpm -r test"), (PNPM, "cd libs/y && pnpm -w run test"), (PNPM, "pnpm -F ./libs/y test"),
    (PNPM, "pnpm install"), (PNPM_BLOCK, "pnpm -r test"),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=[case[1] for case in CASES])
def test_against_the_package_manager(project, case):
    files, line, *doubtful = case
    tool = line.rpartition("&& ")[2].split()[0]
    if tool == "pnpm" and "install" not in line:
        for name, text in files.items():
            project.write(name, text)
        run_by_the_tool(project, "pnpm install; mkdir -p node_modules", tool)
    ran = compare(project, tool, files, line, *doubtful)
    runs_none = ("npm i --ignore-scripts", "npm version", "bun test", "bun build a.test.js")
    assert bool(ran) == (line not in runs_none)


@pytest.mark.parametrize(
    "line", ["bun test", "bun run test", "npm test", "yarn again", "pnpm again"]
)
def test_a_script_that_names_itself_ends_the_search(project, line):
    scripts = {"test": "bun test src", "again": "yarn again more && pnpm again -x"}
    project.write("package.json", json.dumps({"scripts": scripts}))
    assert Judge(project, "use: [destructive, git]").line(line) == ""


def test_pnpm_may_install_before_it_runs_a_script(project):
    project.write("package.json", package("a", "test postinstall"))
    found = found_by_hookc(project, "pnpm test")
    assert found == {"test", "postinstall"} >= run_by_the_tool(project, "pnpm test", "pnpm")[0]
