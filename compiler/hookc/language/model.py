"""The typed model of hooks.yaml. The options' types and texts also make the JSON Schema."""

from typing import Any, NewType

from attrs import NOTHING, field, frozen

from hookc.language.diagnostics import Position
from hookc.language.nodes import Node
from hookc.language.vocabulary import Event, Vocabulary

Json = dict[str, Any]

Text = NewType("Text", str)  # may hold placeholders
Seconds = NewType("Seconds", float)
Count = NewType("Count", int)
Retries = NewType("Retries", int)
Url = NewType("Url", str)
EnvName = NewType("EnvName", str)
Provider = NewType("Provider", str)
OnError = NewType("OnError", str)
Channels = NewType("Channels", list[str])
Sounds = NewType("Sounds", dict[str, str])
Period = NewType("Period", float)  # seconds, with no timer behind them
Size = NewType("Size", int)
FileNames = NewType("FileNames", list[str])
Globs = NewType("Globs", list[str])
Regexes = NewType("Regexes", list[str])
PathPatterns = NewType("PathPatterns", list[str])
CommandPatterns = NewType("CommandPatterns", list[Json])
ShellCommand = NewType("ShellCommand", dict[str, Any])
ShellCommands = NewType("ShellCommands", list[Json])

CHOICES: dict[object, tuple[str, ...]] = {
    Provider: ("anthropic", "openai"),
    OnError: ("ask", "deny", "ignore"),
    Channels: ("desktop", "terminal", "webhook"),
}


_IN = "Run in each nearest folder above a matched file that has a file of such a name."


def option(doc: str, default: Any = NOTHING, key: str = "") -> Any:
    return field(default=default, metadata={"doc": doc, "key": key}, kw_only=True)


@frozen
class Deny:
    """Blocks, and tells the model why."""

    reason: Text | None = option("Why.", None)
    suggest: Text | None = option("What to do instead.", None)
    attempts: Count | None = option("How often a turn it may block a stop. By default 3.", None)
    once: bool | None = option("Let the same prompt or call through the second time.", None)


@frozen
class Ask:
    """Makes the client ask the user."""

    reason: Text | None = option("Shown in the prompt.", None)


@frozen
class Allow:
    """Approves without a prompt."""

    reason: Text | None = option("Why.", None)


@frozen
class Rewrite:
    """Replaces a regular expression in a field of the tool's input."""

    field: str = option("The field of the tool's input.", "command")
    replace: str = option("A Python regular expression.")
    with_: Text = option("The replacement. \\1 is the first group.", key="with")


@frozen
class Context:
    """Tells the model."""

    text: Text | None = option("The text.", None)
    file: Text | None = option("A file that holds the text.", None)
    command: ShellCommand | None = option("A command that prints the text.", None)
    repeat: bool = option("Send the same text again.", False)
    timeout: Seconds = option("For the command.", 30)


@frozen
class Warn:
    """Tells the user."""

    text: Text = option("The text.")


@frozen
class Run:
    """Runs a command for its effect, with the payload on standard input."""

    command: ShellCommands = option("A command, or a list to run in order.")
    timeout: Seconds = option("For all the commands together.", 60)
    in_: FileNames | None = option(_IN, None, key="in")
    background: bool = option("Do not wait for it.", False)
    every: Seconds | None = option("At most once in this time.", None)


@frozen
class Require:
    """Blocks until a command has passed on the files as they are now."""

    command: ShellCommands = option("The check, or a list that must all pass, in order.")
    reason: Text | None = option("What the model is told, before the command's output.", None)
    report: str | None = option("A JUnit XML file that the command writes.", None)
    in_: FileNames | None = option(_IN, None, key="in")
    accept: CommandPatterns | None = option("Which of the agent's own runs count.", None)
    run: bool = option("If false, only name the command for the agent to run.", True)
    inputs: PathPatterns | None = option("The files that a pass depends on.", None)
    cache: bool = option("If false, a pass is not remembered.", True)
    baseline: bool = option("If false, never run it on the files as the turn found them.", True)
    attempts: Count = option("How often a turn it may block a stop.", 3)
    retries: Retries = option("How often to run a failed check again.", 0)
    timeout: Seconds = option("For all its runs together.", 600)


@frozen
class Script:
    """Runs your own hook script, and merges its answer."""

    path: str = option("The script.")
    timeout: Seconds = option("For the script.", 60)
    every: Seconds | None = option("At most once in this time.", None)


@frozen
class Judge:
    """Asks a language model."""

    question: Text = option("What to judge by.")
    approve: bool = option("Let a good verdict approve the call.", False)
    provider: Provider = option("Whose API the endpoint speaks.", "anthropic")
    model: str | None = option("The model. Needed for provider openai.", None)
    base_url: Url | None = option("The endpoint, if it is not the provider's own.", None)
    api_key_env: EnvName | None = option("The variable that holds the key.", None)
    cache: bool = option("Remember definite verdicts.", True)
    attempts: Count = option("How often a turn it may block a stop.", 3)
    timeout: Seconds = option("For the request and its retries.", 30)


@frozen
class Notify:
    """Notifies the user on the desktop, in the terminal or by webhook."""

    text: Text | None = option("The text. By default, the event's own message.", None)
    title: Text | None = option("The title.", None)
    sound: Sounds | None = option("A sound file, or one for each notification type.", None)
    via: Channels | None = option("Where to. By default the desktop.", None)
    url_env: EnvName | None = option("The variable that holds the webhook's address.", None)


@frozen
class Snapshot:
    """Saves the working tree under a private git ref."""

    every: Seconds | None = option("At most once in this time.", None)
    keep: Count = option("How many to keep.", 20)


@frozen
class Save:
    """Copies what the call would delete or overwrite, and git could not give back."""

    max_size: Size = option(
        "Of one call's files, and of all that is kept for a project.", 200 * 10**6
    )
    keep: Period = option("How long a copy is kept.", 7 * 86400)


@frozen
class Mask:
    """Replaces secrets in a tool's result before the model sees it."""

    files: Globs | None = option("More files whose values are secrets.", None)
    env: Globs | None = option("More variables whose values are secrets.", None)


@frozen
class ReviewPlan:
    """Holds a plan until a person approves it in a browser."""

    server: Url | None = option("A PACT server. By default, `hookc serve` on this machine.", None)
    redact: Regexes | None = option("More regular expressions to redact.", None)
    timeout: Seconds = option("How long to wait for the reviewer.", 86400)


@frozen
class Native:
    """A handler that goes into settings.json as written."""

    matcher: str | None
    handler: Json


# How much an action holds the agent back. A plan calls any step down a loosening.
APPROVES, INFORMS, GUARDS, DENIES = -1, 1, 2, 3


@frozen
class Action:
    """All that the compiler says of an action. The runtime's row has its stage and its traits."""

    options: type  # whose fields also make the schema
    strength: int
    does: str  # in a plan
    does_with: dict[str, str] = field(factory=dict)  # the same, by an option that says more


ACTIONS = {
    "deny": Action(Deny, DENIES, "denies"),
    "ask": Action(Ask, GUARDS, "asks"),
    "allow": Action(Allow, APPROVES, "approves without asking"),
    "rewrite": Action(Rewrite, INFORMS, "rewrites", {"replace": "rewrites {}"}),
    "context": Action(
        Context,
        INFORMS,
        "tells the model",
        {
            "text": "tells the model {}",
            "file": "tells the model what is in {}",
            "command": "tells the model what {} prints",
        },
    ),
    "warn": Action(Warn, INFORMS, "tells the user", {"text": "tells the user {}"}),
    "run": Action(Run, INFORMS, "runs a command", {"command": "runs {}"}),
    "require": Action(Require, DENIES, "requires a check", {"command": "requires {}"}),
    "script": Action(Script, GUARDS, "runs a script", {"path": "runs the script {}"}),
    "judge": Action(Judge, GUARDS, "asks a model", {"question": "asks a model {}"}),
    "notify": Action(Notify, INFORMS, "notifies the user", {"text": "notifies the user of {}"}),
    "snapshot": Action(Snapshot, INFORMS, "takes a snapshot"),
    "save": Action(Save, GUARDS, "saves copies"),
    "mask": Action(Mask, GUARDS, "masks secrets"),
    "review_plan": Action(ReviewPlan, GUARDS, "holds the plan for review"),
    "native": Action(Native, GUARDS, "adds a handler", {"command": "adds the handler {}"}),
}
MODES = ("enforce", "audit")
DEEP_ACTIONS = ("deny", "ask", "warn")
RULE_KEYS = (
    "event",
    "agents",
    "match",
    "unless",
    "description",
    "examples",
    "deep",
    "mode",
    "except",
    "locked",
    "disabled",
    *ACTIONS,
)


@frozen
class Succeeds:
    command: ShellCommand = option("It holds when this exits with 0.")
    timeout: Seconds = option("For all its runs in one call.", 10)


@frozen
class Options:
    on_error: OnError = option("What a tool call gets when a guard for it cannot run.", "ask")
    log: bool = option("Keep the decision log.", True)
    redact: Regexes | None = option("Regular expressions to redact, beside known secrets.", None)


@frozen
class Condition:
    """One mapping of `match` or `unless`. `keys` is in the form that the runtime reads.

    An exception is one more `unless`, with `reason` and perhaps `until` among its keys.
    """

    keys: Json
    node: Node


@frozen
class Example:
    must_fire: bool
    node: Node


@frozen
class Definition:
    """A rule as the layers left it, before its values are read."""

    name: str
    at: Position
    keys: dict[str, Node]
    key_positions: dict[str, Position]
    origin: str
    changes: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each later layer, and the keys it gave
    folder: str = ""
    except_in: tuple[str, ...] = ()  # folders where another definition holds
    disabled: bool = False
    locked: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.folder}:{self.name}" if self.folder else self.name

    @property
    def action_name(self) -> str:
        return next((key for key in self.keys if key in ACTIONS), "")


@frozen
class Rule:
    definition: Definition
    events: list[str]
    match: list[Condition]
    unless: list[Condition]
    action: Any  # an instance of one of ACTIONS
    examples: list[Example]
    vocabulary: Vocabulary
    agents: list[str] | None = None  # if it names its own
    deep: bool = False
    is_audited: bool = False

    @property
    def known_events(self) -> list[Event]:
        return [self.vocabulary.events[n] for n in self.events if n in self.vocabulary.events]

    @property
    def name(self) -> str:
        return self.definition.full_name

    @property
    def action_name(self) -> str:
        return self.definition.action_name

    @property
    def action_at(self) -> Position:
        return self.definition.key_positions[self.action_name]

    @property
    def action_node(self) -> Node:
        return self.definition.keys[self.action_name]

    def option_at(self, key: str) -> Position:
        value = self.action_node.value
        return value[key].at if isinstance(value, dict) and key in value else self.action_node.at
