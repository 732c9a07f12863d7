"""Ways in which a rule could let a call through in silence, or ask for nothing."""

import pytest
import yaml

from hookc.language.files import PACKS
from hookc_runtime.agents.abilities import ABILITIES
from support.judging import Judge

BAD = 'event: PreToolUse, match: {staged: "**", %s}, deny: "No: {{ file }}"'


@pytest.mark.parametrize("test", ['succeeds: "grep -q BAD {{ file }}"', "contains: BAD", 'exists: "{{ file }}.ban"'])  # fmt: skip
def test_one_bad_staged_file_is_enough(project, test):
    project.rule(BAD % test)
    project.commit()
    project.write("bad", "BAD")
    project.write("bad.ban")
    project.write("clean", "fine")
    project.git("add", "clean")
    assert project.bash("git commit -m x").silent
    project.git("add", "bad")
    assert project.bash("git commit -m x").reason == "[r] No: bad"


@pytest.mark.parametrize(("line", "holds"), [
    ("git add -N x && git commit -am x", True), ("git add -N x && git commit -m x x", True),
    ("git update-index --add x && git commit -m x", True), ("git add -N x && git commit -m x", False),
    ("git add ':(top)x' && git commit -m x", True), ("git add '[x]' && git commit -m x", True),
])  # fmt: skip
def test_each_way_into_the_index(project, line, holds):
    project.rule("event: PreToolUse, match: {staged: x}, deny: No")
    project.commit()
    project.write("x", "1")
    assert (project.bash(line).decision == "deny") == holds
    project.run("sh", "-c", line, status=None)
    assert bool(project.git("ls-tree", "HEAD", "x")) == holds


@pytest.mark.parametrize("key", ['values: {-m: "*{{ branch }}*"}', 'operand: "a/{{ file }}"'])
def test_a_placeholder_in_a_command_pattern_is_an_error(project, key):
    project.write("hooks.yaml", f"rules: {{r: {{event: PreToolUse, match: {{command: {{program: git, {key}}}}}, deny: No}}}}")  # fmt: skip
    assert "there is no list" in project.hookc("plan", status=1).stderr


@pytest.mark.parametrize("test", ['adds: "*BAD*"', "contains: BAD"])
@pytest.mark.parametrize("data", [
    b"one \0 and a line of text \xe9 that goes on for a while\nBAD\n", "BAD\n".encode("utf-16"),
    "BAD\n".encode("utf-16-le"), b"x" * 8_500_000 + b"\nBAD\n", b"x" * 2**25 + b"\nBAD\n",
], ids=["nul", "utf-16", "no mark", "large", "too large"])  # fmt: skip
def test_text_is_read_or_named(project, test, data):
    project.rule(f"event: Stop, match: {{changed: '*.txt', {test}}}, deny: No")
    project.commit()
    project.write("a.txt", data)
    reply = project.stop()
    assert reply.decision == "deny" or "a.txt is over 32 MB" in reply.message
    assert "a.txt" in project.hookc("verify", status=1).output
    project.git("add", "a.txt")
    assert "a.txt" in project.hookc("verify", "--staged", status=1).output


@pytest.mark.parametrize(("line", "was_shown"), [
    ("cat a", True), ("sed -n 1,9p a | head", True), ("grep . a", True), ("wc -c a", False),
    ("cat a > b", False), ("cat a | wc", False), ("grep -c . a", False), ("cp a b", False),
])  # fmt: skip
def test_a_file_was_read_only_if_the_model_saw_its_text(project, line, was_shown):
    project.apply("""rules:
      r: {event: PreToolUse, match: {command: ship}, unless: {earlier: {reads: a}}, deny: No}
      tainted: {event: PreToolUse, match: {command: send, earlier: {reads: a}}, deny: No}""")
    project.write("a", "text")
    project.prompt()
    project.carry_out(line)
    assert project.bash("ship").silent == was_shown and project.bash("send").decision == "deny"


def test_a_script_earlier_in_the_line_may_write(project):
    project.rule("event: PreToolUse, match: {command: git push}, deny: No, unless: {earlier: {command: 'true', since: {writes: '**'}}}")  # fmt: skip
    project.prompt()
    project.carry_out("true")
    lines = ["git add . && git commit -m x && git push", "python3 gen.py && true && git push"]
    assert all(project.bash(line).silent for line in lines)
    assert project.bash("python3 gen.py && git push").decision == "deny"


LINES = {
    "ask": [
        "docker rm $(docker ps -aq)", "docker ps -q | xargs docker rm -f", "gh pr merge 1 --admin",
        "gh repo edit --visibility public", "curl -X DELETE localhost:9200/index",
        "curl -X DELETE localhost/a https://example.com/a", "curl -X DELETE localhost.example.com/a",
        "psql -c 'WITH gone AS (DELETE FROM users RETURNING *) SELECT 1'",
    ],
    "deny": [
        "SKIP_SIMPLE_GIT_HOOKS=1 git commit", "env HUSKY=0 git -C a push", "LEFTHOOK=false git commit",
        "CI=1 OVERCOMMIT_DISABLE=1 git commit", "export SKIP_SIMPLE_GIT_HOOKS=1", "PREK_SKIP=a git commit",
    ],
    "": [
        "curl -X DELETE localhost:8731/items/1", "http DELETE :3000/a", "docker rm web",
        "curl -s -X DELETE -H 'A: b' http://127.0.0.1:8000/a", "HUSKY=0 npm ci", "export SKIP=1",
        "docker rm $(docker ps -aq --filter name=web)", "gh pr merge --squash",
    ],
}  # fmt: skip


@pytest.mark.parametrize("decision", LINES)
def test_the_packs(project, decision):
    judge = Judge(project, "use: [destructive, git, services]")
    assert [line for line in LINES[decision] if judge.line(line) != decision] == []


@pytest.mark.parametrize(("tool", "given", "decision"), [
    ("mcp__db__execute_sql", {"params": {"sql": "DROP TABLE a"}}, "ask"),
    ("mcp__db__run", {"statements": [{"sql": "with a as (delete from b) select 1"}]}, "ask"),
    ("mcp__github__create_or_update_file", {"repo": "a", "content": "K=[hookc:K]"}, "deny"),
    ("mcp__github__create_issue", {"repo": "a", "body": "K=[hookc:K] leaks"}, None),
])  # fmt: skip
def test_mcp_calls(project, tool, given, decision):
    project.apply("use: [destructive, secrets]")
    assert project.fire("PreToolUse", tool_name=tool, tool_input=given).decision == decision


def test_inits_formatter_takes_only_what_the_agent_wrote(project):
    project.write("package.json", '{"devDependencies": {"prettier": "3"}}')
    project.write(".prettierrc", "{}")
    project.write(".gitignore", "node_modules")
    project.write("node_modules/.bin/prettier", '#!/bin/sh\necho "$@" >> ~/formatted', True)
    project.write("a.js", "1")
    for verb in ("init", "apply"):
        project.hookc(verb)
    project.commit()
    assert project.bash("rm -rf node_modules").decision is None
    project.carry_out("echo 2 > a.js && git commit -qam two")
    project.carry_out("git checkout HEAD~1 -- a.js")
    project.edit("b.js", "3")
    assert (project.home / "formatted").read_text().split()[-1:] == ["b.js"]
    assert "a.js" not in (project.home / "formatted").read_text()


LOOSER = [
    ("pyproject.toml", "[tool.mypy]\nstrict = true\n", "[tool.mypy]\n"),
    ("pyproject.toml", '[tool.ruff.lint]\nselect = ["E", "B"]\n', '[tool.ruff.lint]\nselect = ["E"]\n'),
    ("ruff.toml", 'select = [\n "E",\n "B",\n]\nignore = [\n]', 'select = [\n "E",\n]\nignore = [\n "B",\n]'),
    ("setup.cfg", "[flake8]\nignore =\n  E1\n", "[flake8]\nignore =\n  E1\n  F401\n"),
    ("tsconfig.json", '{"compilerOptions": {"strict": true}}', '{"compilerOptions": {"strict": false}}'),
    ("eslint.config.js", "export default [{rules: {eqeqeq: 'error'}}]", "export default [{rules: {eqeqeq: 'off'}}]"),
    (".golangci.yml", "linters:\n  enable:\n  - errcheck\n  - govet\n", "linters:\n  enable:\n  - govet\n"),
    (".pre-commit-config.yaml", "repos:\n- hooks:\n  - id: ruff\n  - id: mypy\n", "repos:\n- hooks:\n  - id: ruff\n"),
    (".husky/pre-commit", "npm test\nnpm run lint\n", "npm test\n"),
    ("a_test.go", 'func TestA(t *testing.T) {\n\tt.Fatal("no")\n}', 'func TestA(t *testing.T) {\n\tt.Log("no")\n}'),
]  # fmt: skip


@pytest.mark.parametrize(("name", "strict", "loose"), LOOSER)
def test_checking_less_asks_and_is_reported_and_checking_more_is_not(project, name, strict, loose):
    project.write(name, loose)
    project.apply("use: tests")
    project.prompt()
    assert project.edit(name, strict).silent and project.stop().silent
    project.prompt()
    assert "tests/loosen" in project.edit(name, loose).reason
    reply = project.stop()
    assert name in reply.message + reply.reason


def test_new_tests_do_not_make_up_for_a_deleted_file(project):
    project.write("test_pay.py", "def test_refund():\n    assert refund(order) == paid\n")
    project.apply("use: tests")
    project.commit()
    project.prompt()
    project.carry_out("rm test_pay.py")
    project.edit("test_b.py", "".join(f"def test_{n}(): assert {n}()\n" for n in "abc"))
    assert "`test_refund` was removed" in project.stop().reason


def test_each_agent_reports_weakened_tests_in_a_way_that_it_can(project):

    rules = yaml.safe_load((PACKS / "tests.yaml").read_text())["rules"]
    agents = {name: one for name, one in ABILITIES.items() if name != "vscode"}
    showing = {name for name, one in agents.items() if one.can("Stop", "warn")}
    assert {*rules["report"]["agents"]} == showing
    assert {*rules["report-by-model"]["agents"]} == agents.keys() - showing
