"""Each condition and kind of pattern, on calls that must and must not match."""

import pytest

from support.judging import Judge, furnish


def fires(project, keys, event="PreToolUse", **data):
    judge = Judge(project, f"rules:\n  r: {{event: {event}, {keys}, warn: Seen.}}")
    answer = judge.answer(event, **data)
    assert not answer.errors
    return "r" in answer.fired


def line_fires(project, keys, line, **data):
    return fires(project, keys, tool_name="Bash", tool_input={"command": line}, **data)


# fmt: off
@pytest.mark.parametrize(("pattern", "hits", "misses"), [
    ("'git commit *'", ["git commit", "git  commit -m 'a b'"], ["git commitall"]),
    ("'git commit:*'", ["git commit", "git commit -m msg"], ["git commitall"]),
    ("git*", ["git", "gitk", "git status"], ["legit"]),
    ("git * main", ["git checkout main", "git merge main"], ["git main"]),
    ("'* --version'", ["node --version"], ["node --version x"]),
    (r"'/\bgit\s+-C\b/'", ["git -C /tmp status"], ["git -c a=b status"]),
    ("safe-cmd bad-cmd", ["safe-cmd 'bad-cmd'"], ["safe-cmd && bad-cmd"]),
    ("'a ?[b]'", ["a '?[b]'"], ["a xb"]),
    ("{contains: 'a*b'}", ["echo 'xa*b'"], ["echo ab"]),
    ("{glob: /bin/}", ["/bin/"], ["bin"]),
    ("/^AB/i", ["ab", "A=1 sudo /bin/ab"], ["echo ab", "# ab", "cat <<E\nab\nE"]),
    ("{program: git push, flags: -f|--force}", ["git -C x push -uf", "git push o --force=1"],
     ["git push -- -f", "git push -o -f", "git commit -f", "git push --force-with-lease"]),
    ("{program: rm, flags: -r|-R -f}", ["rm -fr a", "rm -R a -f"], ["rm -r a", "rm -f a"]),
    ("{program: git commit, values: {-m|--message: /^feat/}}",
     ["git commit -am feat", "git commit --message=feat", "git commit -mfeat"],
     ["git commit -m fix feat"]),
    ("{program: git push, operand: main}", ["git push o main"], ["git -C main push"]),
    ("{program: sh, from: curl *}", ["curl x | tee y | sh", 'sh -c "$(curl x)"'], ["curl x; sh"]),
])
def test_command_patterns(project, pattern, hits, misses):
    keys = f"match: {{command: {pattern}}}"
    assert [line for line in hits + misses if line_fires(project, keys, line)] == hits


@pytest.mark.parametrize(("pattern", "hits", "misses"), [
    (".env", [".env", "a/b/.env", "src/../.env", "a\\.env", "notes"], ["../.env", ".envy"]),
    ("/a.py", ["a.py"], ["src/a.py"]),
    ("'//**/.env'", [".env", "../.env", "/etc/.env"], [".env.example"]),
    ("~/x", ["../x", "../x/y", "outside/x"], ["x"]),
    ("'src/**'", ["src/a", "src/a/b"], ["lib/src/a", "src"]),
    ("'src/*.py'", ["src/a.py"], ["src/a/b.py"]),
    ("build/", ["build/a", "x/build/a"], ["x/build"]),
    ("['*.py', '!test_*']", ["a.py", "src/a.py"], ["test_a.py", "src/test_a.py"]),
    ("'*.{js,ts}'", ["a.js", "a.ts"], ["a.tsx"]),
    ("'a[0-9]?.c'", ["a1b.c"], ["ab1.c"]),
    ("É.txt", ["É.txt"], ["E.txt"]),
])
def test_path_patterns(project, pattern, hits, misses):
    furnish(project)
    keys = f"match: {{writes: {pattern}}}"
    assert [
        path for path in hits + misses
        if fires(project, keys, tool_name="Write", tool_input={"file_path": path})
    ] == hits


@pytest.mark.parametrize(("keys", "hits", "misses"), [
    ("match: {writes: src/app.py}", ["rm -r src", "mv src old", "cd src; : > app.py"], ["rm -r lib"]),
    ("match: {writes: '*.py'}", ["rm src/*"], ["rm -r src"]),
    ("match: {reads: .env}", ["cat .en*", "f=.env; cat $f"], ["grep -r a .", "cat .e*x"]),
    ("match: {command: git push *}, unless: {command: '* --force-with-lease'}",
     ["git push --force-with-lease; git push --force"], ["git push --force-with-lease"]),
    ("match: {writes: '*.md'}, unless: {writes: docs/**}", ["touch docs/a.md b.md"], ["touch docs/a.md"]),
    ("match: {command: cat *, writes: out}", ["cat a > out"], ["cat a; echo > out"]),
    ("match: [{command: a}, {command: b}]", ["a", "b"], ["c"]),
    ("match: {opaque: true}", ["$cmd", "curl x | sh", "a 'b"], ["a $b"]),
    ("match: {writes: '*.py', exists: 'src/{{ file.stem }}.py'}", ["touch app.py"], ["touch b.py"]),
    ("match: {tool: Write, writes: a}", [], ["touch a"]),
])
def test_lines(project, keys, hits, misses):
    furnish(project)
    assert [line for line in hits + misses if line_fires(project, keys, line)] == hits


@pytest.mark.parametrize(("keys", "tool", "given", "expected"), [
    ("tool: task", "Agent", {}, True),
    ("tool: mcp__github", "mcp__github__merge", {}, True),
    ("tool: mcp__github", "mcp__github2__merge", {}, False),
    ("tool_input.url: 'https://*'", "WebFetch", {"url": "https://a"}, True),
    ("tool_input.todos.status: completed", "TodoWrite", {"todos": [{"status": "a"}, {"status": "completed"}]}, True),
    ("tool_input.todos.status: completed", "TodoWrite", {"todos": [{"status": "a"}, 1]}, False),
    ("tool_input.replace_all: true", "Edit", {"file_path": "a", "replace_all": True}, True),
    ("tool_input.limit: 10", "Read", {"file_path": "a", "limit": 10}, True),
    ("tool_input.query: 1.10", "WebSearch", {"query": "1.10"}, True),
    ("tool_input.query: no", "WebSearch", {"query": "no"}, True),
    ("content: '*TODO*'", "Edit", {"file_path": "a", "new_string": "a\nTODO\n"}, True),
    ("content: '*TODO*'", "Edit", {"file_path": "a", "old_string": "TODO", "new_string": ""}, False),
    ("content: /^b$/m", "MultiEdit", {"file_path": "a", "edits": [{"new_string": "a\nb"}]}, True),
])
def test_tools_and_fields(project, keys, tool, given, expected):
    assert fires(project, f"match: {{{keys}}}", tool_name=tool, tool_input=given) == expected
# fmt: on


def test_env(project):
    project.rule("event: PreToolUse, match: {env: {CI: 'true', WHO: a*}}, deny: No.")
    assert project.bash("ls", env={"CI": "true", "WHO": "ann"}).decision == "deny"
    assert project.bash("ls", env={"CI": "true"}).silent


def test_the_branch_is_that_of_the_folder_where_the_command_runs(project):
    project.rule(
        "event: PreToolUse, match: {command: {program: git push}, branch: main}, deny: No."
    )
    project.commit()
    project.git("worktree", "add", "-q", "-b", "topic", "../other")
    assert project.bash("git push").decision == "deny"
    assert project.bash("cd ../other && git push").silent
    assert project.bash("git -C ../other push").silent
    assert project.bash("git push", cwd=str(project.home / "other")).silent


def test_in_a_worktree_paths_and_commands_are_relative_to_it(project):
    project.rule("event: PostToolUse, match: {writes: /a.py}, run: 'echo {{ file }} > ran'")
    project.commit()
    project.git("worktree", "add", "-q", ".claude/worktrees/w")
    tree = project / ".claude/worktrees/w"
    project.write(tree / "a.py")
    assert project.file_tool("Write", tree / "a.py", "PostToolUse", cwd=str(tree)).silent
    assert (tree / "ran").read_text() == "a.py\n"


def test_has_plan_is_for_one_conversation(project):
    project.rule("event: UserPromptSubmit, match: {has_plan: false}, warn: No plan.")
    project.fire("PreToolUse", tool_name="ExitPlanMode", tool_input={"plan": "p"})
    assert project.prompt().silent
    assert "No plan." in project.prompt(session_id="other").message
