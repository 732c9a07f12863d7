"""Codex. Its payloads and replies are Claude Code's, but one key too many voids a reply."""

from __future__ import annotations

from hookc_runtime.agents.payload import text_at
from hookc_runtime.agents.translated import IT_RAN, Said, Translated
from hookc_runtime.model.call import FAILURE, SUCCESS, UNKNOWN, Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json


class Codex(Translated):
    renamed = {"Read": {"path": "file_path"}}  # noqa: RUF012

    def tool_names(self, payload: Json) -> list[str]:
        own = text_at(payload, "tool_name")
        if own.startswith("mcp__"):  # each hyphen has become a _, so a pattern may have either
            server, _, tool = own[5:].rpartition("__")
            return [*dict.fromkeys([own, f"mcp__{server.replace('_', '-')}__{tool}"])]
        return ["Read", "view_image"] if own == "view_image" else super().tool_names(payload)

    def part(self, event: str, payload: Json, names: list[str], given: Json) -> Call:
        call = super().part(event, payload, names, given)
        call.cwd_is_unsure = bool(call.shell)  # it does not promise to name a command's `workdir`
        return call

    def common_payload(self, event: str, data: Json) -> Json:
        """It gives a command's output, and no status."""
        output = data.get("tool_response")
        if event != "PostToolUse" or data.get("tool_name") != "Bash" or not isinstance(output, str):
            return data
        from hookc_runtime.agents.codex_transcript import exit_code_in

        code = exit_code_in(text_at(data, "transcript_path"), text_at(data, "tool_use_id"))
        known = {} if code is None else {"exit_code": code}
        return {**data, "tool_response": {"stdout": output, **known}}

    def outcome_of(self, payload: Json) -> str:
        response = payload.get("tool_response")
        if not isinstance(response, dict):
            return UNKNOWN
        if payload.get("tool_name") == "Bash" and "exit_code" in response:
            return SUCCESS if response["exit_code"] == 0 else FAILURE
        return FAILURE if response.get("isError") else UNKNOWN

    def result_of(self, call: Call) -> object:
        """A replaced result also replaces the line in which Codex tells the model the status."""
        response, output = call.payload.get("tool_response"), super().result_of(call)
        if call.tool == "Bash" and isinstance(response, dict) and "exit_code" in response:
            return f"{output}\n(Exit code: {response['exit_code']})"
        return output

    def results_since(self, call: Call, start: int) -> tuple[list[str], int]:
        """No hook follows an MCP error, or the later output of a command that outlives its wait."""
        from hookc_runtime.agents.codex_transcript import results_in

        return results_in(text_at(call.payload, "transcript_path"), start)

    def reply(self, event: str, said: Said) -> Json:
        output: Json = {"systemMessage": said.warning}
        specific: Json = {"additionalContext": said.context} if said.context else {}
        if event == "PermissionRequest" and said.decision:
            detail = {"message": said.reason} if said.decision == "deny" else {}
            specific["decision"] = {"behavior": said.decision, **detail}
        elif event == "PreToolUse" and said.decision:
            specific.update(permissionDecision="deny", permissionDecisionReason=said.reason)
        elif said.decision:
            output.update(decision="block", reason=said.reason)
        elif said.result:
            output.update(decision="block", reason=said.result + IT_RAN)
        elif said.own_input is not None:  # a rewrite needs this `allow`, which approves nothing
            specific.update(permissionDecision="allow", updatedInput=said.own_input)
        return {**output, "hookSpecificOutput": specific and {"hookEventName": event, **specific}}


AGENT = Codex("codex")
