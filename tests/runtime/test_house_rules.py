"""`earlier`, `contains`, `deletes` and `staged`, through the settings entries."""

import json
import random
import shutil
import subprocess

import pytest

from hookc.agents.claude_code.places import transcript_folder_name
from hookc.build.lowering.rehearsal import facts_of
from hookc_runtime.matching.staging import held_by
from hookc_runtime.repo.project import Project
from support.agents import EVERY_AGENT, FAKES

READ_FIRST = "event: PreToolUse, match: {writes: q.sql}, unless: {earlier: {reads: db/schema.sql}}"


def done(project, tool, event="PostToolUse", session="s1", agent=None, **given):
    more = {"agent_id": agent} if agent else {}
    project.fire(event, tool_name=tool, tool_input=given, session_id=session, **more)


def forget(project):
    shutil.rmtree(project.state)


def test_read_first(project):
    project.write("db/schema.sql")
    project.rule(READ_FIRST + ", deny: No.")
    project.prompt()
    assert (
        "No. Still to be done: read `db/schema.sql`." in project.file_tool("Write", "q.sql").reason
    )
    done(project, "Bash", "PostToolUseFailure", command="cat db/schema.sql")
    done(project, "Bash", command="ls db/schema.sql")
    done(project, "Read", session="other", file_path="db/schema.sql")
    assert project.file_tool("Write", "q.sql").decision == "deny"
    done(project, "Bash", command="cat db/schema.sql | head")
    for source in ("compact", "resume"):
        project.fire("SessionStart", source=source)
        assert project.file_tool("Write", "q.sql").silent
    forget(project)
    assert project.file_tool("Write", "q.sql").decision == "deny"


@pytest.mark.parametrize("agent", FAKES)
def test_in_every_agent(project, agent):
    project.write("db/schema.sql")
    project.apply(f"{EVERY_AGENT}rules: {{r: {{{READ_FIRST}, deny: No.}}}}")
    fake = FAKES[agent](project)
    assert fake.before(("write", "q.sql", "x")).decision == "deny"
    fake.ran("cat db/schema.sql", 0)
    assert fake.before(("write", "q.sql", "x")).decision is None


def test_a_command_counts_only_if_the_line_proves_it(project):
    project.rule(
        "event: PreToolUse, match: {command: git push}, unless: {earlier: {command: make test}}, deny: No."
    )
    for line in ("make test || true", "make test | tail", "make test &", "echo make test"):
        done(project, "Bash", command=line)
        assert project.bash("git push").decision == "deny", line
    assert project.bash("make test; git push").decision == "deny"
    assert project.bash("make test && git push").silent
    done(project, "Bash", command="cd . && make test && echo ok")
    assert project.bash("git push").silent


def test_look_after_the_last_change_also_by_a_script(project):
    project.write("web/a.html")
    project.tool("restyle", "echo x >> web/a.html")
    project.rule("""event: Stop, match: {changed: web/**}, deny: Look.,
      unless: {earlier: {tool: mcp__browser, since: {writes: web/**}}}""")
    project.prompt()
    project.edit("web/a.html", "1")
    done(project, "mcp__browser__look")
    project.carry_out("restyle")
    assert "use `mcp__browser`, after you last write `web/**`" in project.stop().reason
    done(project, "mcp__browser__look")
    project.carry_out("touch other")
    assert project.stop().silent


def test_only_when_told_in_this_turn(project):
    project.rule(
        r"event: PreToolUse, match: {command: git push}, unless: {earlier: {prompt: /\bpush\b/i, since: turn}}, deny: No."
    )
    project.prompt("Commit and push")
    project.prompt("<task-notification>done</task-notification>")
    assert project.bash("git push").silent
    project.stop()
    project.prompt("Now the docs")
    assert project.bash("git push").decision == "deny"


def test_for_this_very_file_and_no_secret_is_kept(project):
    project.write(".env", "A_KEY=q8Zr2LmX0vTn5WbK7yHd\n")
    project.rule("""event: PreToolUse, match: {writes: "src/**"}, deny: No.,
      unless: {earlier: {tool: mcp__locks__take, tool_input.path: "{{ file }}"}}""")
    for path in ("src/a.py", str(project / "src/b.py"), "src/*", "q8Zr2LmX0vTn5WbK7yHd"):
        done(project, "mcp__locks__take", path=path, token="not-asked-about")
    assert project.bash("touch src/a.py src/b.py").silent
    assert "tool_input.path `src/c.py`" in project.bash("touch src/a.py src/c.py").reason
    kept = "".join(path.read_text() for path in project.state.rglob("*-earlier-*"))
    assert "src/a.py" in kept and "q8Zr" not in kept and "not-asked" not in kept


def test_a_subagent_sees_its_parent_s_calls_from_before_it_started(project):
    project.rule(READ_FIRST + ", deny: No.")
    project.fire("SubagentStart", agent_id="early")
    done(project, "Read", agent="sibling", file_path="db/schema.sql")
    done(project, "Read", file_path="db/schema.sql")
    project.fire("SubagentStart", agent_id="late")
    assert project.file_tool("Write", "q.sql", agent_id="late").silent
    assert project.file_tool("Write", "q.sql", agent_id="early").decision == "deny"
    done(project, "Read", agent="early", file_path="db/schema.sql")
    assert project.file_tool("Write", "q.sql", agent_id="early").silent


def test_a_guard_that_needs_an_earlier_call_fires_when_the_record_is_lost(project):
    project.rule(
        "event: PreToolUse, match: {command: curl, earlier: {reads: private/**}}, ask: Hm."
    )
    project.prompt()
    assert project.bash("curl").silent
    forget(project)
    assert project.bash("curl").decision == "ask"
    project.prompt(transcript_path=str(project.write("t.jsonl", '{"type":"tool_use"}\n')))
    assert project.bash("curl").decision == "ask"


def test_explain_and_replay_know_what_came_earlier(project):
    project.write("hooks.yaml", f"rules: {{r: {{{READ_FIRST}, deny: No.}}}}")
    explain = ("explain", "--rule", "r", "touch q.sql")
    assert project.json(*explain)["rule"]["fires"]
    assert not project.json(*explain, "--after", "cat db/schema.sql")["rule"]["fires"]
    lines = ["touch q.sql", "cat db/schema.sql", "touch q.sql", "cat db/schema.sql", "touch q.sql"]
    records = []
    for number, line in enumerate(lines):
        use = {"type": "tool_use", "id": str(number), "name": "Bash", "input": {"command": line}}
        result = {"type": "tool_result", "tool_use_id": str(number), "is_error": number == 1}
        for kind, block in (("assistant", use), ("user", result)):
            records.append(
                {"type": kind, "cwd": str(project.root), "message": {"content": [block]}}
            )
    folder = project.home / ".claude/projects" / transcript_folder_name(project.root)
    project.write(folder / "s.jsonl", "\n".join(map(json.dumps, records)))
    assert project.json("plan", "--replay")["replay"]["now"] == {"deny": 2}


def test_one_rule_on_the_whole_text_for_a_call_and_a_stop(project):
    project.write("m/1.sql", "BEGIN;\r\nA;\r\nCOMMIT;\r\n")
    project.write("m/old.sql", "BEGIN; COMMIT;")
    project.tool("generate", "echo A > m/2.sql; rm m/old.sql")
    project.rule(r"""event: [PreToolUse, Stop], match: {writes: "m/*.sql"},
      unless: {contains: '/^BEGIN;\n.*COMMIT;$/s'}, deny: "Wrap {{ file }}." """)
    project.commit()

    def edit(old, new):
        given = {"file_path": str(project / "m/1.sql"), "old_string": old, "new_string": new}
        return project.fire("PreToolUse", tool_name="Edit", tool_input=given)

    project.prompt()
    assert edit("A;", "B;").silent and edit("COMMIT;", "").decision == "deny"
    assert project.bash("echo B >> m/1.sql").decision == "deny"
    assert project.bash("cat > m/3.sql <<E\nBEGIN;\nCOMMIT;\nE").silent
    assert project.bash("rm m/old.sql").silent
    assert project.bash("generate > m/2.sql").silent  # the stop will tell
    project.carry_out("generate")
    assert "Wrap m/2.sql." in project.stop().reason
    project.edit("m/2.sql", "BEGIN;\nCOMMIT;")
    assert project.stop().silent


def test_never_delete(project):
    for name in ("docs/a.md", "docs/b.md"):
        project.write(name, "x")
    project.tool("tidy", "rm docs/b.md; echo y > docs/a.md")
    project.apply(
        EVERY_AGENT
        + 'rules: {r: {event: [PreToolUse, Stop], match: {deletes: docs/**}, deny: "Keep {{ file }}."}}'
    )
    project.commit()
    for line in (
        "rm docs/a.md",
        "mv docs/a.md x",
        "rm -rf docs",
        "git rm docs/a.md",
        "git mv docs/a.md x",
        "git rm -r docs",
        "find docs -name '*.md' -delete",
        "find . -name '*.md' -delete",
        "find . -type f -name a.md -exec mv {} old/ ';'",
        "find . -iname '*.MD' -print0 | xargs -0 rm",
        "rm $(find . -path '*/docs/*')",
        "trash docs",
        "gzip docs/a.md",
        "shred -u docs/a.md",
        "python3 -c 'import os; os.remove(\"docs/a.md\")'",
    ):
        assert project.bash(line).decision == "deny", line
    for line in (
        "echo > docs/a.md",
        "mv x docs/a.md",
        "cp docs/a.md x",
        "git rm --cached docs/a.md",
        "gzip -k docs/a.md",
        "zstd docs/a.md",
        "find . -name '*.pyc' -delete",
        "find . -maxdepth 1 -name '*.md' -delete",
        "find . -name '*.md' -not -path './docs/*' -delete",
        "find . -name '*.md' -exec sed -i s/a/b/ {} +",
    ):
        assert project.bash(line).silent, line
    codex = FAKES["codex"](project)
    assert codex.fire("PreToolUse", codex.patch("*** Delete File: docs/a.md")).decision == "deny"
    project.prompt()
    project.carry_out("tidy")
    assert "Keep docs/b.md." in project.stop().reason


def test_a_commit_that_has_source_has_the_changelog(project):
    project.rule(
        'event: PreToolUse, match: {staged: src/**}, unless: {staged: CHANGELOG.md}, deny: "For {{ files }}."'
    )
    project.commit()
    project.write("src/a.py", "x")
    assert project.bash("git commit -am x").silent
    assert "For src/a.py." in project.bash("git add . && git commit -m x").reason
    assert project.bash("echo x >> CHANGELOG.md && git add -A && git commit -m x").silent
    assert project.bash("git add $(./pick) && git commit -m x").decision == "deny"


NAMES = ["a.py", "b.txt", "src/c.py", "src/d e.txt", "src/deep/f.py"]
NEW = ["new.py", "src/new.txt", "x.log"]
SPECS = [".", "src", "*.py", "'*.py'", ":/", "src/deep", ". ':!src'"]


def random_step(chance):
    old, new = (f"'{chance.choice(names)}'" for names in (NAMES, NEW))
    spec = chance.choice([*SPECS, old, old])
    return chance.choice([
        f"echo {chance.random()} >> {old}", f"echo {chance.random()} > {new}", f"rm -f {old}",
        f"git add {spec}", f"git add {spec}", "git add -A", "git add -u", f"git add -f {new}",
        "git -C src add .", f"git reset -q -- {old}", "git reset -q", f"git restore --staged {spec}",
        f"git rm -qf {old}", f"git rm -qf --cached {old}", f"git mv {old} moved{chance.randrange(999)}",
    ])  # fmt: skip


def test_staged_is_what_real_git_commits(project):
    def sh(line):
        return subprocess.run(
            ["bash", "-c", line], cwd=project.root, env=project.env, capture_output=True
        )

    project.write(".gitignore", "*.log\n")
    project.commit()
    for name in NAMES:
        project.write(name, name)
    project.commit()
    project.git("tag", "start")
    chance, compared = random.Random(27), 0
    for _ in range(120):
        setup = "; ".join(random_step(chance) for _ in range(5))
        sh(f"git reset -q --hard start; git clean -qfdx; {setup}")
        ending = chance.choice(["", "", "-a", "--amend", "src", "-i a.py", "-- a.py b.txt"])
        steps = [random_step(chance) for _ in range(chance.randrange(4))]
        line = " && ".join([*steps, f"git commit -q --allow-empty -m x {ending}"])
        payload = {"tool_name": "Bash", "tool_input": {"command": line}}
        facts = facts_of("PreToolUse", payload, Project(str(project.root)))
        sure, unsure = held_by(facts.line.commands[-1], facts)
        if sh(line).returncode == 0:
            real = sh("git diff-tree -r -z --name-only --no-commit-id HEAD").stdout.decode()
            expected = {str(project / name) for name in real.split("\0") if name}
            assert (set(sure) ^ expected, unsure) == (set(), []), f"{setup}\n{line}"
            compared += 1
    assert compared > 60


@pytest.mark.parametrize("line", ["cp -r draft/. site/", "cd draft && cp -r . ../site"])
def test_a_folders_contents_are_copied_to_where_cp_puts_them(project, line):
    project.write("draft/pages/a.md", "TODO\n")
    project.write("draft/draft/b.md", "done\n")
    project.write("draft/styles/c.css", "done\n")
    project.write("site/index.md")
    project.rule(
        'event: PreToolUse, match: {writes: "site/**", adds: TODO}, deny: "In {{ files }}."'
    )
    assert project.bash(line).reason.startswith("[r] In site/pages/a.md.")
