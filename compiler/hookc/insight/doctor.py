"""Every hook in force, and all that may keep one from working."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from hookc.build.compile import Compiled, compile_scope
from hookc.build.emit import NOTHING, emit
from hookc.build.plan import make_plan
from hookc.build.targets import Target, user_target
from hookc.claude_code.json_text import parse_json
from hookc.claude_code.mistakes import Finding, mistakes_in
from hookc.claude_code.places import config_folder, managed_settings
from hookc.claude_code.settings import entries_in
from hookc.failure import Failure, read_text
from hookc.insight.logs import Filter, moment, read_log
from hookc.insight.probes import missing_needs, probe_entry
from hookc.language.diagnostics import Problems
from hookc.language.model import Json
from hookc_runtime import state
from hookc_runtime.process import GitError, git
from hookc_runtime.redact import redact


@frozen
class SettingsFile:
    scope: str
    shown: str
    data: Json


def examine(root: Path, here: Path) -> tuple[list[Json], list[Finding]]:
    findings: list[Finding] = []
    files = _settings_files(root, findings)
    hooks = []
    for file in files:
        findings += mistakes_in(file.data, file.shown, root)
        for entry in entries_in(file.data):
            is_ours = entry.summary.startswith("hookc_dir=")
            hooks.append({
                "scope": file.scope,
                "file": file.shown,
                "event": entry.event,
                "matcher": entry.matcher or "",
                "type": str(entry.handler.get("type")),
                "handler": "hookc" if is_ours else redact(entry.summary, []),
            })  # fmt: skip
            if is_ours and file.scope in ("user", "project", "local"):
                findings += probe_entry(entry, root, file.shown)
    findings += _switches(files)
    folders: list[str] = []
    for target in (user_target(), Target("project", root), Target("local", root)):
        if target.source.exists() or target.folder.exists():
            compiled = _scope(target, root, findings)
            folders += compiled.stack.folders if compiled else []
    if (
        here != root
        and (root / ".claude/settings.json").exists()
        and here not in [root / f for f in folders]
    ):
        message = (
            "a client started in this subfolder does not read the project's .claude/settings.json"
        )
        findings.append(
            Finding(
                "warning",
                "subfolder",
                message,
                f"Start Claude Code in {root}, or list this folder under `folders`",
            )
        )
    return hooks, [*findings, *_state(root)]


def _settings_files(root: Path, findings: list[Finding]) -> list[SettingsFile]:
    """From the weakest to the strongest, then the enabled plugins'."""
    targets = (user_target(), Target("project", root), Target("local", root))
    places = [(t.scope, t.root / t.settings, t.shown(t.root / t.settings)) for t in targets]
    places += [("managed", path, str(path)) for path in managed_settings()]
    files: list[SettingsFile] = []

    def read(scope: str, path: Path, shown: str) -> Json:
        try:
            data = parse_json(read_text(path, shown), shown) if path.exists() else {}
        except (Failure, OSError) as error:
            findings.append(
                Finding(
                    "error",
                    "bad-settings",
                    str(error),
                    "Repair the file: until then none of its hooks run",
                )
            )
            data = {}
        return data if isinstance(data, dict) else {}

    for scope, path, shown in dict.fromkeys(places):
        files.append(SettingsFile(scope, shown, read(scope, path, shown)))
    enabled = {k: v for file in files for k, v in _mapping(file.data.get("enabledPlugins")).items()}
    registry = config_folder() / "plugins/installed_plugins.json"
    for name, installs in _mapping(read("plugin", registry, str(registry)).get("plugins")).items():
        first = _mapping(installs[0] if isinstance(installs, list) and installs else installs)
        if enabled.get(name) and "installPath" in first:
            path = Path(str(first["installPath"]), "hooks/hooks.json")
            files.append(SettingsFile("plugin", f"plugin {name}", read("plugin", path, str(path))))
    return files


def _mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _switches(files: list[SettingsFile]) -> Iterator[Finding]:
    deciding = [file for file in files if "disableAllHooks" in file.data][-1:]
    for file in deciding:
        if file.data["disableAllHooks"]:
            yield Finding(
                "error",
                "disabled",
                "disableAllHooks is on, so no hook runs",
                "Remove that key",
                file.shown,
            )
    for file in files:
        if file.data.get("allowManagedHooksOnly"):
            message = "allowManagedHooksOnly is on: in managed settings, it stops user, project and local hooks"
            fix = "Ask your administrator to roll the rules out: `hookc export --plugin DIR`"
            yield Finding(
                "error" if file.scope == "managed" else "warning",
                "managed-only",
                message,
                fix,
                file.shown,
            )


def _scope(target: Target, root: Path, findings: list[Finding]) -> Compiled | None:
    flag = "" if target.scope == "project" else f" --scope {target.scope}"
    problems, where = Problems(), target.shown(target.source)
    try:
        compiled = compile_scope(target, problems)
        for problem in problems.sorted():
            level = "error" if problem.is_error else "warning"
            findings.append(
                Finding(
                    level, problem.code, problem.message, f"See `hookc plan{flag}`", str(problem.at)
                )
            )
        if problems.errors:
            return None
        plan = make_plan(target, emit(compiled) if target.source.exists() else NOTHING)
    except Failure as error:
        findings.append(
            Finding(
                "error", "invalid", str(error), f"Repair it, then run `hookc apply{flag}`", where
            )
        )
        return None
    if plan.files:
        force = " --force" if any(file.edited_by_hand for file in plan.files) else ""
        findings.append(
            Finding(
                "error",
                "drift",
                "the generated files are out of date",
                f"Run `hookc apply{flag}{force}`",
                where,
            )
        )
    findings += missing_needs(compiled, root)
    if target.scope == "project":
        findings += _ignored(
            root, [target.shown(path) for path in (target.source, *plan.generated)]
        )
    return compiled


def _ignored(root: Path, names: list[str]) -> Iterator[Finding]:
    try:
        found = git(str(root), "check-ignore", "-z", "--stdin", text="\0".join(names)).split("\0")[
            :-1
        ]
    except GitError:
        return  # none is ignored, or this is no repository
    more = f" and {len(found) - 1} more generated files" if found[1:] else ""
    fix = f"`git check-ignore -v {found[0]}` shows the line to change"
    yield Finding(
        "error", "ignored", f"git ignores {found[0]}{more}, so teammates get no hooks", fix
    )


def _state(root: Path) -> Iterator[Finding]:
    folder = Path(state.folder())
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        message = (
            f"the state folder {folder} is not writable: no log, no cached passes, slower hooks"
        )
        yield Finding("warning", "state", message, "Repair its permissions, or set HOOKC_STATE_DIR")
    records = filter(None, read_log(Filter(project=root, since=moment("1d"))))
    errors = [error for record in records for error in record.get("errors", [])]
    if errors:
        message = f"the log has {len(errors)} errors from the last day, the latest: {json.dumps(errors[-1], ensure_ascii=False)}"
        yield Finding("warning", "recent-errors", message, "See `hookc log --since 1d`")
