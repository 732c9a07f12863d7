"""One policy in many repositories. The first test plays docs/policy.md."""

import json
import shutil

import pytest
import yaml
from markdown_it import MarkdownIt

from support import REPOSITORY, TOKEN, blocks_in, needs
from support.project import Project

GUIDE = [text for kind, text in blocks_in(REPOSITORY / "docs/policy.md") if kind == "yml"]
URL = "https://git.example.com/acme/policy"


def publish(policy, tag, text):
    policy.write("hooks.yaml", text)
    policy.commit()
    policy.git("tag", tag)


def adopt(project, policy, text):
    project.write("hooks.yaml", text.replace(URL, str(policy.root)))
    said = project.hookc("update").stdout
    project.hookc("apply")
    return said


@pytest.fixture
def policy(tmp_path):
    made = Project(tmp_path / "policy", "policy")
    made.write("scripts/check.sh", "echo no >&2; exit 2")
    publish(made, "v1", GUIDE[0])
    return made


def test_the_roll_out(tmp_path, policy):
    shop, blog = projects = [Project(tmp_path / name, name) for name in ("shop", "blog")]
    line = f"kubectl apply -n prod --token {TOKEN}"
    for project in projects:
        project.git(
            "remote", "add", "origin", f"https://me:{TOKEN}@example.com/{project.root.name}.git"
        )
        adopt(project, policy, GUIDE[1])
        assert project.bash(line).silent
    (record,) = shop.log()
    assert record["policy"] == {
        "acme": policy.git("rev-parse", "v1").strip()
    } and TOKEN not in json.dumps(record)
    assert record["rules"][0]["would"] == "deny" and record["rules"][0]["matched"].startswith(
        "kubectl apply"
    )
    logs = [str(project.state / "log/hookc.jsonl") for project in (shop, blog, shop)]
    rows = shop.json("stats", "--from", *logs, "--by", "repo")["repos"]
    assert [(row["repo"], row["would_block"]) for row in rows] == [
        ("example.com/blog", 1),
        ("example.com/shop", 1),
    ]

    adopt(shop, policy, GUIDE[1].replace(", mode: audit", ""))
    adopt(blog, policy, GUIDE[2])
    assert (
        blog.bash("kubectl apply -n sandbox").silent
        and blog.log()[-1]["rules"][0]["reason"] == "PLAT-9"
    )
    reply = shop.bash(line)
    assert "allow-once acme/prod" in reply.message and "allow-once" not in reply.reason
    assert shop.bash("hookc allow-once acme/prod --reason x").decision == "deny"
    shop.run("sh", ".claude/hooks/hookc/hook.sh", "allow-once", "acme/prod", "--reason", "INC-4")
    assert [shop.bash(one).decision for one in (line + " x", line, line)] == ["deny", None, "deny"]
    assert shop.json("stats")["rules"][0]["overridden"] == 1 and "INC-4" in shop.hookc("log").stdout

    publish(policy, "v2", GUIDE[0] + "  check: {event: Stop, script: scripts/check.sh}\n")
    said = adopt(blog, policy, GUIDE[2].replace("v1", "v2"))
    assert "+ acme/check" in said and "acme/check: the script scripts/check.sh" in said
    blog.commit()
    shutil.rmtree(policy.root)
    blog.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone")
    blog.hookc("check", "--strict", cwd="../clone")
    assert blog.stop().decision == "deny"


def test_a_failed_update_changes_nothing_and_an_edited_copy_is_refused(project, policy):
    adopt(project, policy, GUIDE[1])
    publish(policy, "bad", "rules: {a: {event: Stop, script: ../../../hooks.yaml}}")
    publish(policy, "uses", "use: ../../hooks.yaml")
    publish(policy, "new", "requires: '>=99'\nnews: 1")
    (policy / "link").symlink_to("../../x")
    publish(policy, "link", GUIDE[0])
    causes = {
        "v9": "couldn't find",
        "bad": "outside its",
        "uses": "outside its",
        "new": "requires hookc >=99",
        "link": "leads outside",
        "--upload-pack=x": "expected a branch",
    }
    for ref, cause in causes.items():
        project.write("hooks.yaml", GUIDE[1].replace(URL, str(policy.root)).replace("v1", ref))
        before = project.files()
        assert cause in project.hookc("update", status=1).stderr and project.files() == before
    project.write("hooks.yaml", GUIDE[1].replace(URL, str(policy.root)).replace("v1", "v2"))
    assert "Run `hookc update acme`" in project.hookc("plan", status=1).stderr
    adopt(project, policy, GUIDE[1].replace("v1", policy.git("rev-parse", "--short", "v1").strip()))
    project.write("hooks.packs/acme/scripts/check.sh", "exit 0")
    assert "does not match hooks.lock" in project.hookc("check", status=1).stderr


@pytest.mark.parametrize(("name", "text"), [
    ("hooks.yaml", "use: a.yaml\nrules: {r: {disabled: true}}"),
    ("hooks.yaml", "use: a.yaml\nrules: {r: {except: {reason: x}}}"),
    ("hooks.yaml", "use: {file: a.yaml, mode: audit}"),
    ("hooks.local.yaml", "rules: {r: {mode: audit}}"),
])  # fmt: skip
def test_a_locked_rule(project, name, text):
    project.write(
        "a.yaml", "rules: {r: {event: PreToolUse, match: {command: ls *}, deny: No., locked: true}}"
    )
    project.apply("use: a.yaml")
    assert "allow-once" not in project.bash("ls").message
    assert "is locked" in project.hookc("allow-once", "r", "--reason", "x", status=1).stderr
    project.write(name, text)
    assert "[locked]" in project.hookc("plan", status=1).stderr


def test_exceptions_add_up_and_end_by_themselves(project):
    project.write(
        "a.yaml",
        "rules: {r: {event: PreToolUse, match: {command: ls *}, deny: No., except: [{match: {command: ls a}, reason: A}]}}",
    )
    done = project.apply(
        "use: a.yaml\nrules: {r: {except: [{match: {command: ls b}, reason: B, until: 2020-01-01}]}}"
    )
    assert (
        "[expired]" in done.stderr
        and "--strict" in project.hookc("check", "--strict", status=1).stderr
    )
    assert [project.bash(line).decision for line in ("ls a", "ls b", "ls a; ls c")] == [
        None,
        "deny",
        "deny",
    ]


@pytest.mark.parametrize("name", ["hooks.yaml", "hooks.local.yaml"])
def test_what_a_disabled_rule_would_have_stopped_is_logged(project, name):
    project.apply("use: git")
    project.write(
        name, "use: git\n" * (name == "hooks.yaml") + "rules: {git/hard-reset: {disabled: true}}"
    )
    project.hookc("apply")
    assert project.bash("git reset --hard").silent
    assert project.log()[-1]["rules"][0]["reason"] == f"disabled in {name}"
    assert ("`git/hard-reset` is switched off" in project.hookc("doctor").stdout) == (
        name != "hooks.yaml"
    )


def test_an_audited_rule_does_and_says_nothing_even_when_it_fails(project):
    project.apply(
        "rules:\n  a: {event: PreToolUse, mode: audit, run: touch ran}\n  b: {event: PreToolUse, mode: audit, match: {succeeds: no-such-program}, deny: No.}"
    )
    assert (
        project.bash("ls").silent and not (project / "ran").exists() and project.log()[0]["errors"]
    )


def test_answers_to_questions_and_giving_up_are_counted(project):
    project.apply("use: git\nrules: {r: {event: Stop, require: {command: 'false', attempts: 1}}}")
    project.bash("git stash drop")
    project.bash("git stash clear")
    for line in ("ls", "git stash clear", "git stash clear"):
        assert project.bash(line, "PostToolUse").silent
    project.stop()
    project.stop()
    rows = {
        row["name"]: (row["asked"], row["approved"], row["given_up"])
        for row in project.json("stats")["rules"]
    }
    assert rows == {"git/drop-stash": (2, 1, 0), "r": (0, 0, 1)}


def test_the_comment_puts_what_is_loosened_first_and_keeps_text_as_text(project):
    project.apply(
        "use: git\nrules:\n  r: {event: PreToolUse, match: {command: [a *, b *]}, deny: No.}"
    )
    project.commit()
    reason = "`x` <img src=x> [a](b)\\n# @all"
    project.apply(
        f'use: git\nrules:\n  r: {{event: PreToolUse, match: {{command: [a *, c *]}}, deny: "{reason}"}}\n  git/hard-reset: {{mode: audit}}'
    )
    text = project.hookc("plan", "--base", "main", "--format", "markdown").stdout
    loosened, others = text.split("### Other changes")
    assert (
        "`r` no longer holds when the command is `b *`" in loosened
        and "`git/hard-reset` now only audits" in loosened
    )
    assert "now also holds when the command is `c *`" in others and "match[" not in text
    html = MarkdownIt().render(text)
    assert "<img" not in html and "<a " not in html and "<h1" not in html


def test_the_comment_names_a_changed_script_and_a_packs_new_commit(project, policy):
    rules = GUIDE[0] + "  check: {event: Stop, script: scripts/check.sh}\n"
    own = GUIDE[1].replace(", mode: audit", "") + "rules: {t: {event: Stop, require: sh test.sh}}"
    project.write("test.sh", "pytest")
    publish(policy, "v2", rules)
    adopt(project, policy, own.replace("v1", "v2"))
    project.commit()
    assert (
        "No rule changes" in project.hookc("plan", "--base", "main", "--format", "markdown").stdout
    )
    project.write("test.sh", "true")
    policy.write("scripts/check.sh", "true")
    publish(policy, "v3", rules)
    adopt(project, policy, own.replace("v1", "v3"))
    text = project.hookc("plan", "--base", "main", "--format", "markdown").stdout
    loosened, others = text.split("### Other changes")
    assert "`acme/check` runs `hooks.packs/acme/scripts/check.sh`, which has changed" in loosened
    assert "`t` runs `test.sh`, which has changed" in loosened
    assert f"takes the pack `acme` at `{policy.git('rev-parse', 'v3')[:12]}`" in others
    assert "test.sh" in project.hookc("plan", "--base", "main").stdout


def test_the_action(project, tmp_path):
    shutil.copy(REPOSITORY / "action.yml", project.root)
    shutil.copytree(REPOSITORY / ".github", project / ".github")
    project.write(".github/workflows/hooks.yml", GUIDE[3].replace("OWNER/hookc@COMMIT", "./"))
    project.apply("use: git")
    project.commit()
    project.run(needs("actionlint"))
    project.apply("use: secrets")
    script = yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"][1]["run"]
    env = {
        "RUNNER_TEMP": str(tmp_path),
        "BASE": "main",
        "STRICT": "true",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
    }
    project.run("bash", "-ec", script, env=env)
    project.run(needs("shellcheck"), "-s", "bash", "-", stdin=script)
    assert "`git/force-push` is removed" in (tmp_path / "summary").read_text()


def test_explain_one_rule(project):
    project.rule(
        "event: PreToolUse, match: {command: git push *, branch: release}, unless: {env: {A: b}}, deny: No."
    )
    found = project.json("explain", "--rule", "r", "git push")["rule"]
    assert [[(row["key"], row["holds"]) for row in one["keys"]] for one in found["mappings"]] == [
        [("command", True), ("branch", False)],
        [("env", False)],
    ]
    assert "r does not fire" in project.hookc("explain", "--rule", "r", "git push").stdout


@pytest.mark.parametrize(("rule", "fix"), [
    ("match: {command: terraform apply}, deny: No.", '"terraform apply *"'),
    ("match: {command: '^terraform (apply|destroy)'}, deny: No.", "'/^terraform (apply|destroy)/'"),
    (r"match: {writes: '/\.ts$/'}, deny: No.", '"*.ts"'),
    ("match: {tool_input.comand: a*}, deny: No.", "`tool_input.command`"),
    ("run: prettier $FILE", "{{ file }}"),
])  # fmt: skip
def test_a_slip_gets_a_warning_with_its_fix(project, rule, fix):
    assert fix in project.rule(f"event: PreToolUse, {rule}").stderr


def test_a_fence_and_a_trailing_comma_are_named(project):
    project.write("hooks.yaml", "```yaml\nuse: [git]\n```\n")
    assert "Markdown fence" in project.hookc("plan", status=1).stderr
    project.write("hooks.yaml", "use: [git]")
    project.write(".claude/settings.json", '{"a": [1],\n}')
    assert "trailing comma" in project.hookc("plan", status=1).stderr


@pytest.mark.parametrize("action", [
    "script: scripts/check.sh", "require: sh hooks.packs/policy/scripts/check.sh",
    "require: ./hooks.packs/policy/scripts/check.sh", "context: {file: scripts/word}",
])  # fmt: skip
def test_nothing_that_hooks_run_changes_before_apply(project, policy, action):
    policy.write("scripts/check.sh", 'cat "$(dirname "$0")/word" >&2; exit 2', executable=True)
    rules = f"rules: {{check: {{event: PreToolUse, {action}}}}}"
    policy.write("scripts/word", "first")
    publish(policy, "a", rules)
    adopt(project, policy, f"use: {{git: {URL}, ref: main}}")
    policy.write("scripts/word", "second")
    publish(policy, "b", rules)
    project.hookc("update")
    reply = project.bash("ls")
    assert "first" in (reply.reason or reply.context)
    project.hookc("apply")
    reply = project.bash("ls", session_id="s2")
    assert "second" in (reply.reason or reply.context)


def test_update_writes_a_lock_with_merge_markers_again(project, policy):
    for number in range(100):
        policy.write(f"docs/{number}")
    publish(policy, "v2", GUIDE[0])
    said = adopt(project, policy, GUIDE[1].replace("v1", "v2"))
    assert said.index("acme/prod") < said.index("docs/0") and len(said.splitlines()) < 60
    whole = (project / "hooks.lock").read_text()
    project.write("hooks.lock", f"<<<<<<< HEAD\n{whole}=======\n{whole}>>>>>>> other\n")
    assert "Run `hookc update`" in project.hookc("plan", status=1).stderr
    project.hookc("update")
    assert (project / "hooks.lock").read_text() == whole


@pytest.mark.parametrize(
    ("system", "python", "folder"), [("Linux", "python3", "bin"), ("Windows", "python", "Scripts")]
)
def test_the_action_finds_its_environment_on_each_system(project, tmp_path, system, python, folder):
    """The stand-in for Python lays an environment out as that system's does."""
    project.tool(
        python,
        f"""mkdir -p "$3/{folder}"; cd "$3/{folder}"
        echo 'echo "$@" >> "$HOME/ran"' | tee python > hookc; chmod +x python hookc""",
    )
    env = {
        "RUNNER_OS": system,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": "here",
        "GITHUB_STEP_SUMMARY": "summary",
    }
    for step in yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"]:
        project.run("bash", "-ec", step["run"], env=env)
    assert (
        project.home / "ran"
    ).read_text() == "-m pip install -q here\nplan --format markdown\ncheck\n"
