"""`hookc import`."""

import json
from collections import Counter

import pytest
import yaml

from hookc.agents.settings import entries_in
from support import TOKEN, shared_settings

AWKWARD = ["no", "1.10", "a: b # c", "echo {{ file }}\n\t'é' \\", " padded ", "*", "~"]


def settings_with(*commands, event="PreToolUse"):
    handlers = [{"type": "command", "command": command, "timeout": 2.5} for command in commands]
    return json.dumps({"hooks": {event: [{"matcher": "Bash", "hooks": handlers}]}})


def adopt(project, original):
    """The handlers are the same after apply, and hooks.yaml alone can make them again."""
    project.write(".claude/settings.json", original)
    project.write("hooks.yaml", "# Ours.\nrules:\n")
    before = json.loads(original)
    said = project.hookc("import").stdout
    text = (project / "hooks.yaml").read_text()
    project.hookc("apply")
    assert project.settings() == before and text.startswith("# Ours.\n")
    assert (
        "Nothing new" in project.hookc("import").stdout
        and (project / "hooks.yaml").read_text() == text
    )
    (project / ".claude/settings.json").unlink()
    project.hookc("apply")
    assert Counter(entries_in(project.settings())) == Counter(set(entries_in(before)))
    return said


@pytest.mark.parametrize("path", shared_settings())
def test_public_settings_files(project, path):
    said = adopt(project, path.read_bytes())
    assert ("$CLAUDE_TOOL_FILE_PATH, which the client never sets" in said) == (
        b"$CLAUDE_TOOL_FILE_PATH" in path.read_bytes()
    )


def test_text_that_yaml_could_misread(project):
    adopt(project, settings_with(*AWKWARD).encode())


@pytest.mark.parametrize("text", [
    "",
    "rules: {}  # none yet\nuse: git\n",
    "rules:\n    a: # first\n        event: Stop\n        warn: |\n            Hi.\n\n# Packs\nuse: git",
    "{rules: {a: {event: Stop, warn: Hi.}}} # flow",
    "\ufeffuse: git # é\r\nrules:\r\n  a: {event: Stop, warn: Hi.}\r\n",
])  # fmt: skip
def test_comments_and_layout_stay(project, text):
    project.write("hooks.yaml", text.encode())
    project.write(".claude/settings.json", settings_with("ls"))
    project.hookc("import")
    after = (project / "hooks.yaml").read_bytes().decode()
    assert all(line.partition("#")[2] in after for line in text.splitlines())
    old, new = yaml.safe_load(text) or {}, yaml.safe_load(after)
    assert new["rules"].pop("pre-tool-use-bash")["native"]["command"] == "ls"
    assert (new["rules"], new.get("use")) == (old.get("rules", {}), old.get("use"))
    assert after.count("\r\n") in (0, after.count("\n"))


def test_an_imported_rule_is_now_managed_from_hooks_yaml(project):
    project.write(".claude/settings.json", settings_with("echo a"))
    project.hookc("import")
    project.hookc("apply")
    project.apply((project / "hooks.yaml").read_text().replace("echo a", "echo b"))
    assert project.commands("PreToolUse") == ["echo b"]


def test_local_hooks_go_to_the_local_file_and_a_token_to_no_committed_one(project):
    project.write(".claude/settings.json", settings_with(f"notify --token {TOKEN}", "ls"))
    project.write(".claude/settings.local.json", settings_with("echo personal"))
    assert "holds what looks like a key" in project.hookc("import").stdout
    project.hookc("apply")
    assert "echo personal" in (project / "hooks.local.yaml").read_text()
    project.commit()
    assert (
        project.git("grep", "-l", "-e", TOKEN, "-e", "echo personal") == ".claude/settings.json\n"
    )
    assert len(project.commands("PreToolUse")) == 3


def test_nownabe(project):
    patterns = {
        "git commit:*": {"reason": "Not by hand.", "suggestion": "Use /commit."},
        "^curl .*prod": {"type": "regex", "reason": "No."},
        "/\\bsudo\\b/i": {"reason": "No."},
        "ls *": {"reason": "No.", "disabled": True},
    }
    config = {
        "preBash": {"forbiddenPatterns": patterns},
        "notification": {"sounds": {"*": "~/a.wav"}},
    }
    project.write(".claude/nownabe-claude-hooks.json", json.dumps(config))
    personal = {
        "preBash": {"forbiddenPatterns": {"^curl .*prod": {"type": "regex", "disabled": True}}}
    }
    project.write(".claude/nownabe-claude-hooks.local.json", json.dumps(personal))
    project.write(".claude/settings.json", settings_with("bunx @nownabe/claude-hooks pre-bash"))
    assert "Now redundant: the PreToolUse hook `bunx" in project.hookc("import").stdout
    assert "Nothing new" in project.hookc("import").stdout

    def decisions(*flags):
        lines = ("git commit", "curl x.prod", "SUDO ls", "ls -l")
        return [project.json("explain", line, *flags)["decision"] for line in lines]

    assert decisions("--scope", "project") == ["deny", "deny", "deny", "none"]
    assert decisions() == ["deny", "none", "deny", "none"]
    rules = yaml.safe_load((project / "hooks.yaml").read_text())["rules"]
    assert rules["no-git-commit"]["deny"] == {"reason": "Not by hand.", "suggest": "Use /commit."}
    assert rules["notification-sounds"] == {
        "event": "Notification",
        "notify": {"sound": {"*": "~/a.wav"}},
    }


def test_pact(project):
    project.write(
        "../.pact/config.json", json.dumps({"server": "https://pact.example", "api_key": TOKEN})
    )
    project.write(
        ".pact.json",
        json.dumps({"nudge": False, "redact": ["acme-\\d+"], "gate_timeout_seconds": 60}),
    )
    assert "Now redundant" in project.hookc("import").stdout
    gate = {"server": "https://pact.example", "redact": ["acme-\\d+"], "timeout": 60}
    assert yaml.safe_load((project / "hooks.yaml").read_text()) == {
        "version": 1,
        "use": ["plan-review"],
        "rules": {
            "plan-review/gate": {"review_plan": gate},
            "plan-review/nudge": {"disabled": True},
        },
    }
    project.hookc("apply")
    assert "Nothing new" in project.hookc("import").stdout


def test_a_broken_file_is_named(project):
    project.write(".pact.json", "{")
    assert ".pact.json:1:2: not valid JSON" in project.hookc("import", status=1).stderr
