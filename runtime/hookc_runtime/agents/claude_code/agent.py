"""Claude Code, as the core sees it."""

from __future__ import annotations

from hookc_runtime.agents.claude_code.reply import reply
from hookc_runtime.agents.common import CommonAgent
from hookc_runtime.agents.payload import call_from, text_at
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
        call = call_from(self, event, data, root)
        call.raw = raw
        return call

    def revised(self, call: Call, tool_input: Json | None, event: str) -> Call:
        given = call.input if tool_input is None else tool_input
        data = {**call.payload, "cwd": call.cwd, "tool_input": given}
        return call_from(self, event, data, call.cwd)

    def result_of(self, call: Call) -> object:
        return call.payload.get("tool_response", call.payload.get("error"))

    def has_filter(self, call: Call, scope: str) -> bool:
        """The mod says so by the conversation's id, since a nested client inherits the variable."""
        return bool(call.session) and system.getenv(f"HOOKC_MOD_{scope.upper()}") == call.session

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
