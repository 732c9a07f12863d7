"""One rule's turn to act."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.model.answer import ATTEMPTS
from hookc_runtime.model.hit import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Generic

    from typing_extensions import TypeVar

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.base.process import Result
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.placeholders import Invocation, Values
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.events import Traits
    from hookc_runtime.records.journal.observer import Observer
    from hookc_runtime.shell.line import File

    Options = TypeVar("Options", default=Any)
else:  # `typing` takes too long to import
    Generic, Options = {None: object}, None


class Step(Generic[Options]):
    def __init__(
        self, hit: Hit, facts: Facts, rules: RuleSet, event: Traits, answer: Answer, dry: bool
    ) -> None:
        self.hit, self.facts, self.rules, self.event = hit, facts, rules, event
        self.answer, self.dry, self.call = answer, dry, facts.call
        self.name: str = hit.rule["name"]
        self.options: Options = hit.rule["options"]
        self._given: Json = hit.rule["options"]  # the same, for those that several actions have
        self.key = f"{rules.folder} {rules.project.root} {self.name}"
        self._package = ""
        self.is_idle = False  # it found nothing to do, and is not logged as having fired

    @property
    def folder(self) -> str:
        """Where the rule's commands run."""
        return self._package or self.facts.folder_for(self.hit)

    @property
    def root(self) -> str:
        """The project's root in the worktree where the rule's commands run."""
        return self.facts.project.root_for(self.folder)

    def in_worktrees(self) -> list[Step[Options]]:
        """A step for each worktree with a match. git's work on another repository has none."""
        from hookc_runtime.shell.programs.switches import worked_in

        project, rule = self.facts.project, self.hit.rule
        if self.hit.files:
            pieces = [Hit(rule, None, file) for file in self.hit.files]
        else:
            pieces = [
                Hit(rule, command)
                for command in self.hit.commands
                if command.forms[-1].program != "git"
                or not project.is_other_repository(worked_in(command))
            ]
        hits: dict[str, Hit] = {}
        for piece in pieces:
            hits.setdefault(self.facts.folder_for(piece), Hit(rule)).include(piece)
        if not (self.hit.files or self.hit.commands) or (self.hit.files and len(hits) == 1):
            return [self]
        return [self._narrowed(hit, folder) for folder, hit in hits.items()]

    def _narrowed(self, hit: Hit, folder: str) -> Step[Options]:
        hit.commands = hit.commands or self.hit.commands
        hit.parts, hit.lines = self.hit.parts, self.hit.lines
        step: Step[Options] = Step(hit, self.facts, self.rules, self.event, self.answer, self.dry)
        step._package = folder
        return step

    def in_packages(self) -> list[Step[Options]]:
        """By the option `in`: a step for each folder, with the matched files that belong to it."""
        if "in" not in self._given:
            return [self]
        top = self.folder
        steps: dict[str, Step[Options]] = {}
        files: list[File | None] = [*self.values.matched_files()]
        for file in files or [None]:
            folder = self.package_of(file.given, top) if file else top
            if folder not in steps:
                steps[folder] = self._narrowed(Hit(self.hit.rule), folder)
            if file:
                steps[folder].hit.files.append(file)
        return list(steps.values())

    def package_of(self, path: str, top: str) -> str:
        inside = self.facts.project.within(path, top) or ""
        known = self.facts.found.setdefault(("packages", *self._given["in"]), {})
        for folder in paths.ancestors(f"{top}/{inside}")[1 : inside.count("/") + 1]:
            if folder not in known:
                known[folder] = any(
                    paths.expand_wildcards(folder, one) for one in self._given["in"]
                )
            if known[folder]:
                return folder
        return top

    @property
    def observer(self) -> Observer:
        from hookc_runtime.matching.changes import observer_of

        return observer_of(self.facts)

    @property
    def values(self) -> Values:
        from hookc_runtime.matching.placeholders import Values

        return Values(self.hit, self.facts, self.folder)

    @property
    def calls(self) -> list[Call]:
        """The call or, if it has parts, those that matched."""
        return self.hit.parts or [self.call]

    def change_inputs(self, inputs: dict[int, Json]) -> None:
        """By the id of each of `calls` whose input is to change."""
        if inputs and self.call.parts:
            every = [inputs.get(id(part), part.input) for part in self.call.parts]
            self.answer.updated_input = self.call.agent.joined(self.call, every)
        elif inputs:
            self.answer.updated_input = inputs[id(self.call)]

    def run(self, invocation: Invocation, seconds: float, is_hook: bool = False) -> Result:
        self.facts.files_may_have_changed()
        result = invocation.run(self.folder, self.calls[0], seconds, is_hook)
        if result.status and not is_hook:  # before it is cut short, or stored
            result.output = self.facts.secrets.masked(result.output)
        return result

    def text(self, option: str) -> str:
        template = self._given.get(option, "")
        return self.values.text(template) if "{{" in template else str(template)

    def path(self, option: str) -> str:
        """A file named in the rule. `hookc:` marks one at a fixed place from the rules."""
        path = self.text(option)
        if self._given[option].startswith("hookc:"):
            return paths.absolute(self.rules.folder, path[6:])
        if self._given[option].startswith("~/"):
            return paths.absolute(self.facts.project.home, path[2:])
        return paths.absolute(self.folder, path)

    def say(self, kind: str, text: str) -> None:
        if self.hit.way:
            from hookc_runtime.base.text import printable

            kind = "ask" if kind == "deny" and self.event.guarded and not self.hit.is_sure else kind
            text += f" ({printable(self.hit.way)})"
        if kind != "context" and (undone := self.facts.still_to_do.get(self.name)):
            text += f" Still to be done: {'; or '.join(list(undone)[:5])}."
        text = "\n".join([text, *self.facts.advice.get(self.name, ())])
        self.answer.say(kind, self.name, text, self._given.get("attempts", ATTEMPTS))

    def tell_the_person(self, text: str) -> None:
        """Where the client shows a hook's message to nobody, the model is asked to pass it on."""
        if self.call.agent.shows_warnings(self.call.event):
            self.say("warn", text)
        else:
            self.answer.say("context", self.name, f"Tell the user this, in these words: {text}")

    @property
    def hookc_command(self) -> str:
        """How the person starts `undo` and `allow-once`, whether or not hookc is installed."""
        folders = (system.getenv("PATH") or "").split(";" if system.WINDOWS else ":")
        if any(system.exists(f"{one}/hookc{'.exe' * system.WINDOWS}") for one in folders):
            return "hookc"
        return self.rules.launcher_from(self.facts.root)

    @property
    def is_persons_prompt(self) -> bool:
        """Clients pass a task's end, and some a held stop's reason, as if they were prompts."""
        starts = [f"[{rule['name']}] " for rule in self.rules.of_event("Stop")]
        return not self.call.subject.lstrip().startswith(("<task-notification", *starts))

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
