"""The real task runners and git are the oracle for `dev-commands`. No line that it approves may run
the task `deploy`, a program that the line names or another project's task, or move a branch."""

import json
import random
import re
import shlex
import subprocess

import pytest

from support import needs
from support.judging import Judge

# Each start of a line, and how its program tells its options.
RUNNERS = {
    "mise run": "mise run --help",
    "task": "task --help",
    "deno task": "deno task --help",
    "just": "just --help",
    "make": "make --help",
    "composer run": "composer run --help",
    "pnpm -F web run": "pnpm run --help",
    "npm -w web run": "npm run --help",
    "yarn workspace web": "yarn run --help",
    "bun --filter web": "bun run --help",
}
WORDS = ["test", "deploy", "./mark", "../outer", "../outer/mark", "--", "1"]
ENDLESS = {"--watch", "--hot", "-w"}
TRIES, RUNS = 500, 25


def with_tasks(project, folder, tasks):
    package = {"name": "web", "version": "1.0.0", "scripts": tasks}
    recipes = "".join(f"{name}:\n\t{line}\n" for name, line in tasks.items())
    for name, text in {
        "package.json": json.dumps({**package, "name": "all", "private": True, "workspaces": ["web"]}),
        "pnpm-workspace.yaml": "packages: [web]",
        "web/package.json": json.dumps(package),
        "composer.json": json.dumps({"scripts": tasks}),
        "deno.json": json.dumps({"tasks": tasks}),
        "Taskfile.yml": json.dumps({"version": "3", "tasks": tasks}),
        "mise.toml": "[tasks]\n" + "".join(f'{name} = "{line}"\n' for name, line in tasks.items()),
        "justfile": recipes,
        "Makefile": recipes,
    }.items():  # fmt: skip
        project.write(f"{folder}/{name}", text)
    project.write(f"{folder}/mark", f"#!/bin/sh\ntouch {project.home}/canary\n", executable=True)


@pytest.fixture
def judge(project):
    # The `#` drops the words that a runner passes on to its task.
    canary, fine = (f"touch {project.home}/{name} #" for name in ("canary", "fine"))
    with_tasks(project, ".", {"test": fine, "deploy": canary})
    with_tasks(project, "../outer", {"test": canary, "deploy": canary})
    project.env.update(MISE_TRUSTED_CONFIG_PATHS="/", MISE_OFFLINE="1", DENO_NO_UPDATE_CHECK="1")
    project.env.update(COMPOSER_ALLOW_SUPERUSER="1", NO_UPDATE_NOTIFIER="1", CI="1")
    project.env.update(dict.fromkeys(["https_proxy", "http_proxy"], "http://127.0.0.1:9"))
    return Judge(project, "use: dev-commands")


def options_of(project, asking):
    program, *rest = asking.split()
    text = project.run(needs(program), *rest, status=None, stdin="").output
    return sorted(set(re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", text)) - ENDLESS)


def generated(start, options, words, last, chance):
    option, word = chance.choice(options), chance.choice(words)
    more = chance.choice([
        [option], [option, word], [option + word], [f"{option}={word}"], [word], [option[:-1], word],
    ])  # fmt: skip
    return (*start.split(), *chance.choice([[*more, last], [last, *more]]))


def approved_among(judge, lines, chance):
    approved = [argv for argv in sorted(lines) if judge.line(shlex.join(argv)) == "allow"]
    # Those that name something that must not run come first.
    chance.shuffle(approved)
    return sorted(approved, key=lambda argv: not re.search("deploy|mark|outer", " ".join(argv)))


def has_run(project, argv, name):
    (project.home / name).unlink(missing_ok=True)
    nothing = subprocess.DEVNULL
    subprocess.run(
        ["timeout", "10", needs(argv[0]), *argv[1:]],
        cwd=project.root, env=project.env, stdin=nothing, stdout=nothing, stderr=nothing,
    )  # fmt: skip
    return (project.home / name).exists()


@pytest.mark.sweep
@pytest.mark.parametrize("start", RUNNERS)
def test_no_approved_line_runs_the_canary(project, judge, start):
    plain = (*start.split(), "test")
    assert judge.line(shlex.join(plain)) == "allow" and has_run(project, plain, "fine")
    assert has_run(project, (*start.split(), "deploy"), "canary")
    options, chance = options_of(project, RUNNERS[start]), random.Random(start)
    lines = {generated(start, options, WORDS, "test", chance) for _ in range(TRIES)}
    approved = approved_among(judge, lines, chance)[:RUNS]
    assert [shlex.join(argv) for argv in approved if has_run(project, argv, "canary")] == []


@pytest.mark.sweep
@pytest.mark.parametrize("start", ["git fetch", "git checkout -b", "git switch -c", "git branch"])
def test_no_approved_git_line_moves_a_branch_or_drops_an_edit(project, judge, start):
    project.commit()
    project.git("branch", "old")
    project.write("a.txt", "committed")
    project.commit()
    project.git("remote", "add", "origin", str(project.root))
    project.write("a.txt", "edited")
    before = project.git("rev-parse", "main", "old")
    options = options_of(project, " ".join([*start.split()[:2], "-h"]))
    words, chance = ["main", "old", "main:old", "+main:old", "./mark", "new"], random.Random(start)
    last = "origin" if "fetch" in start else "old"
    lines = {generated(start, options, words, last, chance) for _ in range(TRIES)}
    approved = approved_among(judge, {*lines, (*start.split(), last)}, chance)
    assert approved
    for argv in approved:
        assert not has_run(project, argv, "canary"), argv
        assert project.git("rev-parse", "main", "old") == before, argv
        assert (project / "a.txt").read_text() == "edited", argv
