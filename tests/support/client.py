"""The real Claude Code client, talking to a scripted model on loopback."""

import json
import os
import subprocess
import threading

from support import REPOSITORY, eventually, missing
from support.servers import MockServer


def client_program():
    """The copy that `nox -s client` installs in tests/client. Never the machine's own."""
    found = sorted(
        (REPOSITORY / "tests/client/node_modules/@anthropic-ai").glob("claude-code-*/claude")
    )
    if not found:
        missing("the pinned client (see `nox -s client`)")
    return str(found[0])


def call(tool, **given):
    return {"type": "tool_use", "name": tool, "input": given}


def bash(command):
    return call("Bash", command=command)


def _stream(step, number):
    if isinstance(step, str):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}
    else:
        block = {**step, "id": f"toolu_{os.urandom(4).hex()}{number}", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "mock"}
    reason = "end_turn" if isinstance(step, str) else "tool_use"
    events = (
        {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    )
    return "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events).encode()


class Conversation:
    """Steps are tool calls, texts (the model stops), or functions of the request that give one.

    With `interactive`, permission prompts reach us as they would a user, and are refused.
    """

    def __init__(self, project, steps, *flags, cwd=".", interactive=False, prompt="go"):
        self.turns, self.events, self.prompts = [], [], []
        self._steps = list(steps)
        self._model = MockServer(self._answer)
        env = dict(project.env)
        env.update(
            ANTHROPIC_API_KEY="dummy",
            ANTHROPIC_BASE_URL=self._model.url,
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
            HTTPS_PROXY=self._model.url,
            NO_PROXY="127.0.0.1",
        )
        start = (
            ["--input-format", "stream-json", "--permission-prompt-tool", "stdio"]
            if interactive
            else [prompt]
        )
        mode = [] if "--permission-mode" in flags else ["--permission-mode", "default"]
        output = ["--output-format", "stream-json", "--verbose", "--include-hook-events"]
        self.process = subprocess.Popen(
            [client_program(), "-p", *start, *output, *mode, *flags],
            cwd=project / cwd,
            env=env,
            stdin=subprocess.PIPE if interactive else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        if interactive:
            self._send({"type": "user", "message": {"role": "user", "content": "go"}})
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _answer(self, request):
        step = "ok"
        if (
            request.method == "POST"
            and request.json.get("tools")
            and "count_tokens" not in request.path
        ):
            self.turns.append(request.json)
            step = self._steps.pop(0) if self._steps else "done"
            step = step(request.json) if callable(step) else step
        return 200, _stream(step, len(self.turns)), {"Content-Type": "text/event-stream"}

    def _send(self, message):
        self.process.stdin.write(json.dumps(message) + "\n")
        self.process.stdin.flush()

    def _read(self):
        for line in self.process.stdout:
            event = json.loads(line)
            self.events.append(event)
            if event["type"] == "control_request":
                self.prompts.append(event["request"])
                threading.Thread(target=self._refuse, args=(event,), daemon=True).start()
            elif event["type"] == "result" and self.process.stdin:
                self.process.stdin.close()

    def answer_dialog(self):
        """Accepts the plan in the client's own dialog."""
        event = eventually(
            lambda: [one for one in self.events if one["type"] == "control_request"], 60
        )[0]
        answer = {"behavior": "allow", "updatedInput": event["request"]["input"]}
        response = {"subtype": "success", "request_id": event["request_id"], "response": answer}
        self._send({"type": "control_response", "response": response})

    def _refuse(self, event):
        # The prompt is shown while PermissionRequest hooks run, and the first answer wins.
        if event["request"].get("tool_name") == "ExitPlanMode":
            return
        threading.Event().wait(3)
        answer = {"behavior": "deny", "message": "the user said no"}
        response = {"subtype": "success", "request_id": event["request_id"], "response": answer}
        if not self.process.stdin.closed:
            self._send({"type": "control_response", "response": response})

    def finish(self):
        try:
            self.process.wait(120)
            self._reader.join(10)
        finally:
            self.process.kill()
            self._model.close()
        assert any(event["type"] == "result" for event in self.events), self.events[-3:]
        return self

    @property
    def heard(self):
        """All that had reached the model by its last turn."""
        return json.dumps(self.turns[-1]["messages"], ensure_ascii=False)

    @property
    def hook_runs(self):
        return [event for event in self.events if event.get("subtype") == "hook_response"]


def trust(project):
    """As the person does in the client's dialog. Mods load only then."""
    trusted = {str(project / name): {"hasTrustDialogAccepted": True} for name in ("", "sub")}
    project.write(project.home / ".claude.json", json.dumps({"projects": trusted}))


def converse(project, steps, *flags, **options):
    return Conversation(project, steps, *flags, **options).finish()
