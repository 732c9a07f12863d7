"""`review_plan`: holds the agent's plan until a person has approved it in a browser."""

from __future__ import annotations

import gc
import os
import re
import time

from hookc_runtime.actions.review_plan.secrets import Hidden, with_plain_line_ends
from hookc_runtime.actions.review_plan.series import Series
from hookc_runtime.actions.review_plan.server import APPROVED, CHANGES, PlanServer, Unreachable
from hookc_runtime.actions.step import Step
from hookc_runtime.base import desktop, state, system
from hookc_runtime.base.text import printable
from hookc_runtime.records import marks
from hookc_runtime.records.log import timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import ReviewPlan

_POLL_SECONDS = 0.5
_PATIENCE_SECONDS = 60  # with a server that went away during the review


def act(step: Step[ReviewPlan]) -> None:
    plan = step.call.plan
    if not plan.strip():
        step.say("warn", "There is no plan text to review, so the usual dialog decides.")
        return
    marks.note_plan(step.call)
    extra = [*step.rules.options["redact"], *step.options.get("redact", [])]
    record = "plan-marks/" + system.short_hash(step.facts.project.root)
    known = state.load(record, list) or []
    hidden = Hidden(plan, extra, known)
    state.save(record, known, 100)
    try:
        server = PlanServer(step.options.get("server", ""))
        with Series(step.facts, server, hidden.shown) as series:
            _announce(server.address(series.posted, for_reviewer=True))
            _conclude(step, server, series, _wait(step, server, series), hidden)
    except Unreachable as error:
        step.answer.errors.append(f"{step.name}: {error}")
        step.say(
            "warn",
            f"The plan cannot be reviewed in the browser: {error}. The usual dialog decides.",
        )


def _announce(link: str) -> None:
    desktop.open_in_browser(link)
    desktop.notify("A plan is waiting for your review", link, "")
    try:
        with open("/dev/tty", "w") as terminal:
            terminal.write(printable(f"hookc: review the plan at {link}\n"))
    except OSError:
        return  # hooks usually have no terminal


def _client_has_gone(parent: int) -> bool:
    if os.getppid() != parent:
        return True
    if os.name == "nt":
        return False
    import select

    watch = select.poll()
    watch.register(1, 0)  # reports only that nobody reads the answer any more
    return any(event & (select.POLLERR | select.POLLHUP) for _, event in watch.poll(0))


def _wait(step: Step[ReviewPlan], server: PlanServer, series: Series) -> Json:
    """The plan as the server has it in the end. Else replaced, deleted, answered or timeout."""
    gc.enable()  # the loader turned it off for runs that are short
    parent, heard = os.getppid(), time.time()
    deadline = heard + step.options["timeout"]
    call, began, size = step.call, timestamp(heard), 0
    while time.time() < deadline:
        # The client need not end this hook when its own dialog is answered.
        known, size = size, call.agent.transcript_size(call)
        if size != known and call.agent.was_answered(call, began):
            return {"status": "answered"}
        if _client_has_gone(parent):
            os._exit(1)
        try:
            latest = server.plan(series.posted)
            heard = time.time()
            if series.is_replaced(latest):
                return {"status": "replaced"}
            if latest.get("status") in (APPROVED, CHANGES):
                return {**latest, "comments": server.comments(series.posted)}
        except Unreachable as error:
            if error.status == 404:
                return {"status": "deleted"}
            if time.time() - heard > _PATIENCE_SECONDS:
                raise
            earlier = server.base
            server.revive()
            if server.base != earlier:
                _announce(server.address(series.posted, for_reviewer=True))
        time.sleep(_POLL_SECONDS)
    return {"status": "timeout"}


def _conclude(
    step: Step[ReviewPlan], server: PlanServer, series: Series, outcome: Json, hidden: Hidden
) -> None:
    status, plan = outcome["status"], step.call.plan
    content = with_plain_line_ends(str(outcome.get("content", "")))
    comments = hidden.restored(_comments(outcome.get("comments", []), content))
    edited = content.strip() != hidden.shown.strip()
    content = hidden.restored(content) if edited else plan
    if status == APPROVED:
        if content.count("[REDACTED") > plan.count("[REDACTED"):
            step.say("warn", "Your edit has a [REDACTED] whose secret could not be put back.")
        text = content
        text += f"\n\n## The reviewer's comments\n\n{comments}" if comments else ""
        step.answer.plan = text
        step.say("allow", "The reviewer approved the plan.")
    elif status == CHANGES:
        text = "The reviewer asks for changes. Revise the plan and submit it again."
        text += f"\n\n{comments}" if comments else ""
        step.say(
            "deny", text + (f"\n\nThe reviewer edited the plan to:\n\n{content}" if edited else "")
        )
    elif status == "replaced":
        step.say("deny", "A newer revision replaced this plan before it was approved.")
    elif status == "deleted":
        step.say("deny", "The plan was deleted from the review server, and so is not approved.")
    elif status == "timeout":
        address = server.address(series.posted, for_reviewer=False)
        step.say(
            "deny", f"Nobody approved the plan in time. Do not carry it out. It is at {address}"
        )


def _comments(comments: list[Json], content: str) -> str:
    lines = content.split("\n")
    return "\n\n".join(
        _place(str(comment.get("anchor") or ""), str(comment.get("quote") or ""), lines)
        + str(comment.get("body"))
        for comment in comments
        if not comment.get("resolved")
    )


def _place(anchor: str, made_on: str, lines: list[str]) -> str:
    """`hookc serve` names lines. PACT's page names blocks, and quotes the text as it was shown."""
    numbers = re.match(r"p-(\d{1,9})(?:\.\.p-(\d{1,9}))?", anchor)
    quote = anchor.partition("#")[2]
    if anchor.startswith("removed#"):
        return "On text that the reviewer has removed:\n" + "".join(
            f"> {x}\n" for x in quote.split("\n")
        )
    if numbers:
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
    elif quote:
        first, last = _lines_with(quote, lines)
        if not first:
            return f"On the text:\n> {quote}\n"
    else:
        return "On a part of the plan that was not quoted:\n" if anchor else "On the whole plan:\n"
    place = f"On line {first}" if first == last else f"On lines {first}-{last}"
    now = lines[max(first - 1, 0) : last]
    then = made_on.split("\n") if made_on else now
    place += ", which the reviewer has since edited" if then != now else ""
    return f"{place}:\n" + "".join(f"> {line}\n" for line in then)


def _lines_with(quote: str, lines: list[str]) -> tuple[int, int]:
    """The first and last line of the one place that has the quote, Markdown aside, or zeros."""
    wanted, *letters = (re.sub(r"^\s*\d+[.)]|[\W_]", "", text) for text in (quote, *lines))
    numbers = [number for number, text in enumerate(letters, 1) for _ in text]
    whole = "".join(letters)
    if not wanted or whole.count(wanted) != 1:
        return 0, 0
    return numbers[whole.index(wanted)], numbers[whole.index(wanted) + len(wanted) - 1]
