"""The events, tools and handlers that rules may name. The language is given them by an agent."""

from collections.abc import Callable

from attrs import field, frozen

from hookc_runtime.model.actions import ACTIONS
from hookc_runtime.model.events import Traits


@frozen
class Event:
    name: str
    summary: str
    own_fields: str
    common_fields: tuple[str, ...]
    matcher: str = ""  # the payload field that a settings entry's matcher tests
    values: str = ""  # all the values of that field, where they are fixed

    @property
    def fields(self) -> list[str]:
        return [*self.own_fields.split(), *self.common_fields]

    @property
    def traits(self) -> Traits:
        return Traits(self.name)

    @property
    def has_tool(self) -> bool:
        return self.traits.has_tool

    @property
    def actions(self) -> list[str]:
        if self.name == "WorktreeCreate":  # its hook replaces git's own behaviour
            return ["native"]
        traits = self.traits
        has = [
            "",
            *traits.words,
            *(word for word in ("blocks", "message") if getattr(traits, word)),
        ]
        return [*(n for n, one in ACTIONS.items() if one.needs in has and one.is_public), "native"]


@frozen(eq=False)
class Vocabulary:
    events: dict[str, Event]
    free_text: list[str]  # fields that hold prose, where a pattern with no * is surely a mistake
    tools: tuple[str, ...]
    input_fields: dict[str, str]  # of the tools where rules commonly name them
    implied_tools: dict[str, tuple[str, ...]]  # the tools that a condition can hold for
    names_meant_by: Callable[[str], list[str]]  # the names, or globs, behind a tool's name
    handler_needs: dict[str, tuple[str, ...]]  # by a native handler's type
    handler_fields: list[str]
    agents: tuple[str, ...] = ()
    own_tools: dict[str, list[str]] = field(factory=dict)  # an agent's own name -> common names

    def is_foreign(self, agents: list[str] | None) -> bool:
        """Whether a native handler for these agents is of a kind that is not described here."""
        return agents is not None and self.agents[0] not in agents

    def event_named(self, name: str) -> Event | None:
        return next((e for e in self.events.values() if e.name.lower() == name.lower()), None)
