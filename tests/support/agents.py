"""Each agent's payloads and its reading of a reply, as the real clients and Cursor's docs have them."""

import json
import subprocess


class Heard:
    def __init__(self, outputs):
        self.outputs, self.text = outputs, json.dumps(outputs, ensure_ascii=False)
        self.decision = self.rewritten = None


class Fake:
    """Calls an agent's entries as it would. Events go by their common names."""

    events, variable = {}, None

    def __init__(self, project):
        self.project = project

    def commands(self, event):
        own = self.events.get(event, event)
        files = (self.project / self.settings, self.project.home / self.user_settings)
        groups = [
            g for file in files for g in self.project.settings(file).get("hooks", {}).get(own, [])
        ]
        return [h.get("bash") or h["command"] for g in groups for h in g.get("hooks", [g])]

    def env(self):
        return {
            **self.project.env,
            **({self.variable: str(self.project.root)} if self.variable else {}),
        }

    def payload(self, event, tool=None, cwd=".", **fields):
        call = {"tool_name": tool[0], "tool_input": tool[1]} if tool else {}
        start = {"session_id": "s1", "cwd": str(self.project / cwd)}
        return {**start, "hook_event_name": self.events.get(event, event), **call, **fields}

    def fire(self, event, tool=None, **fields):
        data = json.dumps(self.payload(event, tool, **fields), separators=(",", ":"))
        outputs = []
        for command in self.commands(event):
            done = subprocess.run(
                ["bash", "-c", command],
                cwd=self.project.root,
                env=self.env(),
                input=data,
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, done.stderr
            outputs += [json.loads(done.stdout)] if done.stdout.strip() else []
        heard = Heard([output for output in outputs if output])
        for output in heard.outputs:
            heard.decision, heard.rewritten = self.read(output)
        return heard

    def before(self, step, **fields):
        return self.fire("PreToolUse", getattr(self, step[0])(*step[1:]), **fields)

    def ran(self, line, status):
        return self.fire("PostToolUse", self.shell(line), **self.result(status))


class Codex(Fake):
    settings = user_settings = ".codex/hooks.json"

    def shell(self, line):
        return "Bash", {"command": line}

    def patch(self, body):
        return "apply_patch", {"command": f"*** Begin Patch\n{body}\n*** End Patch\n"}

    def write(self, path, text):
        return self.patch(f"*** Add File: {path}\n+" + text.rstrip("\n").replace("\n", "\n+"))

    def edit(self, path, old, new):
        lines = [
            sign + line for sign, text in (("-", old), ("+", new)) for line in text.splitlines()
        ]
        return self.patch("\n".join([f"*** Update File: {path}", "@@", *lines]))

    def result(self, status):
        return {"tool_response": "out\n"}

    def read(self, output):
        assert set(output) <= {"decision", "reason", "systemMessage", "hookSpecificOutput"}
        own = output.get("hookSpecificOutput", {})
        assert own.get("permissionDecision") != "allow" or "updatedInput" in own
        said = (
            own.get("permissionDecision"),
            output.get("decision"),
            own.get("decision", {}).get("behavior"),
        )
        decision = "deny" if {"deny", "block"} & set(said) else said[2]
        return decision, own.get("updatedInput")


class Gemini(Fake):
    settings = user_settings = ".gemini/settings.json"
    variable = "GEMINI_PROJECT_DIR"
    events = {
        "PreToolUse": "BeforeTool",
        "PostToolUse": "AfterTool",
        "UserPromptSubmit": "BeforeAgent",
        "Stop": "AfterAgent",
    }

    def shell(self, line):
        return "run_shell_command", {"command": line}

    def write(self, path, text):
        return "write_file", {"file_path": path, "content": text}

    def edit(self, path, old, new):
        return "replace", {"file_path": path, "old_string": old, "new_string": new}

    def result(self, status):
        code = f"\nExit Code: {status}" if status else ""
        text = (
            f"<untrusted_context>\nOutput: out{code}\nProcess Group PGID: 7\n</untrusted_context>"
        )
        return {
            "tool_response": {"llmContent": "Command was cancelled" if status is None else text}
        }

    def read(self, output):
        assert output.get("decision") != "ask"  # it would hang
        decision = {"block": "deny"}.get(output.get("decision"), output.get("decision"))
        return decision, output.get("hookSpecificOutput", {}).get("tool_input")


class Copilot(Fake):
    settings, user_settings = ".github/hooks/hookc.json", ".copilot/hooks/hookc.json"
    variable = "COPILOT_PROJECT_DIR"
    events = {
        "PreToolUse": "preToolUse",
        "PostToolUse": "postToolUse",
        "UserPromptSubmit": "userPromptSubmitted",
        "Stop": "agentStop",
        "SessionStart": "sessionStart",
    }

    def payload(self, event, tool=None, cwd=".", **fields):
        call = {"toolName": tool[0], "toolArgs": tool[1]} if tool else {}
        return {"sessionId": "s1", "timestamp": 1, "cwd": str(self.project / cwd), **call, **fields}

    def shell(self, line):
        return "bash", {"command": line}

    def write(self, path, text):
        return "create", {"path": str(self.project / path), "file_text": text}

    def edit(self, path, old, new):
        return "edit", {"path": str(self.project / path), "old_str": old, "new_str": new}

    def result(self, status):
        end = "is still running" if status is None else f"completed with exit code {status}"
        return {
            "toolResult": {"resultType": "success", "textResultForLlm": f"out\n<shellId: 0 {end}>"}
        }

    def read(self, output):
        return "deny" if output.get("decision") == "block" else output.get(
            "permissionDecision"
        ), output.get("modifiedArgs")


class Cursor(Fake):
    settings = user_settings = ".cursor/hooks.json"
    variable = "CURSOR_PROJECT_DIR"
    events = {**Copilot.events, "UserPromptSubmit": "beforeSubmitPrompt", "Stop": "stop"}

    def payload(self, event, tool=None, cwd=".", **fields):
        data = super().payload(event, tool, cwd, **fields)
        if tool and tool[0] == "Shell":
            data["tool_input"] = {**tool[1], "working_directory": data["cwd"]}
        return {"conversation_id": data.pop("session_id"), "cursor_version": "2.4", **data}

    def shell(self, line):
        return "Shell", {"command": line}

    def write(self, path, text):
        return "Write", {"file_path": str(self.project / path), "content": text}

    def edit(self, path, old, new):
        return self.write(path, (self.project / path).read_text().replace(old, new))

    def result(self, status):
        return {"tool_output": json.dumps({"exitCode": status, "stdout": "out"})}

    def read(self, output):
        holds = output.get("followup_message") or output.get("continue") is False
        return "deny" if holds else output.get("permission"), output.get("updated_input")


class OpenCode(Fake):
    """What hookc's plugin sends."""

    settings = ".opencode/plugins/hookc.json"
    user_settings = ".config/opencode/plugins/hookc.json"
    variable = "OPENCODE_PROJECT_DIR"

    def shell(self, line):
        return "bash", {"command": line}

    def write(self, path, text):
        return "write", {"filePath": str(self.project / path), "content": text}

    def edit(self, path, old, new):
        return "edit", {"filePath": str(self.project / path), "oldString": old, "newString": new}

    def result(self, status):
        return {"tool_response": {"stdout": "out", "exit": status}}

    def read(self, output):
        return "deny" if output.get("deny") else None, output.get("args")


FAKES = {
    "codex": Codex,
    "gemini": Gemini,
    "copilot": Copilot,
    "cursor": Cursor,
    "opencode": OpenCode,
}
EVERY_AGENT = "agents: [claude, codex, gemini, copilot, cursor, opencode]\n"
