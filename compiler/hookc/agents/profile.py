"""What the compiler needs to know of an agent in order to hook into it."""

from collections.abc import Callable
from pathlib import Path

from attrs import Factory, frozen

from hookc.agents.settings import Dialect, Entry
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.agents.abilities import ABILITIES, COMMON, Abilities


@frozen
class PayloadShape:
    """What the launcher picks out of a payload."""

    # The payload's keys, with spaces between, for session, tool, cwd, line and file.
    keys: dict[str, str]
    input_key: str  # of the tool's input
    ends_of_input: tuple[str, ...]  # keys that may come last in the input, as `case` patterns
    before_content: tuple[str, ...]  # text that stands before what is being written
    tools: dict[str, str]  # those whose calls the launcher may settle, and their common names


@frozen
class Hook:
    """One entry that is to start the launcher."""

    event: Event
    command: str  # for sh
    powershell: str  # the same for Windows, or "" for a folder that cannot be there
    rules: list[Json]
    tools: list[str] | None  # globs of the common names that the rules are for, or None for all
    seconds: int
    guards: bool  # a call must not go ahead if it fails

    @property
    def for_either_shell(self) -> str:
        """For an agent that has one command for all systems.

        A backslash escapes a quote only in sh. So sh takes the first half for one text, while
        PowerShell runs it, and takes the second half for a comment. Cursor pipes the payload
        into the first command, which in PowerShell keeps it in a variable for the launcher.
        """
        return f'set "\\";{self.powershell} #";{self.command}' if self.powershell else self.command

    def for_windows(self, key: str) -> Json:
        return {key: self.powershell} if self.powershell else {}


# For an entry that must stay the same, since the person's trust hangs on its text.
STEADY_SECONDS = 86_400


@frozen
class Profile:
    name: str
    payload: PayloadShape
    entry: Callable[[Hook], Entry]
    settings: str  # from the project's root
    user_settings: Callable[[], Path]
    root_variable: str  # if there is none, the entry looks for the root
    marks: tuple[str, ...]  # paths that show that a project uses it
    dialect: Dialect = Factory(Dialect)
    reads_from_subfolders: bool = False  # a client started in one still reads the root's settings
    runs_claudes_hooks: bool = False
    plugin: Path | None = None  # a program that runs the entries, to be put beside the settings
    warning_status: int = 1  # of a hook that failed, and is not to block
    # From the project and a settings file: what the person has yet to do before its hooks run.
    how_to_trust: Callable[[Path, Path], str] = lambda root, settings: ""

    @property
    def abilities(self) -> Abilities:
        return ABILITIES[self.name]

    @property
    def is_translated(self) -> bool:
        """Whether its events, tools and payloads differ from those that the rules name."""
        return self.name != COMMON

    @property
    def title(self) -> str:
        return self.abilities.title

    def own_event(self, event: str) -> str:
        return self.abilities.own_events.get(event, [event])[-1]

    def common_event(self, own: str) -> str:
        events = self.abilities.own_events.items()
        return next((event for event, names in events if own in names), own)

    def entries_for(self, event: str) -> list[str]:
        """The events whose entries bring this one. A failed command may come as a finished one."""
        own = self.abilities.own_events.get(event, [] if self.is_translated else [event])
        return [self.common_event(name) for name in own]

    def own_tools(self, globs: list[str]) -> list[str] | None:
        """The names under which these tools arrive, or None if they cannot be listed."""
        if not self.is_translated:
            return globs
        if any("*" in glob or glob.startswith("mcp__") for glob in globs):
            return None
        tools = {**self.abilities.tools, "view_image": ["Read"]}
        return [*{*globs, *(own for own, meant in tools.items() if set(meant) & set(globs))}]
