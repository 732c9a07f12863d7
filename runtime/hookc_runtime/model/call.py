"""One event, as facts in no agent's words, and what the core may ask of the agent behind it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer

SUCCESS, FAILURE, UNKNOWN = "success", "failure", "unknown"


class FileUse:
    """One file of a file tool. `path` is as the tool got it: relative, perhaps, or under ~."""

    def __init__(self, path: str, role: str, texts: Sequence[object] = (), names: str = "") -> None:
        self.path = path
        self.role = role  # read, write, look, delete or move
        self.texts = texts  # the new text, in as many pieces as the tool got
        self.names = names  # for a search: the pattern that picks files beneath the path
        # For a write: each old text, the new one, and whether every occurrence is meant.
        self.edits: list[tuple[str, str, bool]] | None = None  # None if `texts` is the whole file
        self.origin = ""  # the path that it is moved from


class Call:
    session = ""
    subagent = ""  # empty for the conversation's own agent
    task = ""  # what wants to stop, where several things can
    tool = ""  # its common name
    names: Sequence[str] = ()  # all that the tool answers to, the agent's own included
    parts: Sequence[Call] = ()  # for a patch or the like: the single calls that it amounts to
    shell = ""  # for a tool that runs a line: bash or powershell
    command = ""
    is_guess = False  # `command` or `files` were read from an MCP tool's name and input
    ended_in_cwd = False  # `cwd` is where the line ended, not where it began
    cwd_is_unsure = False  # the line may run in another folder
    files: Sequence[FileUse] = ()
    outcome = UNKNOWN  # after a tool. SUCCESS means that it ran to its end, with status 0
    subject = ""  # what the event is about, in one piece of text
    watched = ""  # the file that an event with no tool is about
    attached: Sequence[str] = ()  # the files that go with a prompt
    plan = ""  # that the agent presents
    message = notice = ""  # what the client tells the user, and its kind
    model = ""
    is_first_stop = False  # the agent says that no hook has held this stop before
    is_probe = False  # `hookc doctor` is trying the hook
    fault = ""  # what a guard needs and the payload lacks
    raw = b""  # `payload` as it came, if it came in that form

    def __init__(self, agent: Agent, event: str, cwd: str, payload: Json, tool_input: Json) -> None:
        self.agent, self.event, self.cwd = agent, event, cwd
        # In the form that rules name fields by, and that users' scripts get. The core only passes
        # these on, or follows a name that a rule gives.
        self.payload, self.input = payload, tool_input
        self.own_payload = payload  # the agent's business alone


class Agent:
    name = title = ""  # as hooks.yaml calls it, and as people do
    rules_of = ""  # the agent whose entry it is running, which is mostly itself
    most_attempts = 10**6  # of holding one turn's stop

    def __init__(self, name: str) -> None:
        self.name = self.rules_of = name

    def started_in(self) -> str:
        """The folder that the client was started in, if it says."""
        raise NotImplementedError

    def parse(self, event: str, data: Json, root: str, raw: bytes = b"") -> Call:
        raise NotImplementedError

    def new_answer(self, event: str) -> Answer:
        raise NotImplementedError

    def takes_context(self, event: str) -> bool:
        raise NotImplementedError

    def shows_warnings(self, event: str) -> bool:
        raise NotImplementedError

    def result_of(self, call: Call) -> object:
        """After a tool: what the model is about to see, in the shape that replaces it."""
        raise NotImplementedError

    def can_replace(self, call: Call, event: str) -> bool:
        """Whether a hook can replace the call's result on that event."""
        raise NotImplementedError

    def has_filter(self, call: Call, scope: str) -> bool:
        """Whether that scope's plugin is loaded, and masks all that enters the conversation."""
        return False

    def results_since(self, call: Call, start: int) -> tuple[list[str], int]:
        """The tools' results as the model got them, from that place on, and the place after."""
        return [], start

    def joined(self, call: Call, inputs: list[Json]) -> Json:
        """The input of a call whose parts have these."""
        raise NotImplementedError

    def revised(self, call: Call, tool_input: Json | None, event: str) -> Call:
        """The call as it would come with this input (or its own), on this event."""
        raise NotImplementedError

    def render(self, event: str, call: Call | None, answer: Answer) -> tuple[str, str, int]:
        """Standard output, standard error and the exit status."""
        raise NotImplementedError

    def script_variables(self, root: str) -> dict[str, str]:
        """What a user's script expects in its environment."""
        raise NotImplementedError

    def heed_script(self, call: Call, output: str, rule: str, answer: Answer) -> None:
        """Adds what a user's script printed. Raises ValueError if that cannot be read."""
        raise NotImplementedError

    def essentials(self, call: Call) -> Json:
        """The tool's input, less the model's own account of it."""
        raise NotImplementedError

    def digest(self, call: Call, redacted: Callable[[str], str]) -> str:
        """The end of the conversation, for the judge."""
        raise NotImplementedError

    def transcript_size(self, call: Call) -> int:
        raise NotImplementedError

    def was_answered(self, call: Call, since: str) -> bool:
        """Whether the call has been settled since that time, without waiting for this hook."""
        raise NotImplementedError

    def has_no_call(self, call: Call, start: int) -> bool:
        """Whether the transcript has gone on from that size, and shows no tool call."""
        raise NotImplementedError
