"""Copilot CLI on Claude Code's entry: Claude Code's names around its own inputs and results."""

from __future__ import annotations

from hookc_runtime.agents.claude_code.reply import reply
from hookc_runtime.agents.copilot import Copilot
from hookc_runtime.agents.payload import text_at
from hookc_runtime.base import jsonio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.call import Call

_RESULT_KEYS = {"result_type": "resultType", "text_result_for_llm": "textResultForLlm"}


class CopilotAsClaude(Copilot):
    def common_payload(self, event: str, data: Json) -> Json:
        payload, tool = dict(data), text_at(data, "tool_name")
        owns = [own for own, meant in self.abilities.tools.items() if meant == [tool]]
        is_patch = tool == "Edit" and "*** Begin Patch" in str(data.get("tool_input"))[:200]
        if owns:
            payload["tool_name"] = "apply_patch" if is_patch else owns[0]
        if isinstance(result := data.get("tool_result"), dict):
            payload["tool_response"] = {_RESULT_KEYS.get(k, k): v for k, v in result.items()}
        return super().common_payload(event, payload)

    def render(self, event: str, call: Call | None, answer: Answer) -> tuple[str, str, int]:
        """It takes a decision in Claude Code's form, and a new input or result in its own."""
        own = jsonio.loads(super().render(event, call, answer)[0] or "{}")
        answer.result, answer.updated_input = None, own.get("modifiedArgs")
        output, errors, status = reply(event, call, answer)
        kept = {key: own[key] for key in ("modifiedResult", "additionalContext") if key in own}
        both = {**jsonio.loads(output or "{}"), **kept}
        return jsonio.dumps(both) + "\n" if both else "", errors, status


AGENT = CopilotAsClaude("copilot")
