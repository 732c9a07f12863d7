"""What is the same for every agent, given its row of abilities."""

from __future__ import annotations

from hookc_runtime.agents.abilities import ABILITIES, MOST_ATTEMPTS
from hookc_runtime.base import system
from hookc_runtime.model.answer import Answer
from hookc_runtime.model.call import Agent, Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json


class CommonAgent(Agent):
    root_variable = ""  # in which the client says where it was started

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.abilities = ABILITIES[name]
        self.most_attempts = MOST_ATTEMPTS.get(name, self.most_attempts)
        self.title = self.abilities.title

    def started_in(self) -> str:
        return (self.root_variable and system.getenv(self.root_variable)) or ""

    def new_answer(self, event: str) -> Answer:
        return Answer(event == "PermissionRequest" or self.abilities.can(event, "ask"))

    def takes_context(self, event: str) -> bool:
        return self.abilities.can(event, "context")

    def shows_warnings(self, event: str) -> bool:
        return self.abilities.can(event, "warn")

    def can_replace(self, call: Call, event: str) -> bool:
        own = event if event in self.abilities.own_events else "PostToolUse"
        return self.abilities.can(own, "mask")

    def script_variables(self, root: str) -> dict[str, str]:
        """Users' scripts are written for the common form, whichever agent runs them."""
        return {"CLAUDE_PROJECT_DIR": self.started_in() or root}

    def heed_script(self, call: Call, output: str, rule: str, answer: Answer) -> None:
        from hookc_runtime.agents.script import heed

        heed(call.event, output, rule, answer)

    def essentials(self, call: Call) -> Json:
        if call.parts:
            return {"parts": [part.input for part in call.parts]}
        return {k: v for k, v in call.input.items() if k != "description" or not call.command}


def errors_of(answer: Answer) -> str:
    return "".join([f"hookc: {error.removeprefix('hookc: ')}\n" for error in answer.errors])
