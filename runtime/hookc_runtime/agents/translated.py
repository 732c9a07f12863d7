"""Agents whose payloads are put into the common form, and whose answers are taken from it."""

from __future__ import annotations

from hookc_runtime.agents.common import CommonAgent, errors_of
from hookc_runtime.agents.payload import FILE_TOOLS, call_from, text_at
from hookc_runtime.base import jsonio, paths, system
from hookc_runtime.matching.text_patterns import as_text
from hookc_runtime.model.answer import Answer
from hookc_runtime.model.call import FAILURE, UNKNOWN, Call
from hookc_runtime.model.events import Traits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json


class Said:
    """As much of an answer as the agent can take on this event."""

    decision = reason = context = warning = ""
    own_input: Json | None = None
    result = ""  # to stand in for the tool's
    shaped_result: object = None  # the same as JSON, for an agent whose `result_of` gives that
    own_result: object = None  # the one that it replaces, as the agent gave it
    is_blind = False  # no payload was read


class Translated(CommonAgent):
    renamed: dict[str, dict[str, str]] = {}  # noqa: RUF012  # by common tool: own key -> common key
    shows_denials = False  # a denial can carry text for the person alone
    silence = ""  # what it takes for "no opinion"
    text_key = ""  # its own name for the part of a result that the model gets

    # Each agent has its own of these.

    def common_payload(self, event: str, data: Json) -> Json:
        """With the common keys, but the tool's own name and input."""
        return data

    def outcome_of(self, payload: Json) -> str:
        """Of a call that the agent reports as done."""
        raise NotImplementedError

    def reply(self, event: str, said: Said) -> Json:
        raise NotImplementedError

    def tool_names(self, payload: Json) -> list[str]:
        """The common name first."""
        own = text_at(payload, "tool_name")
        return [*self.abilities.tools.get(own, ())[:1], own]

    def inputs_in(self, own_tool: str, given: Json, cwd: str) -> list[Json]:
        """For a tool that takes several paths or addresses, an input for each."""
        return [given]

    # The rest is the same for all.

    def parse(self, event: str, data: Json, root: str, raw: bytes = b"") -> Call:
        payload = {**self.common_payload(event, data), "hookc_probe": data.get("hookc_probe")}
        outcome = {"PostToolUseFailure": FAILURE}.get(event, UNKNOWN)
        if event == "PostToolUse":
            outcome = self.outcome_of(payload)
            if outcome == FAILURE and "PostToolUseFailure" in self.abilities.own_events:
                event = "PostToolUseFailure"
            if "Bash" in self.abilities.tools.get(text_at(payload, "tool_name"), ()):
                payload["tool_response"] = self._as_streams(payload.get("tool_response"))
            if event == "PostToolUseFailure":
                response = self._as_streams(payload.get("tool_response"))
                payload.setdefault("error", as_text(response.get("error") or response["stdout"]))
        payload = {key: value for key, value in payload.items() if value is not None}
        payload.update(hook_event_name=event, cwd=paths.absolute(root, text_at(payload, "cwd")))
        call = self._call(event, payload)
        for one in (call, *call.parts):
            one.outcome, one.ended_in_cwd = outcome, False
        return call

    def _as_streams(self, response: object) -> Json:
        """A command's result with the `stdout` that rules and scripts look for."""
        given = response if isinstance(response, dict) else {"stdout": response or ""}
        return {"stdout": text_at(given, self.text_key), "stderr": "", **given}

    def _call(self, event: str, payload: Json) -> Call:
        own, given = text_at(payload, "tool_name"), payload.get("tool_input")
        if not own or not isinstance(given, dict):
            return call_from(self, event, payload, "/")
        names = self.tool_names(payload)
        if own == "apply_patch" and text_at(given, "command"):
            parts = self._patch(event, payload, given["command"])
        else:
            inputs = [
                self._common_input(names[0], one)
                for one in self.inputs_in(own, given, payload["cwd"])
            ]
            parts = [self.part(event, payload, names, one) for one in inputs]
        call = self.part(event, payload, names, parts[0].input if parts else given)
        if "*** Begin Patch" in call.command:  # a client may apply that itself
            parts += self._patches_in_line(event, call)
        if len(parts) > 1 or own == "apply_patch":
            call.parts, call.files = parts, [use for part in parts for use in part.files]
            call.names = [*dict.fromkeys([name for part in parts for name in part.names])] or names
            call.fault = next((p.fault for p in parts if p.fault), "") if parts else _NO_FILE
        call.own_payload = payload
        return call

    def _patch(self, event: str, payload: Json, text: str) -> list[Call]:
        from hookc_runtime.agents.patch import pieces_of

        parts = []
        for piece in pieces_of(text):
            use = piece.as_use()
            names = [piece.tool, "apply_patch", *(["Read"] if use.role == "move" else [])]
            parts.append(self.part(event, payload, names, piece.as_input(payload["cwd"])))
            parts[-1].files = [use]
        return parts

    def _patches_in_line(self, event: str, call: Call) -> list[Call]:
        from hookc_runtime.agents.patch import patches_in

        parts = []
        for folder, text in patches_in(call.command, call.cwd):
            parts += self._patch(event, {**call.payload, "cwd": folder}, text)
        for part in parts:  # the call as a whole has another folder
            part.files[0].path = paths.join(part.cwd, part.files[0].path)
        return parts

    def _common_input(self, tool: str, given: Json) -> Json:
        keys = self.renamed.get(tool, {})
        return {keys.get(key, key): value for key, value in given.items()}

    def part(self, event: str, payload: Json, names: list[str], given: Json) -> Call:
        field = FILE_TOOLS.get(names[0], ("",))[0]
        if text_at(given, field)[:1] not in ("", "~"):  # scripts expect a whole path
            given = {**given, field: paths.join(payload["cwd"], given[field])}
        call = call_from(self, event, {**payload, "tool_name": names[0], "tool_input": given}, "/")
        call.names = names
        if call.shell and system.WINDOWS and not call.is_guess and names[-1] != "bash":
            call.shell = "powershell"  # whatever the tool is called
        return call

    def revised(self, call: Call, tool_input: Json | None, event: str) -> Call:
        own = {} if tool_input is None else {"tool_input": self._own_input(call, tool_input)}
        return self._call(event, {**call.own_payload, **own})

    def joined(self, call: Call, inputs: list[Json]) -> Json:
        if call.own_payload["tool_name"] != "apply_patch":
            raise ValueError(f"a call of {self.title} with several targets cannot be rewritten")
        from hookc_runtime.agents.patch import patch_of, pieces_of

        return {"command": patch_of(pieces_of(call.own_payload["tool_input"]["command"]), inputs)}

    def _own_input(self, call: Call, common: Json) -> Json:
        given: Json = call.own_payload["tool_input"]
        if call.parts:
            return common  # from `joined`
        keys = {name: own for own, name in self.renamed.get(call.tool, {}).items() if own in given}
        return {keys.get(key, key): value for key, value in common.items()}

    def render(self, event: str, call: Call | None, answer: Answer) -> tuple[str, str, int]:
        said = self._said(call.event if call else event, call, answer)
        output = {
            key: value for key, value in self.reply(event, said).items() if value or value is False
        }
        unseen = "" if said.warning or not answer.warnings else answer.warnings + "\n"
        return (
            jsonio.dumps(output) + "\n" if output else self.silence,
            unseen or errors_of(answer),
            0,
        )

    def _said(self, event: str, call: Call | None, answer: Answer) -> Said:
        said, traits, can = Said(), Traits(event), self.abilities.answers.get(event, ())
        decision, reason, said.is_blind = answer.decision, answer.reason, call is None
        if answer.passed_on.get("continue") is False and traits.gates:
            decision, reason = "deny", str(answer.passed_on.get("stopReason") or reason or _HALTED)
        context = answer.context if "context" in can else ""
        if traits.loops and context:  # only a block makes it read on
            decision, reason, context = "deny", f"{reason}\n{context}".strip(), ""
        elif decision == "deny" and not (traits.gates or traits.loops):
            # A block after a tool would hide the tool's result.
            decision, context = "", f"{reason}\n{context}".strip()
        if decision in can:
            said.decision, said.reason = decision, reason
        said.context = context
        if "warn" in can or (decision == "deny" and self.shows_denials and call):
            said.warning = answer.warnings
        if call and answer.updated_input is not None and "rewrite" in can and decision != "deny":
            said.own_input = self._own_input(call, answer.updated_input)
        said.shaped_result = answer.result if call else None
        if answer.result is not None and "mask" in can:
            said.result = as_text(answer.result)
            said.own_result = call.own_payload.get("tool_response") if call else None
        return said

    def result_of(self, call: Call) -> object:
        response, more = call.payload.get("tool_response"), None
        if isinstance(response, dict):
            keys, more = (self.text_key, "content", "stdout"), response.get("structuredContent")
            response = next((response[key] for key in keys if response.get(key)), response)
        if isinstance(response, list):
            response = "\n".join(filter(None, map(_text_of_part, response))) or response
        text = as_text(response or call.payload.get("error") or "")
        return f"{text}\n{as_text(more)}" if more else text

    def digest(self, call: Call, redacted: Callable[[str], str]) -> str:
        last = redacted(text_at(call.payload, "last_assistant_message"))[-2000:]
        return f"(hookc cannot read {self.title}'s transcript)\nagent's last message: {last}"

    def transcript_size(self, call: Call) -> int:
        return 0

    def has_no_call(self, call: Call, start: int) -> bool:
        return False

    def was_answered(self, call: Call, since: str) -> bool:
        return False


def _text_of_part(part: object) -> str:
    """Of an MCP result. A resource or a link to one may hold text in any field."""
    if isinstance(part, dict) and (part.get("text") or part.get("type") in ("image", "audio")):
        return text_at(part, "text")
    return as_text(part) if part else ""


def mcp_names(joined: str, separator: str) -> list[str]:
    """Of SERVER and TOOL joined so, where either name may have a separator of its own."""
    cuts = [at for at, letter in enumerate(joined[:200]) if letter == separator]
    return [f"mcp__{joined[:at]}__{joined[at + 1 :]}" for at in cuts]


# A client that replaces a result by blocking it would have the model think that nothing ran.
IT_RAN = "\n(The tool did run. hookc replaced its result, to hide secrets.)"
_NO_FILE = "the call names no file that can be read from it"
_HALTED = "Stopped by a rule's script."
