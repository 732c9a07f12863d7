"""Tries the Stop rules on what a branch or the index changes, with no agent."""

import os
from collections.abc import Iterator
from functools import cache

from attrs import define, evolve, field, frozen

from hookc.build.lowering.rehearsal import Rehearsal, facts_of
from hookc.build.lowering.supposed import Supposition
from hookc.failure import Failure
from hookc.language.diagnostics import nearest
from hookc_runtime.engine.run import Run
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.match import find_hit
from hookc_runtime.matching.trial import NEEDS_CONVERSATION, RUNS, tested_by, without
from hookc_runtime.model.answer import Answer
from hookc_runtime.model.hit import Hit
from hookc_runtime.model.rule import Rule
from hookc_runtime.repo.diffs import MAX_TEXT, text_at, text_of
from hookc_runtime.repo.git import GitError, git, index_in_use
from hookc_runtime.repo.objects import between, blobs_named, entries_in_diff, read_blobs
from hookc_runtime.repo.survey import Survey
from hookc_runtime.secrets.redact import redact, use_secrets

_AT_A_STOP = {"hook_event_name": [{"glob": "Stop"}]}  # the one field that is known here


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


def changes_since(root: str, commit: str, staged: bool) -> Supposition:
    """In place of a turn's. `commit` is "" before the first one."""
    blobs = _staged_since(root, commit) if staged else _changed_since(root, commit)

    def text_in_git(blob: str) -> str | None:
        data = read_blobs(root, [blob], MAX_TEXT).get(blob) if blob else b""
        return None if data is None else text_of(data)

    @cache
    def texts(path: str) -> tuple[str | None, str | None]:
        old, new = blobs.get(os.path.relpath(path, root).replace(os.sep, "/"), ("", ""))
        after = text_in_git(new) if staged else text_at(path)
        if after is None and staged:
            _refuse_unreadable_blob(root, path, new)
        return text_in_git(old), after

    return Supposition(
        changed=sorted(blobs),
        deleted=[name for name, (_, new) in blobs.items() if not new],
        created=[name for name, (old, _) in blobs.items() if not old],
        texts=texts,
    )


def _changed_since(root: str, commit: str) -> dict[str, tuple[str, str]]:
    """Each file's old blob and its new one."""
    survey = Survey(root, is_deep=False)
    if "" not in survey.repositories:
        raise GitError("git cannot read it")
    end = survey.version()
    committed = between(root, commit, end.heads[""])
    old = {name: one.blob for name, one in survey.committed.items()}
    old |= {name: before.blob for name, (before, _) in committed.items()}
    new = {name: after.blob for name, (_, after) in committed.items()} | end.blobs
    return {
        name: (old.get(name, ""), blob) for name, blob in new.items() if old.get(name, "") != blob
    }


def _staged_since(root: str, commit: str) -> dict[str, tuple[str, str]]:
    start = commit or git(root, "hash-object", "-t", "tree", "--stdin").strip()
    options = ("--cached", "-z", "--relative", "--no-renames", "--ita-invisible-in-index")
    listed = git(root, "diff-index", *options, start, "--", variables=index_in_use())
    return {name: (old.blob, new.blob) for name, (old, new) in entries_in_diff(listed).items()}


def _refuse_unreadable_blob(root: str, path: str, blob: str) -> None:
    """A large file is known to be binary by its start in the working tree."""
    size = blobs_named(root, [blob]).get(blob, ("", 0))[1]
    if size > MAX_TEXT and not (os.path.isfile(path) and os.path.getsize(path) == size):
        raise ValueError(f"{path} is over {MAX_TEXT >> 20} MB, too large to read")


def verify(rules: Rehearsal, changes: Supposition, may_run: bool, allowed: set[str]) -> Verdict:
    _refuse_to_allow(rules, allowed)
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
            findings = dict.fromkeys(_findings(rule, facts, rules))
            verdict.findings += map(_accepted, findings) if rule["name"] in allowed else findings
        except Exception as error:
            verdict.failed[rule["name"]] = str(error)
    return verdict


def _refuse_to_allow(rules: Rehearsal, allowed: set[str]) -> None:
    known = {rule["name"]: rule for rule in rules.of_event("Stop") if "serves" not in rule}
    for name in sorted(allowed):
        if name not in known:
            raise Failure(f"there is no Stop rule `{name}` to allow{nearest(name, known)}")
        if "locked" in known[name]:
            raise Failure(f"`{name}` is locked, and cannot be allowed")


def _accepted(finding: Finding) -> Finding:
    return evolve(finding, blocks=False, reason=f"(allowed) {finding.reason}")


def _obstacle(rule: Rule, may_run: bool) -> str:
    mappings = (*rule.get("match", ()), *rule.get("unless", ()))
    known = [without(one, "fields") if one.get("fields") == _AT_A_STOP else one for one in mappings]
    traits = {trait for one in known for trait in tested_by(one).traits}
    action = rule["action"]
    if "spared" in rule:
        return "it is audited or disabled"
    if action not in ("deny", "warn", "require") or NEEDS_CONVERSATION in traits:
        return "it needs a conversation"
    if (action == "require" or RUNS in traits) and not may_run:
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
