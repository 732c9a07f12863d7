"""Claude Code, as the core sees it."""

from __future__ import annotations

from hookc_runtime.agents.claude_code.reply import reply
from hookc_runtime.agents.common import CommonAgent
from hookc_runtime.agents.payload import COPILOT_KEYS, call_from, text_at
from hookc_runtime.base import system
from hookc_runtime.model.call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer


class ClaudeCode(CommonAgent):
    root_variable = "CLAUDE_PROJECT_DIR"

    def parse(self, event: str, data: Json, root: str, raw: bytes = b"") -> Call:
        given = data.get("tool_input")
        if self.host_of(data) == "copilot" and data.get("tool_name") in ("Write", "Edit", "Read"):
            pairs = given.items() if isinstance(given, dict) else ()
            data, raw = {**data, "tool_input": {COPILOT_KEYS.get(k, k): v for k, v in pairs}}, b""
        call = call_from(self, event, data, root)
        call.raw = raw
        return call

    def host_of(self, data: Json) -> str:
        """By the payload too, since a Claude Code started by either inherits its variables."""
        if "timestamp" in data and system.getenv("COPILOT_PROJECT_DIR"):
            return "copilot"
        return "cursor" if "cursor_version" in data else ""

    def revised(self, call: Call, tool_input: Json | None, event: str) -> Call:
        given = call.input if tool_input is None else tool_input
        data = {**call.payload, "cwd": call.cwd, "tool_input": given}
        return call_from(self, event, data, call.cwd)

    def result_of(self, call: Call) -> object:
        names = ("tool_response", "tool_result", "tool_output", "error")
        return next((call.payload[name] for name in names if name in call.payload), None)

    def render(self, event: str, call: Call | None, answer: Answer) -> tuple[str, str, int]:
        return reply(event, call, answer)

    def digest(self, call: Call, redacted: Callable[[str], str]) -> str:
        from hookc_runtime.agents.claude_code.transcript import digest

        return digest(call.payload, redacted)

    def transcript_size(self, call: Call) -> int:
        return system.size_of(text_at(call.payload, "transcript_path"))

    def was_answered(self, call: Call, since: str) -> bool:
        from hookc_runtime.agents.claude_code.transcript import was_answered

        return was_answered(call.payload, since)

    def has_no_call(self, call: Call, start: int) -> bool:
        from hookc_runtime.agents.claude_code.transcript import has_no_call

        return has_no_call(call.payload, start)


AGENT = ClaudeCode("claude")
