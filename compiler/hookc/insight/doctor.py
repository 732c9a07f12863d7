"""Every hook in force, and all that may keep one from working."""

from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from hookc.agents.claude_code.mistakes import mistakes_in
from hookc.agents.claude_code.places import config_folder, managed_settings
from hookc.agents.claude_code.profile import CLAUDE
from hookc.agents.findings import Finding, finding
from hookc.agents.known import PROFILES
from hookc.agents.profile import Profile
from hookc.agents.settings import entries_in
from hookc.build.lowering.compile import Compiled, Stacks, compile_scope
from hookc.build.plan.changes import plan_for
from hookc.build.targets import Target, every_target
from hookc.failure import Failure
from hookc.insight.probes import missing_needs, probe_entry
from hookc.insight.state import findings_in_state
from hookc.json_text import read_json
from hookc.language.diagnostics import Problems
from hookc.language.model import Json
from hookc.terminal import count
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.secrets.redact import redact


@frozen
class SettingsFile:
    scope: str
    shown: str
    data: Json
    agent: Profile = CLAUDE
    path: Path = Path()


def examine(root: Path, here: Path) -> tuple[list[Json], list[Finding]]:
    findings: list[Finding] = []
    files = _settings_files(root, findings)
    hooks = []
    for file in files:
        entries = list(entries_in(file.data, file.agent.dialect))
        if file.agent is CLAUDE:
            findings += mistakes_in(file.data, file.shown, root)
        elif any(entry.is_launcher for entry in entries):
            findings += _trust(file, root)
        for entry in entries:
            hooks.append({
                "agent": file.agent.name,
                "scope": file.scope,
                "file": file.shown,
                "event": entry.event,
                "matcher": entry.matcher or "",
                "type": str(entry.handler.get("type", "command")),
                "handler": "hookc" if entry.is_launcher else redact(entry.summary, []),
            })  # fmt: skip
            if entry.is_launcher and file.scope in ("user", "project", "local"):
                findings += probe_entry(entry, file.agent, root, file.shown)
    findings += _switches([file for file in files if file.agent is CLAUDE])
    folders: list[str] = []
    stacks = Stacks()
    for target in every_target(root):
        if target.source.exists() or target.folder.exists():
            compiled = _scope(target, stacks, root, findings)
            folders += compiled.stack.folders if compiled else []
    has_entries = here in [root / folder for folder in ("", *folders)]
    for agent in [] if has_entries else PROFILES.values():
        if not agent.reads_from_subfolders and (root / agent.settings).exists():
            findings.append(finding("subfolder", root=root, agent=agent))
    return hooks, [*findings, *findings_in_state(root)]


def _settings_files(root: Path, findings: list[Finding]) -> list[SettingsFile]:
    """From the weakest to the strongest, then the enabled plugins'."""
    targets = every_target(root)
    places = [(t.scope, t.root / t.settings, t.shown(t.root / t.settings)) for t in targets]
    places += [("managed", path, str(path)) for path in managed_settings()]
    files: list[SettingsFile] = []

    def read(scope: str, path: Path, shown: str, comments: bool = False) -> Json:
        try:
            data = read_json(path, shown, comments)
        except (Failure, OSError) as error:
            findings.append(finding("bad settings", error=error))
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
    for agent in (agent for agent in PROFILES.values() if agent is not CLAUDE):
        for target in targets[:2]:
            for path in target.hook_files(agent):
                shown = target.shown(path)
                data = read(target.scope, path, shown, agent.dialect.comments)
                files.append(SettingsFile(target.scope, shown, data, agent, path))
    return files


def _trust(file: SettingsFile, root: Path) -> Iterator[Finding]:
    try:
        fix = file.agent.how_to_trust(root, file.path)
    except (Failure, AttributeError, TypeError, ValueError) as error:
        fix = f"Repair its own configuration, which hookc cannot read ({error})"
    if fix:
        yield finding("untrusted", file.shown, agent=file.agent, fix=fix)


def _mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _switches(files: list[SettingsFile]) -> Iterator[Finding]:
    deciding = [file for file in files if "disableAllHooks" in file.data][-1:]
    yield from (finding("disabled", f.shown) for f in deciding if f.data["disableAllHooks"])
    for file in files:
        if file.data.get("allowManagedHooksOnly"):
            yield finding("managed only" if file.scope == "managed" else "not managed", file.shown)


def _scope(target: Target, stacks: Stacks, root: Path, findings: list[Finding]) -> Compiled | None:
    flags, problems, where = target.flag, Problems(), target.shown(target.source)
    try:
        compiled = compile_scope(target, problems, stacks=stacks)
        for problem in problems.sorted():
            level, fix = "error" if problem.is_error else "warning", f"See `hookc plan{flags}`"
            findings.append(Finding(level, problem.code, problem.message, fix, str(problem.at)))
        if problems.errors:
            return None
        plan = plan_for(compiled)
    except Failure as error:
        findings.append(finding("invalid", where, error=error, flags=flags))
        return None
    if plan.files:
        force = " --force" if any(file.edited_by_hand for file in plan.files) else ""
        findings.append(finding("drift", where, flags=flags + force))
    for name, definition in compiled.stack.definitions.items() if target.scope == "local" else ():
        if any(name in names for names in compiled.stack.replaces.values()):
            keys = [
                key
                for key in ("disabled", "mode", "except", "unless")
                if key in definition.changes[-1][1]
            ]
            how = (
                "switched off"
                if definition.disabled
                else f"changed ({', '.join(keys or definition.changes[-1][1])})"
            )
            findings.append(finding("local change", where, rule=name, how=how))
    findings += missing_needs(compiled, root)
    if target.scope == "project":
        findings += _ignored(root, list(map(target.shown, (target.source, *plan.generated))))
    return compiled


def _ignored(root: Path, names: list[str]) -> Iterator[Finding]:
    try:
        listed = git(str(root), "check-ignore", "-z", "--stdin", text="\0".join(names))
    except GitError:
        return  # none is ignored, or this is no repository
    first, *others = listed.split("\0")[:-1]
    more = f" and {count(len(others), 'more generated file')}" if others else ""
    yield finding("ignored", path=first, more=more)
