"""Each agent's settings file, and the verbs around it."""

import json

import pytest

from support.agents import EVERY_AGENT, FAKES, Codex, Gemini

GUARD = "rules:\n  r: {event: PreToolUse, match: {command: touch marker}, deny: No.}\n"
THEIRS = {
    ".codex/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a.sh"}]}]}}',
    ".gemini/settings.json": '// mine\r\n{\r\n\t"hooks": {\r\n\t\t/* "x" */ "BeforeTool": [{"matcher": "glob", "hooks": [{"type": "command", "command": "b.sh // c", "timeout": 5000}]}] // d\r\n\t}\r\n}',
    ".cursor/hooks.json": '{\n  "version": 1,\n  "hooks": {\n    "afterFileEdit": [{"command": "c.sh"}],\n    "preToolUse": [{"command": "e.sh", "matcher": "Shell"}]\n  }\n}\n',
    ".github/hooks/team.json": '{"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "d.sh"}]}}',
}


def written(project):
    return {name: data for name, data in project.files().items() if name != "hooks.yaml"}


@pytest.mark.parametrize("theirs", [{}, THEIRS], ids=["fresh", "with hooks"])
def test_apply_check_and_remove_keep_what_is_not_hookcs(project, theirs):
    for name, text in theirs.items():
        project.write(name, text.encode())
    before = written(project)
    project.apply(EVERY_AGENT + GUARD)
    project.hookc("check")
    (project / ".github/hooks/hookc.json").unlink()
    assert "missing: .github/hooks/hookc.json" in project.hookc("check", status=1).stderr
    project.apply(GUARD)
    assert {n: d for n, d in written(project).items() if not n.startswith(".claude/")} == before
    project.apply(EVERY_AGENT + GUARD)
    project.hookc("remove")
    assert written(project) == before


def test_the_folder_follows_whether_claude_is_named(project):
    for agents, top in (("codex", ".hookc"), ("[claude, codex]", ".claude"), ("codex", ".hookc")):
        project.apply(f"agents: {agents}\n{GUARD}")
        assert {name.split("/")[0] for name in written(project)} == {top, ".codex"}
        assert Codex(project).before(("shell", "touch marker")).decision == "deny"
        assert {record["project"] for record in project.log()} == {str(project.root)}
    project.hookc("remove")
    assert written(project) == {}


def test_an_entry_that_is_trusted_by_its_text_does_not_follow_the_rules(project):
    project.apply(EVERY_AGENT + GUARD)
    before = [project.settings(kind.settings) for kind in (Codex, Gemini)]
    project.apply(f"{EVERY_AGENT}use: [git]\nrules:\n  r: {{event: PreToolUse, run: make}}")
    assert [project.settings(kind.settings) for kind in (Codex, Gemini)] == before


def test_the_user_scope(project):
    project.write("../.claude/hooks.yaml", EVERY_AGENT + GUARD)
    project.hookc("apply", "--scope", "user")
    for kind in FAKES.values():
        assert kind(project).before(("shell", "touch marker")).decision == "deny"
    project.hookc("remove", "--scope", "user")
    assert not any((project.home / kind.user_settings).exists() for kind in FAKES.values())


@pytest.mark.parametrize(("rule", "agent"), [
    ("event: TaskCreated, deny: No.", "codex"),
    ("event: PreToolUse, context: Mind.", "gemini"),
    ("event: PreToolUse, match: {command: ls}, allow: Fine.", "codex"),
    ("event: Stop, warn: Mind.", "copilot"),
    ("event: PreToolUse, match: {has_plan: false}, deny: No.", "gemini"),
    ("event: PreToolUse, match: {permission_mode: plan}, deny: No.", "gemini"),
    ("event: PreToolUse, match: {tool: WebFetch}, deny: No.", "codex"),
    ("event: PreToolUse, match: {tool: mcp__db}, deny: No.", "cursor"),
    ("event: Stop, require: {command: make, run: false}", "codex"),
    ("event: Stop, native: a.sh", "cursor"),
])  # fmt: skip
def test_a_gap_is_named_until_the_rule_names_its_agents(project, rule, agent):
    for own, warns in (("", True), (", agents: [claude]", False)):
        project.write("hooks.yaml", f"agents: [claude, {agent}]\nrules:\n  mine: {{{rule}{own}}}")
        said = project.hookc("plan").stderr
        assert (f"`mine` does not hold in full for {agent}" in said, bool(said)) == (warns, warns)


def test_init_names_the_agents_that_it_finds_and_gets_no_warning(project):
    for name in (".gemini/a", ".github/workflows/a", ".codex/a"):
        project.write(name)
    project.hookc("init")
    assert "agents: [codex, gemini]\n" in (project / "hooks.yaml").read_text()
    assert project.hookc("apply").stderr == "" and (project / ".hookc/schema.json").exists()
    for kind in FAKES.values():
        assert (
            project.json("explain", "--agent", "gemini", "--write", kind.settings)["decision"]
            == "deny"
        )


def test_an_unknown_agent(project):
    project.write("hooks.yaml", "agents: [claude, codecs]")
    assert "Did you mean `codex`?" in project.hookc("plan", status=1).stderr


def test_import_adopts_each_agents_hooks_where_they_stand(project):
    for name, text in THEIRS.items():
        project.write(name, text.encode())
    assert "Delete .github/hooks/team.json" in project.hookc("import").stdout
    assert project.hookc("apply").stderr == ""
    assert all((project / name).read_bytes() == text.encode() for name, text in THEIRS.items())
    assert project.settings(".github/hooks/hookc.json") == json.loads(
        THEIRS[".github/hooks/team.json"]
    )
    assert "Nothing new" in project.hookc("import").stdout


def test_explain_takes_an_agents_own_payload(project):
    project.apply(EVERY_AGENT + GUARD)
    for name, kind in FAKES.items():
        payload = json.dumps(
            kind(project).payload("PreToolUse", kind(project).shell("touch marker"))
        )
        found = project.json("explain", "--agent", name, "--payload", "-", stdin=payload)
        assert (found["agent"], found["decision"]) == (name, "deny")


def test_doctor_says_what_is_not_trusted_yet(project):
    def untrusted():
        findings = project.json("doctor")["findings"]
        assert {one["code"] for one in findings} <= {"untrusted"}
        return [one["where"].split("/")[0] for one in findings]

    project.apply(EVERY_AGENT + GUARD)
    assert untrusted() == [".codex", ".gemini", ".github"]
    project.write("../.gemini/trustedFolders.json", json.dumps({str(project.root): "TRUST_FOLDER"}))
    project.write(
        "../.copilot/config.json", "// a\n" + json.dumps({"trustedFolders": [str(project.root)]})
    )
    project.write("../.codex/config.toml", f'[projects."{project.root}"]\ntrust_level = "trusted"')
    assert untrusted() == [".codex"]  # each entry needs trust of its own
