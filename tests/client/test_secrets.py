"""A made-up secret is printed in every way, and reaches no request to the model."""

import base64
import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from support import needs
from support.agents import EVERY_AGENT
from support.client import bash, call, converse, trust
from support.clients import CLIENTS, MODULES, Codex, Copilot, Gemini, OpenCode
from support.ways_in import MASKED, WAYS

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
    trust(project)
    return project


@pytest.mark.parametrize("client", CLIENTS)
def test_nine_ways_in_the_shell(guarded, client):
    conversation = CLIENTS[client](guarded, [("shell", line) for line in LINES])
    never_heard(conversation)
    assert conversation.heard.count("[hookc:SHOP_KEY]") >= 6  # some hide the variable themselves
    assert "shown [hookc:SHOP_KEY]" in conversation.heard


def by_mcp(tool):
    def run(client, project):
        words = [str(Path(__file__).with_name("leaky_server.py")), str(project / "dump.txt")]
        return with_server(
            client, project, {"command": sys.executable, "args": words}, [(tool, {})]
        )

    return run


def by_reading(client, project):
    project.write(".gitignore", ".env\n")  # Gemini CLI refuses to read an ignored file
    path = str(project / "dump.txt")
    if client == "claude":
        return converse(project, [call("Read", file_path=path)], "--allowedTools", "Read")
    tool = {"gemini": ("read_file", "file_path"), "copilot": ("view", "path")}
    name, key = tool.get(client, ("read", "filePath"))
    return CLIENTS[client](project, [("tool", name, {key: path})])


def by_a_cut_line(client, project):
    project.write("dump.txt", f"{'.' * 1972} dumped {KEY} here\n")
    return by_reading(client, project)


def by_a_slow_command(client, project):
    def poll(request):
        session = re.search(r"session ID (\d+)", json.dumps(request))[1]
        return "tool", "write_stdin", {"session_id": int(session), "yield_time_ms": 9000}

    slow = {"cmd": "sleep 2; cat dump.txt; sleep 15", "yield_time_ms": 250}
    return Codex(project, [("tool", "exec_command", slow), poll])


def by_attaching(client, project):
    if client == "claude":
        return converse(project, [], prompt="Look at @dump.txt and @.env")
    return OpenCode(project, [], more=["-f", "dump.txt"])


def by_a_skill(client, project):
    about = "---\nname: show\ndescription: Shows.\n---\n!`cat dump.txt`\n"
    project.write(".claude/skills/show/SKILL.md", about)
    return converse(project, [call("Skill", skill="show")], "--allowedTools", "Skill,Bash")


def by_a_monitor(client, project):
    watch = call(
        "Monitor", command="./settings", description="d", timeout_ms=9000, persistent=False
    )
    steps = [call("ToolSearch", query="select:Monitor"), watch, bash("sleep 2"), bash("true")]
    return converse(project, steps, "--allowedTools", "Monitor,Bash")


def by_a_change_on_disk(client, project):
    project.write("note.txt", "one\n")
    steps = [("edit", "note.txt", "one", "two"), ("shell", "sleep 1; cat dump.txt >> note.txt")]
    return CLIENTS[client](project, [*steps, ("shell", "true")])


def by_another_hook(client, project):
    output = {"stdout": f"dumped {KEY}", "stderr": "", "interrupted": False}
    answer = {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": output}}
    project.write(project.home / "answer", json.dumps(answer))
    hook = {"type": "command", "command": "sleep 1; cat ~/answer"}
    settings = {"hooks": {"PostToolUse": [{"hooks": [hook]}]}}
    project.write(project.home / ".claude/settings.json", json.dumps(settings))
    return CLIENTS[client](project, [("shell", "true")])


def by_line(line):
    return lambda client, project: CLIENTS[client](project, [("shell", line)])


TRIALS = {
    "a command's output": by_line("./settings"),
    "a failed command's output": by_line("./settings 37"),
    "a slow command's later output": by_a_slow_command,
    "a file that a tool reads": by_reading,
    "a line that the client cuts": by_a_cut_line,
    "an MCP result": by_mcp("text"),
    "an MCP result's structured part": by_mcp("structured"),
    "an MCP result's resource": by_mcp("resource"),
    "an MCP result's link": by_mcp("link"),
    "an MCP error": by_mcp("error"),
    "an attached file": by_attaching,
    "a skill's own command": by_a_skill,
    "a monitor's event": by_a_monitor,
    "the note that a file changed on disk": by_a_change_on_disk,
    "another hook's replacement": by_another_hook,
}
# Some clients pass on only the text part of these.
MAY_BE_DROPPED = [way for way in WAYS if way.startswith("an MCP result's")]


@pytest.mark.parametrize(("way", "client"), [(way, one) for way in WAYS for one in WAYS[way]])
def test_each_way_in(guarded, way, client):
    conversation = TRIALS[way](client, guarded)
    leaked = [name for record in guarded.log() for name in record.get("leaked", ())]
    if WAYS[way][client] == MASKED:
        never_heard(conversation)
        is_dropped = way in MAY_BE_DROPPED and "here it is" in conversation.heard
        assert "[hookc:SHOP_KEY]" in conversation.heard or is_dropped
        assert not leaked
    else:
        assert KEY in conversation.heard
        assert leaked == ["SHOP_KEY"]


FAILING = [("shell", "printenv SHOP_KEY && false")]


@pytest.mark.parametrize("scope", ["user", "local", "plugin", "subfolder"])
def test_the_mod_loads_in_each_scope(guarded, scope):
    guarded.write("sub/.keep")
    guarded.apply("folders: [sub]\nuse: [secrets]" if scope == "subfolder" else "rules: {}")
    name = {"user": guarded.home / ".claude/hooks.yaml", "local": "hooks.local.yaml"}.get(scope)
    if name:
        guarded.write(name, "use: [secrets]")
        guarded.hookc("apply", "--scope", scope)
    flags = ["--allowedTools", "Bash"]
    if scope == "plugin":
        guarded.write("hooks.yaml", "use: [secrets]")
        guarded.hookc("export", "--plugin", "../plugin")
        flags += ["--plugin-dir", "../plugin"]
    cwd = "sub" if scope == "subfolder" else "."
    conversation = converse(guarded, [bash(FAILING[0][1])], *flags, cwd=cwd)
    never_heard(conversation)
    assert "[hookc:SHOP_KEY]" in conversation.heard
    assert "hookc:searched" not in conversation.heard


def test_where_the_mod_does_not_load_the_hook_denies_or_tells(guarded):
    (guarded.home / ".claude.json").unlink()
    heard = CLIENTS["claude"](guarded, [*FAILING, ("shell", "./settings 1")]).heard
    assert "prints a secret" in heard and "SHOP_KEY reached the model" in heard


def test_if_the_filter_fails_the_text_is_withheld(guarded):
    guarded.apply("use: [secrets]\noptions: {on_error: ignore}")
    shutil.rmtree(guarded / ".claude/hooks/hookc")
    conversation = CLIENTS["claude"](guarded, [("shell", "./settings"), ("shell", "./settings 1")])
    never_heard(conversation)
    assert "hookc withheld" in conversation.heard


def test_an_ordinary_result_starts_no_second_python(guarded):
    def starts(calls):
        guarded.write(guarded.home / "starts")
        heard = CLIENTS["claude"](guarded, [("shell", f"touch {n}") for n in range(calls)]).heard
        assert "hookc:searched" not in heard
        return (guarded.home / "starts").read_text().count("PostToolUse")

    python = guarded.tool("counted", f'echo "$*" >> ~/starts; exec {sys.executable} "$@"')
    guarded.env["HOOKC_PYTHON"] = str(python)
    guarded.write(guarded.state / "python", f"python {python}.\n{python}\n")
    assert starts(5) - starts(2) == 3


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
