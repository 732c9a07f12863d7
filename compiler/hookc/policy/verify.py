"""Tries the Stop rules on what a branch or the index changes, with no agent."""

import os
from collections.abc import Iterator
from functools import cache

from attrs import define, field, frozen

from hookc.build.lowering.rehearsal import Rehearsal, facts_of
from hookc.language.model import Json
from hookc_runtime.engine.run import Run
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.match import find_hit
from hookc_runtime.model.answer import Answer
from hookc_runtime.model.hit import Hit
from hookc_runtime.model.rule import Rule
from hookc_runtime.repo.diffs import MAX_TEXT, text_at, text_of
from hookc_runtime.repo.git import GitError
from hookc_runtime.repo.objects import between, read_blobs
from hookc_runtime.repo.spans import Span
from hookc_runtime.repo.survey import Survey
from hookc_runtime.repo.versions import Version
from hookc_runtime.secrets.redact import redact, use_secrets

_AT_A_STOP = {"hook_event_name": [{"glob": "Stop"}]}  # the one field that is known here
_NEED_A_CONVERSATION = ("earlier", "has_plan", "fields")


@frozen
class Finding:
    rule: str
    blocks: bool
    path: str  # from the project's root
    line: int
    reason: str


@define
class Verdict:
    findings: list[Finding] = field(factory=list)
    untried: dict[str, str] = field(factory=dict)  # by rule: why
    failed: dict[str, str] = field(factory=dict)  # those whose trial broke off

    @property
    def blocks(self) -> bool:
        return bool(self.failed) or any(finding.blocks for finding in self.findings)


def changes_since(root: str, commit: str, staged: bool) -> Json:
    """As the facts that a stop assumes. `commit` is "" before the first one."""
    survey = Survey(root, is_deep=False)
    if "" not in survey.repositories:
        raise GitError("git cannot read it")
    end = survey.staged_version() if staged else survey.version()
    span = Span(Version(root, {"": commit}, {}), end)
    before = span.committed_texts(span.names, span.start)
    committed = between(root, commit, end.heads[""])
    blobs = {name: after.blob for name, (_, after) in committed.items()} | end.blobs

    @cache
    def texts(path: str) -> tuple[str | None, str | None]:
        name = os.path.relpath(path, root).replace(os.sep, "/")
        if not staged:
            return before.get(name, ""), text_at(path)
        data = read_blobs(root, [blobs[name]], MAX_TEXT).get(blobs[name]) if blobs[name] else b""
        return before[name], None if data is None else text_of(data)

    gone = [name for name in span.names if not blobs[name]]
    return {"changed": span.names, "deletes": gone, "texts": texts}


def verify(rules: Rehearsal, changes: Json, may_run: bool) -> Verdict:
    verdict = Verdict()
    facts = facts_of(
        "Stop",
        {"session_id": os.urandom(8).hex()},
        rules.project,
        changes,
    )
    facts.read_with(rules.programs)
    facts.secret_settings = rules.secrets
    use_secrets(facts.secrets)
    for rule in rules.of_event("Stop"):
        if "serves" in rule or rule["action"] in ("run", "notify", "snapshot"):
            continue
        if why := _obstacle(rule, may_run):
            verdict.untried[rule["name"]] = why
            continue
        try:
            verdict.findings += dict.fromkeys(_findings(rule, facts, rules))
        except Exception as error:
            verdict.failed[rule["name"]] = str(error)
    return verdict


def _obstacle(rule: Rule, may_run: bool) -> str:
    mappings = (*rule.get("match", ()), *rule.get("unless", ()))
    keys = {key for one in mappings for key in one if one[key] != _AT_A_STOP}
    action = rule["action"]
    if "spared" in rule:
        return "it is audited or disabled"
    if action not in ("deny", "warn", "require") or not keys.isdisjoint(_NEED_A_CONVERSATION):
        return "it needs a conversation"
    if (action == "require" or "succeeds" in keys) and not may_run:
        return "it runs a command, which takes --run"
    return ""


def _findings(rule: Rule, facts: Facts, rules: Rehearsal) -> Iterator[Finding]:
    hit = find_hit(rule, facts)
    for part in _by_place(hit) if hit else ():
        answer = Answer()
        Run(facts, rules, answer).act(part)
        if answer.errors:
            raise ValueError(answer.errors[0].removeprefix(rule["name"] + ": "))
        path = part.files[0].path if part.files else f"{facts.root}/hooks.yaml"
        for remark in answer.of_kind("deny") or answer.of_kind("warn"):
            yield Finding(
                rule["name"],
                remark.kind == "deny",
                facts.project.within(path, facts.root) or path,
                part.lines[0].number if part.lines else 1,
                redact(remark.text, rules.options["redact"]),
            )


def _by_place(hit: Hit) -> Iterator[Hit]:
    """A hit for each line or file. A check runs once, for all of them."""
    rule = hit.rule
    if rule["action"] == "require":
        hit.rule = {**rule, "options": {**rule["options"], "run": True, "cache": False}}
    is_about_all = any(
        "unchanged" in one or "lines_changed" in one for one in rule.get("match", ())
    )
    if rule["action"] == "require" or is_about_all or not hit.files:
        yield hit
        return
    lines: dict[str, list[Hit]] = {}
    files = {file.path: file for file in hit.files}
    for found in hit.lines:
        lines.setdefault(found.path, []).append(Hit(rule, None, files.get(found.path)))
        lines[found.path][-1].lines = [found]
    for path, file in files.items():
        yield from lines.get(path) or [Hit(rule, None, file)]
