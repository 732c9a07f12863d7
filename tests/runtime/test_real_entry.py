"""Whole tables of lines through the command in settings.json. The lines are only ever read."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from support import CASES, shared
from support.judging import Judge, furnish
from support.project import Project

EVERY_PACK = "use: [destructive, git, secrets, self-protect, services, safe-commands, dev-commands, safe-services]"


def lines_of(source):
    if source == "ours":
        return [
            line
            for lines in yaml.safe_load((CASES / "commands.yaml").read_text()).values()
            for line in lines
        ]
    if source == "real":
        rows = shared("data/calls.jsonl").read_text().splitlines()
        return [json.loads(row)["command"].replace("{root}/", "") for row in rows]
    if source == "shared":
        return [
            line
            for lines in yaml.safe_load(shared("cases/commands.yaml").read_text()).values()
            for line in lines
        ]
    return [
        json.loads(row)["line"]
        for row in shared(f"data/guards/{source}.jsonl").read_text().splitlines()
    ]


@pytest.mark.parametrize(
    "rules",
    [EVERY_PACK, "use: services", "use: [destructive, git, secrets]"],
    ids=["all", "services", "guards"],
)
@pytest.mark.parametrize("source", ["ours", "shared", "real", "dcg", "dippy", "safety-net"])
@pytest.mark.sweep
def test_the_launcher_settles_no_line_that_the_runtime_decides(project, source, rules):
    judge = Judge(furnish(project), rules, prefiltered=False)
    project.hookc("apply")
    (command,) = project.commands("PreToolUse")
    stand_in = project.tool("stand-in", "echo handed over; exit 80")
    project.write(project.state / "python", f"python .\n{stand_in}\n")
    env, filtered = project.hook_env({"HOOKC_PYTHON": ""}), Judge(project, rules)

    def is_lost(line):
        given = {"tool_name": "Bash", "tool_input": {"command": line}}
        decision = judge.answer(**given).decision
        if not decision:
            return False
        done = subprocess.run(
            ["sh", "-c", command],
            input=project.payload("PreToolUse", **given),
            env=env,
            capture_output=True,
        )
        return not done.stdout or filtered.answer(**given).decision != decision

    assert list(filter(is_lost, lines_of(source))) == []


@pytest.mark.parametrize(
    "line", ["java -jar jenkins-cli.jar delete-job app", "kafka-topics.sh --delete --topic a"]
)
def test_a_cli_under_another_name_is_asked_about(project, line):
    project.apply("use: services")
    project.bash("aws s3 rb s3://a")  # so that the launcher knows its Python
    assert project.bash(line).decision == "ask"


@pytest.mark.sweep
def test_no_real_call_gets_an_error(project):
    project.write(
        "package.json", json.dumps({"scripts": {"test": "bun test src", "lint": "biome check"}})
    )
    project.write("mise.toml", '[tasks.test]\nrun = "go test ./..."\n')
    project.hookc("init")
    project.hookc("apply")
    lines = [
        json.loads(row)["command"] for row in shared("data/calls.jsonl").read_text().splitlines()
    ]
    lines = {
        line.replace("{root}", f"'{project.root}'").replace("{home}", str(project.home))
        for line in lines
    }
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(project.bash, lines))
    assert len(project.log()) + project.settled() >= len(lines)
    assert [
        (record["subject"], record["errors"]) for record in project.log() if record["errors"]
    ] == []


def test_a_backslash_in_the_projects_path(tmp_path):
    project = Project(tmp_path, "a\\b")
    project.write("src/.env")
    project.write("package.json", '{"scripts": {"reset": "git reset --hard"}}')
    project.apply(
        "use: [git, secrets, self-protect]\nrules: {r: {event: Stop, match: {changed: src}, require: 'test -f ok'}}"
    )
    project.commit()
    project.prompt()
    assert project.bash("git push").silent
    assert project.bash("cd src && cat .env").decision == "deny"
    assert project.bash("npm run reset").decision == "ask"
    assert project.file_tool("Write", "hooks.yaml").reason.startswith(
        "[self-protect/files] hooks.yaml "
    )
    project.edit("src/a", "")
    assert project.stop().decision == "deny"
