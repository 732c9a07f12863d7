"""The decision log: one JSON line a run, in the state folder."""

from __future__ import annotations

import time

from hookc_runtime.base import jsonio, paths, state, system
from hookc_runtime.base.system import os
from hookc_runtime.repo.project import Project
from hookc_runtime.secrets.redact import MARK, redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.answer import Answer, CheckResult
    from hookc_runtime.model.call import Call

FORMAT = 1
CURRENT = "log/hookc.jsonl"
SETTLED = "settled"  # launchers append: format, agent, event, conversation, project
MAX_FILE = 8 * 2**20
KEPT_FILES = 7
MAX_SETTLED = 64 * 2**10
MAX_SUBJECT = 500
_LOGGED_TESTS = 50


def timestamp(seconds: float) -> str:
    return (
        time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{int(seconds % 1 * 1000):03}Z"
    )


class Origin:
    """Whose line it is."""

    def __init__(
        self, agent: str, project: str, scope: str = "", options: Json | None = None
    ) -> None:
        self.agent, self.project, self.scope = agent, project, scope
        self.options = options or {"log": True, "redact": []}
        self.policy: dict[str, str] = {}  # the commit of each pack from git

    def team(self) -> Json:
        """The fields by which many people's logs are put together, where there are any."""
        checkout = Project(self.project).checkout_of(self.project) if self.project else None
        found = {"repo": checkout and checkout.remote(), "policy": self.policy}
        return {key: value for key, value in found.items() if value}


def _is_unread(call: Call) -> bool:
    """Whether an unknown tool's input looks like a command, or like a file with its text."""
    if call.command or call.files or call.tool[:5] == "mcp__" or call.tool in ("Skill", "Bash"):
        return False
    keys = " ".join(call.input).lower()
    is_write = ("path" in keys or "file" in keys) and ("content" in keys or "text" in keys)
    return is_write or not {"command", "cmd", "script"}.isdisjoint(call.input)


def record_run(
    event: str, call: Call | None, origin: Origin, answer: Answer, seconds: float
) -> None:
    if not origin.options["log"]:
        return

    def safe(text: str) -> str:
        try:
            return redact(text[: 20 * MAX_SUBJECT], origin.options["redact"])[:MAX_SUBJECT]
        except TimeoutError:
            return MARK

    fired = []
    for name, about in answer.fired.items():
        own = [remark for remark in answer.remarks if remark.rule == name]
        size = sum(_size(remark.text) for remark in own if remark.kind == "context")
        blocked = any(remark.kind == "deny" for remark in own)
        flags = {"asked": any(map(answer.asks, own)), "gave_up": any(r.is_given_up for r in own)}
        flags = {key: True for key in flags if flags[key]}
        said = [remark.text for remark in own if remark.kind != "context" or event == "Stop"]
        words = {"said": safe("\n".join(said))} if said else {}
        fired.append({"name": name, **about, "blocked": blocked, "bytes": size, **flags, **words})
    for name, about in answer.spared.items():
        texts: Json = {key: safe(about[key]) for key in ("matched", "reason") if key in about}
        fired.append({"name": name, "ms": 0, "blocked": False, "bytes": 0, **about, **texts})
    append({
        "v": FORMAT,
        "kind": "run",
        "time": timestamp(time.time()),
        "project": origin.project,
        **origin.team(),
        "scope": origin.scope,
        "agent": origin.agent,
        "conversation": call.session[:200] if call else "",
        "event": event,
        "tool": call.tool[:200] if call else "",
        "subject": safe(call.subject) if call else "",
        **({"unread": True} if call and _is_unread(call) else {}),
        "rules": fired,
        "decision": answer.decision or "none",
        **({"approved": answer.approved} if answer.approved else {}),
        **({"leaked": answer.leaked} if answer.leaked else {}),
        **({"checks": [_check(one, safe) for one in answer.checks]} if answer.checks else {}),
        **_of_the_turn(answer.about_the_turn, safe),
        "ms": round(seconds * 1000, 1),
        "bytes": _size(answer.context),
        "errors": [safe(error) for error in answer.errors + answer.quiet_errors],
    })  # fmt: skip


def _check(result: CheckResult, safe: Callable[[str], str]) -> Json:
    names = {key: [*map(safe, vars(result)[key][:_LOGGED_TESTS])] for key in ("new", "old")}
    return {**vars(result), "command": safe(result.command), **names}


def _of_the_turn(about: Json, safe: Callable[[str], str]) -> Json:
    commits = [{**one, "title": safe(one["title"])} for one in about.get("commits", [])]
    return {key: value for key, value in {**about, "commits": commits}.items() if value}


def _size(text: str) -> int:
    return len(text.encode("utf-8", "replace"))


def append(*records: Json) -> None:
    """One write to a file opened for appending, so parallel hooks cannot tear a line."""
    path = state.path_of(CURRENT)
    try:
        descriptor = state.open_file(path, os.O_WRONLY | os.O_APPEND)
        os.write(descriptor, "".join([jsonio.dumps(record) + "\n" for record in records]).encode())
        os.close(descriptor)
        if os.stat(path).st_size > MAX_FILE:
            # A name of its own, so that two hooks rotating at once overwrite nothing.
            os.rename(path, f"{path[:-6]}-{time.time_ns()}.jsonl")
            folder = paths.parent(path)
            for name in [n for n in system.names_in(folder) if "-" in n][:-KEPT_FILES]:
                os.unlink(f"{folder}/{name}")
    except OSError:
        return
