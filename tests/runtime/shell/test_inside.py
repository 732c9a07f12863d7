"""`deep`: what a line starts. The lines and the files are only ever read."""

import json
import re

import pytest

from support.judging import Judge, furnish

SCRIPTS = {
    "clean": "rm -rf build dist", "prebuild": "npm run clean", "build": "tsc", "again": "npm run again",
    "reset": "prisma migrate reset", "seed": "node seed.js", "preseed": "npm run reset", "push": "git push",
    "all": "run-s build res*", "both": "concurrently -n a,b npm:build 'npm:res*'", "dev": "concurrently npm:build 'tsc -w'",
}  # fmt: skip
FILES = {
    "package.json": json.dumps({"workspaces": ["apps/*"], "scripts": SCRIPTS}, indent=2),
    "apps/api/package.json": '{"name": "@a/api", "scripts": {"test": "dropdb a"}}',
    "apps/web/package.json": '{"name": "@a/web", "scripts": {"test": "jest"}}',
    "Makefile": "OUT ?= build\nDB = dropdb\ninclude more.mk\nclean: clean\n\t@$(RM) -r $(OUT) $(UNSET)/\n"
    "fresh: drop clean\ndrop:\n\t-$(DB) \\\n\t  app\nsub:\n\t$(MAKE) drop\nloop:\n\tmake loop\nA = $(A)\na:\n\t$(A)\n",
    "more.mk": "wipe: ; git clean -fdx\n",
    "justfile": 'db := "dropdb"\nalias f := fresh\nlint:\n  ruff .\n\nfresh: lint drop\n\ndrop name="a":\n  @{{db}} {{name}}\n',
    "bin/tidy.sh": '#!/bin/sh\r\ncd "$(dirname "$0")/.."\r\nrm -rf "$1"\r\n',
    "env.sh": '. ./env.sh\n[ -n "$CI" ] && git reset --hard\n',
    "tool.py": "git reset --hard",
    "bin/tidy.ps1": 'Remove-Item -Recurse "$PSScriptRoot/../.git"',
    "bin/clean.ps1": 'Remove-Item -Recurse (Join-Path $PSScriptRoot "../build")',
}


@pytest.fixture
def judge(project):
    furnish(project)
    for name, text in FILES.items():
        project.write(name, text.encode())
    for name, value in (
        ("nuke", '!f() { git clean -fd "$@"; }; f'),
        ("p", "push"),
        ("self", "self"),
    ):
        project.git("config", f"alias.{name}", value)
    return Judge(project, "use: [destructive, git, services, secrets]")


@pytest.mark.parametrize(("decision", "lines"), [
    ("ask", [
        "npm run reset", "pnpm reset", "yarn run seed", "bun run reset", "cd src && npm run reset", "npm run push -- -f",
        "npm run all", "npm test -w api", "pnpm --filter @a/api test", "pnpm -r test", "yarn workspace @a/api test",
        "npm --prefix apps/api test", "pnpm prisma migrate reset", "make fresh", "make sub", "make", "make OUT=~",
        "make -j 4 -C . drop", "just f", "just drop b", "sh bin/tidy.sh .git", "bin/tidy.sh ..", "source env.sh",
        "bash < env.sh", "cat env.sh | sh", "git nuke", "git p -f", "ssh web 'rm -rf build'", "ssh -p 22 web sudo dropdb a",
        "docker exec -it -u me db dropdb a", "docker compose run --rm db rm -rf /data", "kubectl exec -n a p -- rm -r /srv/a",
        "docker run -v data:/data img rm -rf /data", "echo 'drop table a' | docker exec -i db psql", "ssh web <<E\ndropdb a\nE",
        "node --run reset", "npm run both", "pwsh -File bin/tidy.ps1", "bin/tidy.ps1", "ssh web 'bash -s' < env.sh",
        "cat env.sh | docker exec -i db sh", "doppler run -- npm run reset", "python -m django flush",
    ]),
    ("deny", [
        "ssh web 'cd app && git reset --hard'", "ssh web rm -rf '~'", 'docker run -v "$PWD":/app img rm -rf /app/.git',
        "echo / | xargs -I{} sh -c 'rm -rf {}'", "parallel ::: 'git push -f'", "parallel 'rm -rf {}' ::: a /",
        "git -c alias.x='reset --hard' x", "npm run reset; git push -f", "concurrently tsc 'git push -f'",
        "mise exec node@22 python@3 -- git push -f", "mise x -- git push -f -- a", "op run --env-file=a -- git push -f",
        "aws-vault exec prod -- git push -f", "nix develop .#a -c git push -f", "tmux new -d -s a 'git push -f'",
        "wsl.exe -d Debian -e git push -f", "sops exec-env a.yaml 'git push -f'", "npx dotenv-cli -p KEY",
    ]),
    ("", [
        "npm run clean", "npm run build", "npm run again", "npm run push", "npm test -w web", "npm install", "make clean",
        "make loop", "make a", "make -n fresh", "just", "just --list", "bin/tidy.sh build", "sh -n env.sh", "./tool.py",
        "git p", "git self", "ssh web ls", "ssh web cat .env", "ssh web sh env.sh", "docker run --rm img rm -rf /app",
        "docker run -v .:/app -w /app img rm -rf build", "ls | xargs sh -c 'echo $0'",
        "node --run clean", "npm run dev", "pwsh bin/clean.ps1", "ssh web 'cat > a' < env.sh", "mise exec -- npm run build",
    ]),
])  # fmt: skip
def test_what_is_found(judge, decision, lines):
    assert {line: found for line in lines if (found := judge.line(line)) != decision} == {}


@pytest.mark.parametrize("line", [".\\bin\\tidy.ps1", ". ./bin/tidy.ps1", "npm.cmd run reset"])
def test_from_powershell(judge, line):
    assert judge.line(line, "PowerShell") == "ask"


def test_the_way_there_is_shown(project, judge):
    way = "npm run seed → package.json:12 → package.json:10 → prisma migrate reset"
    assert way in judge.answer(tool_name="Bash", tool_input={"command": "npm run seed"}).reason
    assert "make fresh → Makefile:8 → dropdb app" in project.hookc("explain", "make fresh").stdout


def test_it_is_off_unless_asked_for(project):
    project.write("Makefile", "install:\n\tpip install .\n")
    rule = "rules: {r: {event: PreToolUse, match: {command: pip install *}, deny: No., deep: %s}}"
    assert [Judge(project, rule % deep).line("make install") for deep in ("false", "true")] == [
        "",
        "ask",
    ]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * 600_000, "512 kB"),
        ("( " * 500 + "a" + " )" * 500, "deep"),
        ("a;" * 60_000, "commands"),
    ],
    ids=["large", "deep", "long"],
)
def test_past_a_limit_hookc_asks_in_its_own_name(project, text, limit):
    project.write("big.sh", text)
    project.apply("use: [destructive, git]")
    reply = project.bash("sh big.sh a")
    assert reply.decision == "ask" and reply.reason.startswith("[hookc] ")
    assert re.search(r"[→:] big.sh", reply.reason) and limit in reply.reason
    assert reply.message.startswith("[hookc] ") and "\n" not in reply.message
    assert project.bash("sh big.sh; git push -f").decision == "deny"


def test_a_script_that_calls_itself_is_read_with_those_arguments(project, judge):
    project.write("again.sh", 'sh again.sh "$1"x')
    project.write("wipe.sh", 'rm -rf "$1"; sh wipe.sh .git')
    assert [judge.line(line) for line in ("sh again.sh a", "sh wipe.sh build")] == ["", "ask"]
