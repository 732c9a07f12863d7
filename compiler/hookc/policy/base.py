"""The rules of another branch."""

import os
import tempfile
from pathlib import Path

from attrs import evolve

from hookc.build.lowering.compile import Compiled, compile_scope
from hookc.build.lowering.protection import files_behind
from hookc.build.plan.changes import Plan, RuleChange, rule_changes
from hookc.build.plan.emit import shown_options
from hookc.build.plan.rules_file import applied, as_written
from hookc.build.targets import Target
from hookc.failure import Failure
from hookc.language.diagnostics import Problems
from hookc.language.model import Json
from hookc.language.shelf import COPIES, LOCK
from hookc.policy.words import CHANGED_SCRIPTS
from hookc_runtime.matching.rules_file import ARCHIVE
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import read_blobs


def against_base(plan: Plan, compiled: Compiled, ref: str) -> Plan:
    """The plan's rules and options, against those where this branch left that one."""
    root = str(compiled.target.root)
    commit = where_it_left(root, ref)
    rules, options = _generated(compiled.target, commit) or _from_source(root, commit)
    now = {rule.name: as_written(rule) for rule in compiled.rules}, shown_options(compiled.lowered)
    for name, files in _changed_scripts(compiled, commit).items():
        if name in rules:
            now[0][name][CHANGED_SCRIPTS] = files
    changed = RuleChange("options", options, now[1]) if options and options != now[1] else None
    return evolve(
        plan,
        rules=rule_changes(rules, now[0]),
        options=changed,
        entries=[],
        files=[],
        written_by="",
    )


def commit_named(root: str, ref: str) -> str:
    try:
        return git(root, "rev-parse", "--verify", "--end-of-options", ref + "^{commit}").strip()
    except GitError as error:
        raise Failure(f"`{ref}` is no branch or commit here ({error}). Fetch it first") from None


def where_it_left(root: str, ref: str) -> str:
    commit = commit_named(root, ref)
    try:
        return git(root, "merge-base", commit, "HEAD").strip()
    except GitError:
        is_shallow = git(root, "rev-parse", "--is-shallow-repository").strip() == "true"
        hint = ", since this clone is shallow. Run `git fetch --unshallow`" if is_shallow else ""
        raise Failure(f"`{ref}` and HEAD have no commit in common here{hint}") from None


def _changed_scripts(compiled: Compiled, commit: str) -> dict[str, list[str]]:
    """By rule. What a rule does also changes with the files that it runs."""
    root, folder, found = compiled.target.root, compiled.target.folder, {}
    listed = git(str(root), "diff", "-z", "--name-only", "--relative", commit, "--").split("\0")
    own = {
        rule["name"]: {compiled.bundled.get(path) or Path(os.path.normpath(folder / path))}
        for rule in compiled.lowered["rules"]
        if (path := rule["options"].get("path", "").removeprefix("hookc:"))
    }
    for rule in compiled.rules:
        files = own.get(rule.name, set()) | files_behind([rule], set(), root)
        if changed := [name for name in listed if files and root / name in files]:
            found[rule.name] = changed
    return found


def _generated(target: Target, commit: str) -> tuple[dict[str, Json], Json] | None:
    """What was in force there, which also shows what an upgrade changes in the built-in packs."""
    for folder in target.folders:
        try:
            place = f"{commit}:./{target.shown(folder)}"
            archive = read_blobs(str(target.root), [f"{place}/{ARCHIVE}"], 2**26)
            text = git(str(target.root), "show", f"{place}/rules.json")
            data = applied(text, archive.get(f"{place}/{ARCHIVE}") or b"")
            return data["written"], shown_options(data)
        except (GitError, ValueError, LookupError, TypeError):
            continue
    return None


def _from_source(root: str, commit: str) -> tuple[dict[str, Json], Json]:
    compiled = compiled_at(root, commit, Problems())
    return {rule.name: as_written(rule) for rule in compiled.rules}, shown_options(compiled.lowered)


def compiled_at(root: str, commit: str, problems: Problems) -> Compiled:
    """From that commit's YAML files and packs alone, so its scripts are reported missing."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in git(root, "ls-tree", "-rz", "--name-only", commit).split("\0"):
            is_wanted = name.endswith((".yaml", ".yml")) or name.split("/")[0] in (LOCK, COPIES)
            if is_wanted and ".." not in name.split("/"):
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(
                    os.fsencode(git(root, "show", f"{commit}:./{name}"))
                )
        return compile_scope(Target("project", Path(scratch)), problems)
