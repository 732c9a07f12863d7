"""Plays Claude Code's part: sends events to the project's entries, and reads their answers."""

import json
import os
from pathlib import Path

from attrs import define, field

from hookc.agents.claude_code.profile import CLAUDE
from hookc.agents.settings import entries_in
from hookc.build.targets import every_target
from hookc.failure import Failure
from hookc.insight.probes import as_the_client_runs
from hookc.json_text import read_json
from hookc.language.model import Json
from hookc_runtime.base import process
from hookc_runtime.model.answer import DECISIONS


@define
class Heard:
    decision: str = ""
    reason: str = ""
    told: str = ""  # to the model or the person, beside any decision
    new_input: Json = field(factory=dict)
    new_output: str = ""

    def add(self, reply: Json) -> None:
        own = reply.get("hookSpecificOutput", {})
        decision = "deny" if reply.get("decision") else own.get("permissionDecision", "")
        order = (*DECISIONS, "")
        if order.index(decision) < order.index(self.decision):
            self.decision = decision
            self.reason = reply.get("reason") or own.get("permissionDecisionReason", "")
        texts = (self.told, own.get("additionalContext"), reply.get("systemMessage"))
        self.told = "\n".join(filter(None, texts))
        self.new_input = own.get("updatedInput", self.new_input)
        self.new_output = own.get("updatedToolOutput", {}).get("stdout", self.new_output)


class Actor:
    """Each is a conversation of its own."""

    def __init__(self, root: Path) -> None:
        self._root, self._session = root, f"try-{os.urandom(4).hex()}"
        paths = dict.fromkeys(target.root / target.settings for target in every_target(root))
        entries = [entry for path in paths for entry in entries_in(read_json(path, str(path)))]
        self._entries = [entry for entry in entries if entry.is_launcher]
        if not self._entries:
            raise Failure("no hooks are applied for `claude` here. Run `hookc apply`")

    def send(self, event: str, **fields: object) -> Heard:
        start = {
            "session_id": self._session,
            "cwd": Path.cwd().as_posix(),
            "hook_event_name": event,
        }
        payload, heard = json.dumps({**start, **fields}).encode(), Heard()
        for entry in (entry for entry in self._entries if entry.event == event):
            argv, root = as_the_client_runs(entry, CLAUDE), str(self._root)
            seconds, variables = entry.handler["timeout"], {CLAUDE.root_variable: root}
            result = process.run(argv, root, payload, seconds, variables, is_hook=True)
            try:
                if result.status != 0:
                    raise ValueError
                heard.add(json.loads(result.output or "{}"))
            except ValueError:
                raise Failure(result.failure(f"the {event} hook")) from None
        return heard
