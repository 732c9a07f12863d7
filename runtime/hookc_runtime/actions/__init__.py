"""One module for each action, imported when a rule with that action fires.

Each has `act(step)`. The `track_*` and `forget_context` actions are added by the compiler, to
keep the records that users' rules depend on.
"""

from __future__ import annotations

from hookc_runtime import jsonio, paths, state, system
from hookc_runtime.answer import ATTEMPTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.answer import Answer
    from hookc_runtime.jsonio import Json
    from hookc_runtime.match import Hit
    from hookc_runtime.placeholders import Values
    from hookc_runtime.rules import RuleSet


class Step:
    """One rule's turn to act."""

    def __init__(self, hit: Hit, rules: RuleSet, answer: Answer, dry: bool) -> None:
        self.hit, self.rules, self.answer, self.dry = hit, rules, answer, dry
        self.call = hit.call
        self.name: str = hit.rule["name"]
        self.options: Json = hit.rule["options"]
        self.key = f"{rules.folder} {rules.project.root} {self.name}"
        self.traits: Json = rules.events.get(self.call.event, {})

    @property
    def folder(self) -> str:
        """Where the rule's commands run."""
        near = self.hit.files[0].path if self.hit.files else self.call.cwd
        inside = self.call.project.within(near, self.call.project.root_for(near)) is not None
        return self.call.project.folder(
            self.hit.rule.get("folder", ""), near if inside else self.call.cwd
        )

    @property
    def values(self) -> Values:
        from hookc_runtime.placeholders import Values

        return Values(self.hit, self.folder)

    @property
    def payload(self) -> bytes:
        return (
            self.call.raw.rstrip(b"\n") + b"\n"
            if self.call.raw
            else jsonio.dumps(self.call.data).encode()
        )

    def text(self, option: str) -> str:
        template = self.options.get(option, "")
        return self.values.text(template) if "{{" in template else str(template)

    def path(self, option: str) -> str:
        """A file named in the rule. `hookc:` marks one at a fixed place from the rules."""
        path = self.text(option)
        if self.options[option].startswith("hookc:"):
            return paths.absolute(self.rules.folder, path[6:])
        if self.options[option].startswith("~/"):
            return paths.absolute(self.call.project.home, path[2:])
        return paths.absolute(self.folder, path)

    def say(self, kind: str, text: str) -> None:
        self.answer.say(kind, self.name, text, self.options.get("attempts", ATTEMPTS))

    def fail_once(self, cause: str) -> None:
        """Logged each time, and shown once in a conversation."""
        self.answer.errors.append(f"{self.name}: {cause}")
        self.warn_once(cause)

    def warn_once(self, text: str) -> None:
        shown = f"{state.session(self.call.session)}/shown-{system.short_hash(self.name + text)}"
        if state.claim(shown):
            self.say("warn", text)

    def report(self, text: str) -> None:
        """To the model where the event can carry it, else to the user."""
        if self.traits.get("context"):
            self.say("context", f"[{self.name}] {text}")
        else:
            from hookc_runtime.placeholders import printable

            self.say("warn", printable(text))


def carry_out(step: Step) -> None:
    __import__("hookc_runtime.actions." + step.hit.rule["action"], fromlist=["act"]).act(step)
