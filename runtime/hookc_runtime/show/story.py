"""What some turns did, as plain data. It is what `show --json` prints, and the rest is laid out
from it."""

from __future__ import annotations

from hookc_runtime.records.log import timestamp
from hookc_runtime.secrets.places import is_secret_file
from hookc_runtime.show.checks import checks_in
from hookc_runtime.show.files import Files
from hookc_runtime.show.turns import is_twin
from hookc_runtime.undo.diffs import secrets_for, unified
from hookc_runtime.undo.notice import has_copy, persons_losses, way_back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.secrets.known import Secrets
    from hookc_runtime.show.turns import Records, Turn

_TESTS_PACK = "tests/"


def head_of(turn: Turn) -> Json:
    ended = turn.ended
    return {
        "id": turn.id,
        "time": timestamp(turn.began),
        "agent": turn.agent or None,
        "conversation": turn.conversation,
        "prompt": turn.prompt,
        "seconds": ended and round(ended - turn.began, 1),
    }


def masked(value: Any, secrets: Secrets) -> Any:
    if isinstance(value, dict):
        return {key: masked(one, secrets) for key, one in value.items()}
    if isinstance(value, list):
        return [masked(one, secrets) for one in value]
    return secrets.masked(value) if isinstance(value, str) else value


class Story:
    """`hookc` is how the person starts hookc."""

    def __init__(self, turns: list[Turn], records: Records, hookc: str) -> None:
        self._turns, self._records, self._hookc = turns, records, hookc
        self._ids = {name for turn in turns for name in turn.ids}
        self._lines = sorted([line for turn in turns for line in turn.lines], key=_time)
        self._files = [Files(history, self._ids, records.top) for history in records.histories]
        own = [
            edit
            for files in self._files
            for edit in files.edits_of([s for s in files.stretches if is_secret_file(s.path)])
        ]
        self._secrets = secrets_for(own, records.top)

    def data(self) -> Json:
        heads = [*map(head_of, self._turns)]
        commits = [commit for line in self._lines for commit in line.get("commits", [])]
        amended = {commit.get("amends") for commit in commits}
        found = {
            "format": 1,
            **(heads[0] if len(heads) == 1 else {}),
            "turns": heads,
            **self._losses(),
            "weakened": self._weakened(),
            "given_up": [_said(rule) for rule in self._last_stops() if rule.get("gave_up")],
            "leaked": _once([name for line in self._lines for name in line.get("leaked", [])]),
            "lifted": self._lifted(),
            "errors": _once([error for line in self._lines for error in line["errors"]]),
            "files": [row for files in self._files for row in files.rows()],
            "ignored": [name for files in self._files for name in files.ignored],
            "in_doubt": [name for files in self._files for name in files.in_doubt],
            "commits": [*{one["id"]: one for one in commits if one["id"] not in amended}.values()],
            "checks": checks_in(self._lines, self._records),
            "stopped": self._stopped(),
            "unended": self._unended(),
            "has_journal": bool(self._ids),
            "has_log": all(turn.lines for turn in self._turns),
            "undo": self._undo(),
        }
        return dict(masked(found, self._secrets))

    def diff(self) -> list[str]:
        batches = (edits for files in self._files for edits in files.edits())
        return [line for edits in batches for line in unified(edits, self._secrets)]

    def _losses(self) -> Json:
        rows, commands = [], []
        for history, files in zip(self._records.histories, self._files):
            calls = [deed for deed in history.calls if deed.author.turn in self._ids]
            lost = persons_losses(history, calls)
            kept = {path: one for path, one in lost.items() if has_copy(one, history.store)}
            rows += [{"path": files.name_of(path), "has_copy": path in kept} for path in lost]
            commands += [way_back(kept, self._records.top, self._hookc)] if kept else []
        return {"losses": sorted(rows, key=lambda row: row["path"]), "restore": commands}

    def _last_stops(self) -> list[Json]:
        """The rules that spoke there."""
        return [rule for turn in self._turns for line in turn.last_stop for rule in line["rules"]]

    def _weakened(self) -> list[Json]:
        """What stood at the stop. With no stop, what the person let through."""
        spoke = [rule for rule in self._last_stops() if "spared" not in rule]
        for turn in [one for one in self._turns if not one.last_stop]:
            approved = {name for line in turn.lines for name in line.get("approved", [])}
            spoke += [r for line in turn.lines for r in line["rules"] if r["name"] in approved]
        return _once([_said(rule) for rule in spoke if rule["name"].startswith(_TESTS_PACK)])

    def _lifted(self) -> list[Json]:
        return [
            {"rule": rule["name"], "call": self._call(line), "reason": rule.get("reason", "")}
            for line in self._lines
            for rule in line["rules"]
            if rule.get("spared") == "override"
        ]

    def _call(self, line: Json) -> str:
        subject = line["subject"].replace(line["project"] + "/", "")
        return str(subject if line["tool"] == "Bash" else f"{line['tool']} {subject}".strip())

    def _stopped(self) -> list[Json]:
        found: list[Json] = []
        last: Json = {}
        for line in self._lines:
            for row in found[::-1] if "approved" in line else ():
                if row["decision"] == "ask" and row["call"] == self._call(line):
                    row["approved"] = True
                    break
            if line["decision"] not in ("deny", "ask"):
                continue
            rules = [_said(rule) for rule in line["rules"] if rule["blocked"] or "asked" in rule]
            if last and is_twin(line, last):
                found[-1]["rules"] += [one for one in rules if one not in found[-1]["rules"]]
            else:
                row = {"event": line["event"], "call": self._call(line), "rules": rules}
                found.append({**row, "decision": line["decision"], "approved": False})
            last = line
        return found

    def _unended(self) -> list[str]:
        calls = [call for ledger in self._records.ledgers for call in ledger.calls]
        return [call.author.cause for call in calls if call.author.turn in self._ids]

    def _undo(self) -> list[str]:
        deeds = [deed for history in self._records.histories for deed in history.turns]
        ids = {deed.id for deed in deeds if deed.id in self._ids and deed.files}
        return [f"{self._hookc} undo --turn {name}" for name in sorted(ids, reverse=True)]


def _time(line: Json) -> str:
    return str(line["time"])


def _said(rule: Json) -> Json:
    return {"rule": rule["name"], "text": rule.get("said", "")}


def _once(items: list[Any]) -> list[Any]:
    return [*{repr(item): item for item in items}.values()]
