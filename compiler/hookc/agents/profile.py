"""What the compiler needs to know of an agent in order to hook into it."""

from collections.abc import Callable

from attrs import frozen

from hookc.agents.settings import Entry
from hookc.language.model import Json
from hookc.language.vocabulary import Event


@frozen
class PayloadShape:
    """What the launcher picks out of a payload."""

    keys: dict[str, str]  # the payload's key for session, tool, cwd, line and file
    input_key: str  # of the tool's input
    ends_of_input: tuple[str, ...]  # keys that may come last in the input, as `case` patterns
    before_content: tuple[str, ...]  # text that stands before what is being written
    tools: dict[str, str]  # those whose calls the launcher may settle, and their common names


@frozen
class Hook:
    """One entry that is to start the launcher."""

    event: Event
    command: str
    rules: list[Json]
    tools: list[str] | None  # globs of the common names that the rules are for, or None for all
    seconds: int
    guards: bool  # a call must not go ahead if it fails


@frozen
class Profile:
    name: str
    payload: PayloadShape
    entry: Callable[[Hook], Entry]
