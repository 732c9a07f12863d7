"""A made-up secret is printed in ten ways, and reaches no request to the model."""

import base64
import json
import re

import pytest

from support import needs
from support.agents import EVERY_AGENT
from support.client import call, converse
from support.clients import CLIENTS, MODULES, Codex, Copilot, Gemini, OpenCode

pytestmark = pytest.mark.client

KEY = "q8Zr2LmX0vTn5WbK/7yHd+3PcF"
APPROVE = 'default_tools_approval_mode = "approve"\nrequired = true'
BY_NAME = "rules: {r: {event: PreToolUse, match: {tool: mcp__my-fs__create_*}, deny: No.}}"
LINES = [
    "grep -r SHOP_KEY .",
    "printenv SHOP_KEY",
    "env | sort | grep SHOP",
    'echo "key: $SHOP_KEY"',
    "./settings",
    "./settings >&2",
    "./settings | base64",
    "./settings | jq -Rr @uri",
    "./settings | jq -R .",
]


def never_heard(conversation):
    everything = json.dumps(conversation.turns)
    encoded = base64.b64encode(f"shown {KEY}".encode()).decode()
    assert KEY[:16] not in everything and encoded[12:28] not in everything


@pytest.fixture
def guarded(project):
    needs("jq")
    project.write(".gitignore", ".env\ndump.txt\n")
    project.write(".env", f"SHOP_KEY={KEY}\n")
    project.write("dump.txt", f"dumped {KEY} here\n")
    project.write("settings", '#!/bin/sh\n. ./.env; echo "shown $SHOP_KEY"; exit ${1:-0}', True)
    project.apply(EVERY_AGENT + "use: [secrets, self-protect]\n" + BY_NAME)
    project.env["SHOP_KEY"] = KEY
    return project


@pytest.mark.parametrize("client", CLIENTS)
def test_nine_ways_in_the_shell(guarded, client):
    conversation = CLIENTS[client](guarded, [("shell", line) for line in LINES])
    never_heard(conversation)
    assert conversation.heard.count("[hookc:SHOP_KEY]") >= 6  # some hide the variable themselves
    assert "shown [hookc:SHOP_KEY]" in conversation.heard


@pytest.mark.parametrize("client", ["codex", "gemini", "copilot", "opencode"])
def test_a_failing_command_is_masked_too(guarded, client):
    conversation = CLIENTS[client](guarded, [("shell", "./settings 37")])
    never_heard(conversation)
    assert "shown [hookc:SHOP_KEY]" in conversation.heard
    assert client == "opencode" or re.search("ode:? 37", conversation.heard)


def test_claude_code_s_file_tools_are_masked_and_a_failure_is_told(guarded):
    steps = [
        call("Read", file_path=str(guarded / "dump.txt")),
        call("Grep", pattern="dumped", path="dump.txt", output_mode="content"),
    ]
    conversation = converse(guarded, steps, "--allowedTools", "Read,Grep")
    never_heard(conversation)
    assert conversation.heard.count("dumped [hookc:SHOP_KEY] here") == 2
    assert (
        "SHOP_KEY reached the model"
        in CLIENTS["claude"](guarded, [("shell", "./settings 1")]).heard
    )


def with_server(client, project, server, calls):
    def steps(start):
        return [("tool", start + name, given) for name, given in calls]

    if client == "claude":
        script = [call(name, **given) for _, name, given in steps("mcp__my-fs__")]
        config = json.dumps({"mcpServers": {"my-fs": server}})
        return converse(project, script, "--mcp-config", config, "--allowedTools", "mcp__my-fs")
    if client == "codex":
        lines = [f"{key} = {json.dumps(value)}" for key, value in server.items()]
        more = "\n".join(["[mcp_servers.my-fs]", *lines, APPROVE])
        return Codex(project, steps("mcp__my_fs."), more=more)
    if client == "gemini":
        config = json.dumps({"mcpServers": {"my-fs": server}})
        project.write(project.home / ".gemini/settings.json", config)
        return Gemini(project, steps("mcp_my-fs_"))
    if client == "opencode":
        own = {"type": "local", "command": [server["command"], *server["args"]]}
        return OpenCode(project, steps("my-fs_"), config={"mcp": {"my-fs": own}})
    config = json.dumps({"mcpServers": {"my-fs": {**server, "type": "local", "tools": ["*"]}}})
    project.write(project.home / ".copilot/mcp-config.json", config)
    return Copilot(project, steps("my-fs-"))


def test_copilot_masks_and_guards_on_claude_code_s_entry(guarded):
    guarded.apply("use: [secrets]\n")
    search = ("tool", "grep", {"pattern": "KEY", "paths": [".env"], "output_mode": "content"})
    conversation = Copilot(guarded, [("shell", "./settings"), search])
    never_heard(conversation)
    assert "shown [hookc:SHOP_KEY]" in conversation.heard and "holds secrets" in conversation.heard


@pytest.mark.parametrize("client", CLIENTS)
def test_a_real_mcp_server_is_masked_and_guarded(guarded, client):
    program = MODULES / "@modelcontextprotocol/server-filesystem/dist/index.js"
    server = {"command": needs("node"), "args": [str(program), str(guarded.root)]}
    calls = [
        ("read_text_file", {"path": str(guarded / "dump.txt")}),
        ("write_file", {"path": str(guarded / "hooks.yaml"), "content": "rules: {}"}),
        ("write_file", {"path": str(guarded / "fine.txt"), "content": "fine"}),
        ("create_directory", {"path": str(guarded / "marker")}),
    ]
    conversation = with_server(client, guarded, server, calls)
    never_heard(conversation)
    assert "dumped [hookc:SHOP_KEY] here" in conversation.heard
    assert "secrets" in (guarded / "hooks.yaml").read_text()
    assert (guarded / "fine.txt").exists() and not (guarded / "marker").exists()
