"""What hookc finds in the tasks of mise, Task, Deno, turbo, nx and Composer."""

import json

import pytest

from support.judging import Judge
from support.markers import compare, found_by_hookc

MISE = {
    "mise.toml": """
[vars]
name = "var"
[tasks]
short = "touch short.ran"
default = ["touch one.ran", "touch two.ran"]
[tasks."test:unit"]
alias = "tu"
depends = ["short"]
depends_post = ["after"]
run = \'\'\'
touch unit.ran
touch {{vars.name}}.ran
\'\'\'
[tasks."test:end"]
dir = "sub"
run = "touch end.ran"
[tasks.after]
run = [{ task = "lint:go" }]
[tasks.give]
run = "touch"
[tasks.python]
run = "#!/usr/bin/env python3\\ntouch = 1"
""",
    "mise-tasks/lint/go.sh": '#!/bin/sh\n#MISE depends=["short"]\ntouch go.ran\n',
    "sub/a": "",
}
TASK = {
    "Taskfile.yml": """
version: '3'
vars: {NAME: var}
includes:
  docs: {taskfile: ./sub, dir: ./sub}
tasks:
  default: touch default.ran
  build:
    aliases: [b]
    deps: [docs:build]
    cmds:
      - touch {{.NAME}}.ran
      - defer: touch last.ran
      - task: named
        vars: {WHAT: called}
  named:
    cmd: |
      touch {{.WHAT | default "plain"}}.ran {{.CLI_ARGS}}
""",
    "sub/Taskfile.yml": "version: '3'\ntasks:\n  build:\n    - touch docs.ran\n",
}
DENO = {
    "deno.jsonc": '{"tasks": { // all\n "a": "touch a.ran", "b:x": {"command": "touch x.ran", "dependencies": ["a"]}, "b:y": "touch y.ran"}}',
    "package.json": '{"scripts": {"npm": "touch npm.ran"}}',
}
SCRIPTS = {"build": "touch build.ran", "test": "touch test.ran"}
WORKSPACE = {
    "package.json": '{"workspaces": ["p/*"], "scripts": {"test": "turbo run test"}}',
    "p/a/package.json": json.dumps({"name": "a", "scripts": SCRIPTS}),
    "p/b/package.json": json.dumps({"name": "b", "scripts": SCRIPTS}),
}
TURBO = {**WORKSPACE, "turbo.json": '{"tasks": {"test": {"dependsOn": ["build"]}, "build": {}}}'}
NX = {
    **WORKSPACE,
    "nx.json": '{"targetDefaults": {"test": {"dependsOn": ["build"]}}}',
    "apps/c/project.json": '{"name": "c", "targets": {"seed": {"options": {"cwd": "{projectRoot}", "commands": ["touch seed.ran"]}}}}',
}
COMPOSER = {
    "composer.json": json.dumps({"scripts": {
        "a": "touch a.ran", "all": ["@a", "App\\Setup::run", "touch all.ran"], "post-autoload-dump": "touch post.ran",
    }})
}  # fmt: skip
CASES = [
    (MISE, "mise run short", "short"), (MISE, "mise short", "short"), (MISE, "mise run", "one two"),
    (MISE, "mise r tu", "unit var short go"), (MISE, "mise run short ::: test:end", "short sub/end"),
    (MISE, "mise run 'test:*'", "unit var short go sub/end"), (MISE, "cd sub && mise run lint:go", "go short"),
    (MISE, "mise run give given.ran", "given"), (MISE, "mise run -n short", ""), (MISE, "mise tasks", ""),
    (MISE, "mise run python", ""),
    (TASK, "task", "default"), (TASK, "task b", "sub/docs var last called"), (TASK, "task named -- x.ran", "plain x"),
    (TASK, "task named WHAT=given", "given"), (TASK, "task -d sub build", "sub/docs"), (TASK, "task --list-all", ""),
    (DENO, "deno task a b.ran", "a b"), (DENO, "deno task 'b:*'", "a x y"), (DENO, "deno task npm", "npm"),
    (TURBO, "turbo build", "p/a/build p/b/build"), (TURBO, "npx turbo run test -F a", "p/a/build p/a/test"),
    (TURBO, "npm test", "p/a/build p/b/build p/a/test p/b/test"), (TURBO, "turbo build --dry", ""),
    (NX, "nx test a", "p/a/build p/a/test"), (NX, "npx nx run c:seed", "apps/c/seed"),
    (NX, "nx run-many -t build seed", "p/a/build p/b/build apps/c/seed"), (NX, "nx graph", ""),
    (COMPOSER, "composer all", "a all"), (COMPOSER, "composer run-script a -- b.ran", "a b"),
    (COMPOSER, "composer install", "post"), (COMPOSER, "composer install --no-scripts", ""),
]  # fmt: skip


@pytest.mark.parametrize(("files", "line", "expected"), CASES, ids=[case[1] for case in CASES])
def test_what_a_line_starts(project, files, line, expected):
    for name, text in files.items():
        project.write(name, ("\ufeff" + text.replace("\n", "\r\n")).encode())
    assert found_by_hookc(project, line) == set(expected.split())


REAL = {id(MISE): "mise", id(TASK): "task", id(DENO): "deno", id(COMPOSER): "composer"}


@pytest.mark.parametrize(
    ("files", "line"),
    [case[:2] for case in CASES if id(case[0]) in REAL],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_against_the_real_tool(project, files, line):
    project.env.update(MISE_TRUSTED_CONFIG_PATHS="/", MISE_OFFLINE="1", DENO_NO_UPDATE_CHECK="1")
    project.env.update(COMPOSER_ALLOW_SUPERUSER="1", COMPOSER_DISABLE_NETWORK="1")
    scripts = {name: text for name, text in files.items() if text.startswith("#!")}
    for name, text in scripts.items():
        project.write(name, text, executable=True)
    compare(
        project, REAL[id(files)], {name: files[name] for name in files if name not in scripts}, line
    )


def test_a_guard_shows_the_way_to_what_it_found(project):
    project.write("mise.toml", "[tasks.a]\ndepends = ['b']\n[tasks.b]\nrun = 'git reset --hard'\n")
    answer = Judge(project, "use: git").answer(
        tool_name="Bash", tool_input={"command": "mise run a"}
    )
    assert "mise run a → mise.toml:4 → git reset --hard" in answer.reason
