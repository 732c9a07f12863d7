"""One rule's turn to act."""

from __future__ import annotations

from hookc_runtime.base import jsonio, paths
from hookc_runtime.model.answer import ATTEMPTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.base.process import Result
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.placeholders import Invocation, Values
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.events import Traits
    from hookc_runtime.model.hit import Hit


class Step:
    def __init__(
        self, hit: Hit, facts: Facts, rules: RuleSet, event: Traits, answer: Answer, dry: bool
    ) -> None:
        self.hit, self.facts, self.rules, self.event = hit, facts, rules, event
        self.answer, self.dry, self.call = answer, dry, facts.call
        self.name: str = hit.rule["name"]
        self.options: Json = hit.rule["options"]
        self.key = f"{rules.folder} {rules.project.root} {self.name}"

    @property
    def folder(self) -> str:
        """Where the rule's commands run."""
        project, cwd = self.facts.project, self.call.cwd
        near = self.hit.files[0].path if self.hit.files else cwd
        inside = project.within(near, project.root_for(near)) is not None
        return project.folder(self.hit.rule.get("folder", ""), near if inside else cwd)

    @property
    def values(self) -> Values:
        from hookc_runtime.matching.placeholders import Values

        return Values(self.hit, self.facts, self.folder)

    @property
    def calls(self) -> list[Call]:
        """The call or, if it has parts, those that matched."""
        return self.hit.parts or [self.call]

    @staticmethod
    def payload_of(call: Call) -> bytes:
        """What a command gets on its standard input."""
        return (call.raw.rstrip(b"\n") or jsonio.dumps(call.payload).encode()) + b"\n"

    def change_inputs(self, inputs: dict[int, Json]) -> None:
        """By the id of each of `calls` whose input is to change."""
        if inputs and self.call.parts:
            every = [inputs.get(id(part), part.input) for part in self.call.parts]
            self.answer.updated_input = self.call.agent.joined(self.call, every)
        elif inputs:
            self.answer.updated_input = inputs[id(self.call)]

    def run(self, invocation: Invocation, seconds: float, is_hook: bool = False) -> Result:
        from hookc_runtime.base import process

        self.facts.files_may_have_changed()
        argv, variables = invocation.argv, invocation.variables
        payload = self.payload_of(self.calls[0])
        return process.run(argv, self.folder, payload, seconds, variables, is_hook)

    def text(self, option: str) -> str:
        template = self.options.get(option, "")
        return self.values.text(template) if "{{" in template else str(template)

    def path(self, option: str) -> str:
        """A file named in the rule. `hookc:` marks one at a fixed place from the rules."""
        path = self.text(option)
        if self.options[option].startswith("hookc:"):
            return paths.absolute(self.rules.folder, path[6:])
        if self.options[option].startswith("~/"):
            return paths.absolute(self.facts.project.home, path[2:])
        return paths.absolute(self.folder, path)

    def say(self, kind: str, text: str) -> None:
        self.answer.say(kind, self.name, text, self.options.get("attempts", ATTEMPTS))

    def fail_once(self, cause: str) -> None:
        """Logged each time, and shown once in a conversation."""
        self.answer.errors.append(f"{self.name}: {cause}")
        self.warn_once(cause)

    def warn_once(self, text: str) -> None:
        from hookc_runtime.records.marks import is_new_warning

        if is_new_warning(self.call, self.name + text):
            self.say("warn", text)

    def report(self, text: str) -> None:
        """To the model where the event can carry it, else to the user."""
        if self.event.context and self.call.agent.takes_context(self.call.event):
            self.say("context", f"[{self.name}] {text}")
        else:
            from hookc_runtime.base.text import printable

            self.say("warn", printable(text))
