"""Runs compiled rules through the real runtime, in this process, with no action carried out."""

from pathlib import Path

from hookc.language.model import Json
from hookc_runtime.answer import Answer
from hookc_runtime.engine import decide
from hookc_runtime.payload import Call
from hookc_runtime.project import Project
from hookc_runtime.rules import RuleSet, index_of


class Rehearsal(RuleSet):
    """Rules that need not be applied. Its peers are the other rehearsals given as `others`."""

    def __init__(self, compiled: Json, folder: Path, project: Project) -> None:
        super().__init__(index_of(compiled), folder.as_posix(), project)
        self.others: dict[str, RuleSet] = {}

    def peer_folders(self) -> list[str]:
        return list(self.others)

    def peer(self, folder: str) -> RuleSet:
        return self.others[folder]


def rehearse(call: Call, scopes: list[Rehearsal]) -> Answer:
    """All scopes' answers as one, combined as the client would."""
    combined = Answer()
    for rules in scopes:
        answer = Answer()
        try:
            decide(call, rules, answer, dry=True)
        except (ValueError, TimeoutError) as error:
            answer.fail(
                "hookc", error, rules.options["on_error"] if rules.guards(call) else "ignore"
            )
        combined.remarks += answer.remarks
        combined.errors += answer.errors
        combined.fired.update(answer.fired)
        combined.updated_input = answer.updated_input or combined.updated_input
    return combined


def shell_call(command: str) -> Json:
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def file_call(tool: str, path: str, content: str = "") -> Json:
    more = {"content": content} if tool == "Write" else {}
    return {"tool_name": tool, "tool_input": {"file_path": path, **more}}
