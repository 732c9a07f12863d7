"""What the rules of one event have to say, before it is put in the client's form."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json

DECISIONS = ("deny", "ask", "allow")  # the strongest first
ATTEMPTS = 3
MAX_CONTEXT = 10_000  # the least that any client takes
UNATTENDED = (
    "(This needs approval, and nobody is there to give it. Do not work around it. Go on with other "
    "work, and say at the end what is left.)"
)
PUT_TO_THE_PERSON = (
    "(This needs approval, and a hook cannot prompt here. Do not work around it. "
    "Ask the user, who can do it by hand.)"
)


class Remark:
    """`kind` is a decision, `context` (to the model) or `warn` (to the user)."""

    def __init__(self, kind: str, rule: str, text: str, attempts: int = ATTEMPTS) -> None:
        self.kind, self.rule, self.text = kind, rule, text
        self.is_given_up = False  # it held the agent until its attempts were spent
        self.counts_down = False  # the model is told how many attempts are left
        self.attempts = attempts  # how often a turn it may keep the agent from stopping

    def __str__(self) -> str:
        return f"[{self.rule}] {self.text}"


class CheckResult:
    """One run of a check's command, for the log. `passed` is None if its outcome is not known.

    `by` is hookc, agent, or memory for a pass that was on record.
    """

    def __init__(
        self,
        command: str,
        by: str,
        passed: bool | None,
        new: list[str] | None = None,
        folder: str = ".",
    ) -> None:
        self.command, self.folder, self.by, self.passed = command, folder, by, passed
        self.new, self.old = new or [], list[str]()  # the failing tests
        self.is_old = False  # all of the failure is


class Answer:
    def __init__(self, can_ask: bool = True) -> None:
        self.can_ask = can_ask  # if not, an `ask` denies
        self.instead_of_asking = PUT_TO_THE_PERSON
        self._questions: list[Remark] = []
        self.remarks: list[Remark] = []
        self.fired: dict[str, Json] = {}  # rule name -> its action and its milliseconds
        # Rules that matched and did not act: name -> action, would, by, matched, and any reason.
        self.spared: dict[str, Json] = {}
        self.approved: list[str] = []  # the rules that asked about this call, before it ran
        self.errors: list[str] = []
        self.quiet_errors: list[str] = []  # of spared rules, for the log alone
        self.updated_input: Json | None = None
        self.result: object = None  # to stand in for the tool's, in the shape of `result_of`
        self.is_searched = False  # for secrets: the tool's result
        self.receipt = ""  # tells that to the client's plugin, which then need not search again
        self.leaked: list[str] = []  # the names of the secrets that reached the model
        self.checks: list[CheckResult] = []
        self.about_the_turn: Json = {}  # for the log: `turn`, `goes_on` and `commits`
        self.plan: str | None = None  # as a reviewer approved it
        self.terminal = ""
        self.passed_on: Json = {}  # from a script's answer: what hookc has no opinion on

    def say(self, kind: str, rule: str, text: str, attempts: int = ATTEMPTS) -> None:
        self.remarks.append(Remark(kind, rule, text, attempts))
        if kind == "ask" and not self.can_ask:
            self.remarks[-1].kind = "deny"
            self._questions.append(self.remarks[-1])

    def note_check(self, result: CheckResult) -> None:
        """Several trackers may see one run."""
        if vars(result) not in map(vars, self.checks):
            self.checks.append(result)

    def of_kind(self, kind: str) -> list[Remark]:
        return [remark for remark in self.remarks if remark.kind == kind]

    def drop(self, kind: str) -> None:
        self.remarks = [remark for remark in self.remarks if remark.kind != kind]

    def asks(self, remark: Remark) -> bool:
        return remark.kind == "ask" or remark in self._questions

    @property
    def decision(self) -> str:
        kinds = [remark.kind for remark in self.remarks]
        return next((decision for decision in DECISIONS if decision in kinds), "")

    @property
    def reason(self) -> str:
        remarks = self.of_kind(self.decision)
        is_question = remarks and all(remark in self._questions for remark in remarks)
        return "\n".join(map(str, remarks)) + (" " + self.instead_of_asking if is_question else "")

    @property
    def context(self) -> str:
        return "\n\n".join([remark.text for remark in self.of_kind("context")])[:MAX_CONTEXT]

    @property
    def warnings(self) -> str:
        return "\n".join(map(str, self.of_kind("warn")))

    def fail(self, rule: str, error: object, on_error: str) -> None:
        """The cause is always shown. `on_error` may add a decision."""
        cause = _cause_of(error)
        text = f"could not run: {cause}"
        if not any(known.endswith(": " + cause) for known in self.errors):
            self.errors.append(f"{rule}: {cause}")
            self.say("warn", rule, text)
        elif self.of_kind(on_error) or self._questions:
            return
        if on_error != "ignore":
            self.say(on_error, rule, text)


def withheld(error: object) -> str:
    """What stands in for a result that could not be masked."""
    return f"[hookc withheld this result, since it could not be searched for secrets: {error}]"


def _cause_of(error: object) -> str:
    """A mistake in hookc itself is named with its place."""
    if not isinstance(error, (LookupError, TypeError, AttributeError, NameError, ArithmeticError)):
        return str(error) or type(error).__name__
    place, trace = "", error.__traceback__
    while trace:
        place, trace = f"{trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}", trace.tb_next
    return f"{type(error).__name__}: {error} ({place})"
