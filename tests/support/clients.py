"""The real clients of five agents behind one face, each talking to a scripted model on loopback.

A step is a text (the model ends its turn), or ("shell", line), ("write", path, text),
("edit", path, old, new), or ("tool", name, arguments) for a tool of one agent's own.
"""

import json
import os
import subprocess

from support import REPOSITORY, missing, needs
from support.client import call, converse
from support.servers import MockServer

MODULES = REPOSITORY / "tests/client/node_modules"


def _program(pattern):
    """The copy that `nox -s client` installs in tests/client. Never the machine's own."""
    found = sorted(MODULES.glob(pattern))
    return str(found[0]) if found else missing("the pinned clients (see `nox -s client`)")


def _events(*events):
    text = "".join(
        (f"event: {one['type']}\n" if "type" in one else "") + f"data: {json.dumps(one)}\n\n"
        for one in events
    )
    return text.encode()


class Client:
    """Runs one headless conversation. `turns` has each request that the model got."""

    def __init__(self, project, steps, cwd=".", config=None, more=""):
        self.more = more  # for the end of Codex's config.toml, or of OpenCode's words
        self.project, self.steps, self.turns, self.config = project, list(steps), [], config
        model = MockServer(self._answer)
        env = {**project.env, "HTTPS_PROXY": model.url, "NO_PROXY": "127.0.0.1"}
        try:
            argv, more = self.start(model.url)
            done = subprocess.run(
                argv,
                cwd=project / cwd,
                env={**env, **more},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=180,
            )
        finally:
            model.close()
        self.output = done.stdout + done.stderr
        assert self.turns, self.output

    def _answer(self, request):
        step = "ok"
        if request.method == "POST" and request.json.get("tools"):
            self.turns.append(request.json)
            step = self.steps.pop(0) if self.steps else "done"
            step = step(request.json) if callable(step) else step
        if not isinstance(step, str):
            step = step[1:] if step[0] == "tool" else getattr(self, step[0])(*step[1:])
        return self.reply(step, f"call_{os.urandom(4).hex()}", request)

    @property
    def heard(self):
        """All that had reached the model by its last turn."""
        return json.dumps(self.turns[-1], ensure_ascii=False)

    def settings(self, name, data):
        path = self.project.home / name
        earlier = json.loads(path.read_text()) if path.exists() else {}
        self.project.write(path, json.dumps({**earlier, **data}))


class Codex(Client):
    def start(self, url):
        trust = f'[projects."{self.project.root}"]\ntrust_level = "trusted"\n{self.config or ""}'
        self.project.write(
            self.project.home / ".codex/config.toml",
            'model = "gpt-5.5"\nmodel_provider = "mock"\n[model_providers.mock]\nname = "mock"\n'
            f'base_url = "{url}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"\n{trust}\n{self.more}',
        )
        flags = ["--dangerously-bypass-hook-trust"] * (self.config is None)
        program = _program("@openai/codex-*/vendor/*/bin/codex")
        return [program, "exec", *flags, "--sandbox", "danger-full-access", "go"], {
            "MOCK_KEY": "dummy"
        }

    def shell(self, line):
        return "exec_command", {"cmd": line}

    def write(self, path, text):
        added = "".join(f"+{line}\n" for line in text.splitlines())
        return "apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n"

    def edit(self, path, old, new):
        lines = [
            sign + line for sign, text in (("-", old), ("+", new)) for line in text.splitlines()
        ]
        return "apply_patch", "\n".join(
            ["*** Begin Patch", f"*** Update File: {path}", "@@", *lines, "*** End Patch\n"]
        )

    def reply(self, step, identity, request):
        if isinstance(step, str):
            item = {
                "type": "message",
                "role": "assistant",
                "content": [{"type": "output_text", "text": step}],
            }
        elif isinstance(step[1], str):
            item = {
                "type": "custom_tool_call",
                "call_id": identity,
                "name": step[0],
                "input": step[1],
            }
        else:
            item = {
                "type": "function_call",
                "call_id": identity,
                "name": step[0].rpartition(".")[2],
                "arguments": json.dumps(step[1]),
                **({"namespace": step[0].partition(".")[0]} if "." in step[0] else {}),
            }
        usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
        return 200, _events(
            {"type": "response.created", "response": {"id": identity}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": identity, "usage": usage}},
        ), {"Content-Type": "text/event-stream"}  # fmt: skip


class Gemini(Client):
    def start(self, url):
        quiet = {
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False},
        }
        self.settings(
            ".gemini/settings.json",
            {"security": {"auth": {"selectedType": "gemini-api-key"}}, **quiet},
        )
        self.settings(".gemini/trustedFolders.json", {str(self.project.root): "TRUST_FOLDER"})
        program = [needs("node"), _program("@google/gemini-cli/bundle/gemini.js")]
        argv = [*program, "--yolo", "--model", "gemini-2.5-pro", "--prompt", "go"]
        env = {
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_API_KEY": "dummy",
            "GEMINI_CLI_NO_RELAUNCH": "1",
        }
        return argv, env

    def shell(self, line):
        return "run_shell_command", {"command": line}

    def write(self, path, text):
        return "write_file", {"file_path": path, "content": text}

    def edit(self, path, old, new):
        return "replace", {
            "file_path": path,
            "old_string": old,
            "new_string": new,
            "instruction": "Edit it.",
        }

    def reply(self, step, identity, request):
        part = (
            {"text": step}
            if isinstance(step, str)
            else {"functionCall": {"name": step[0], "args": step[1]}}
        )
        chunk = {
            "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]
        }
        if "stream" not in request.path:
            return 200, chunk
        return 200, _events(chunk), {"Content-Type": "text/event-stream"}


class Copilot(Client):
    def start(self, url):
        self.settings(".copilot/config.json", {"trustedFolders": [str(self.project.root)]})
        env = {
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_MODEL": "mock",
            "COPILOT_OFFLINE": "true",
        }
        # It unpacks itself there, which is too slow and too large to do for each test.
        env["XDG_CACHE_HOME"] = str(MODULES / ".cache")
        program = _program("@github/copilot-*/copilot")
        return [program, "--allow-all-tools", "--allow-all-paths", "--prompt", "go"], env

    def shell(self, line):
        return "bash", {"command": line, "description": "Run it"}

    def write(self, path, text):
        return "create", {"path": str(self.project / path), "file_text": text}

    def edit(self, path, old, new):
        return "edit", {"path": str(self.project / path), "old_str": old, "new_str": new}

    def reply(self, step, identity, request):
        message, reason = {"role": "assistant", "content": step}, "stop"
        if not isinstance(step, str):
            function = {"name": step[0], "arguments": json.dumps(step[1])}
            calls = [{"index": 0, "id": identity, "type": "function", "function": function}]
            message, reason = (
                {"role": "assistant", "content": None, "tool_calls": calls},
                "tool_calls",
            )
        about = {
            "id": identity,
            "created": 1,
            "model": "mock",
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        if not request.json.get("stream"):
            return 200, {
                **about,
                "object": "chat.completion",
                "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            }
        chunk = {
            **about,
            "object": "chat.completion.chunk",
            "choices": [{"index": 0, "delta": message, "finish_reason": reason}],
        }
        return 200, _events(chunk) + b"data: [DONE]\n\n", {"Content-Type": "text/event-stream"}


class OpenCode(Copilot):
    """Its model speaks the same protocol."""

    def start(self, url):
        options = {"baseURL": f"{url}/v1", "apiKey": "dummy"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        config = {"provider": {"mock": provider}, "model": "mock/m", "share": "disabled"}
        off = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        env = {
            "OPENCODE_CONFIG_CONTENT": json.dumps({**config, **(self.config or {})}),
            "npm_config_offline": "true",
            **{f"OPENCODE_DISABLE_{name}": "1" for name in off},
        }
        return [
            _program("opencode-linux-*/bin/opencode"),
            "run",
            "--title",
            "t",
            "go",
            *self.more,
        ], env

    def write(self, path, text):
        return "write", {"filePath": str(self.project / path), "content": text}

    def edit(self, path, old, new):
        return "edit", {"filePath": str(self.project / path), "oldString": old, "newString": new}


def claude(project, steps, cwd="."):
    def calls(step):
        if isinstance(step, str):
            return [step]
        if step[0] == "shell":
            return [call("Bash", command=step[1])]
        path = str(project / step[1])
        if step[0] == "write":
            return [call("Write", file_path=path, content=step[2])]
        return [
            call("Read", file_path=path),
            call("Edit", file_path=path, old_string=step[2], new_string=step[3]),
        ]

    script = [one for step in steps for one in calls(step)]
    return converse(project, script, "--allowedTools", "Bash,Write,Edit,Read", cwd=cwd)


CLIENTS = {
    "claude": claude,
    "codex": Codex,
    "gemini": Gemini,
    "copilot": Copilot,
    "opencode": OpenCode,
}
