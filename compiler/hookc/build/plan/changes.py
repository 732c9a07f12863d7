"""The Plan: what is there, what should be, and the changes between. `apply` carries it out."""

import os
from pathlib import Path

from attrs import evolve, frozen
from packaging.version import InvalidVersion, Version

from hookc import __version__
from hookc.agents.known import PROFILES
from hookc.agents.settings import Entry, edit_settings, entries_in
from hookc.build.lowering.compile import Compiled
from hookc.build.plan import manifest
from hookc.build.plan.emit import CHANGES, NOTHING, Output, emit
from hookc.build.plan.manifest import Manifest, Settings
from hookc.build.plan.plugins import plugin_files
from hookc.build.plan.rules_file import NAME as RULES
from hookc.build.seal import digest, has_mark, is_intact
from hookc.build.targets import Target
from hookc.failure import Failure, read_text
from hookc.json_text import read_json
from hookc.language.model import Json
from hookc.writing import DRAFT

_BY_MEANING = (".json", ".zip", "rules.sh")  # these are compared by their digests


@frozen
class FileChange:
    path: Path
    before: bytes | None
    after: bytes | None
    edited_by_hand: bool = False

    @property
    def verb(self) -> str:
        return verb_for(self.before, self.after)


@frozen
class RuleChange:
    name: str
    before: Json | None
    after: Json | None


@frozen
class EntryChange:
    settings: Path
    before: Entry | None
    after: Entry | None


@frozen
class Plan:
    target: Target
    rules: list[RuleChange]
    options: RuleChange | None
    entries: list[EntryChange]
    files: list[FileChange]  # in the order to carry them out, the manifest last
    interim_manifest: bytes | None
    written_by: str  # the hookc version of what is there, if it is not this one
    generated: list[Path]  # all that the scope should have

    @property
    def is_downgrade(self) -> bool:
        try:
            return Version(self.written_by) > Version(__version__)
        except InvalidVersion:
            return False

    @property
    def only_version_differs(self) -> bool:
        edited = any(change.edited_by_hand for change in self.files)
        return bool(self.written_by) and not (self.rules or self.options or edited)


def verb_for(before: object, after: object) -> str:
    return "add" if before is None else "remove" if after is None else "change"


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def plan_for(scope: Compiled, force: bool = False) -> Plan:
    """A scope whose file is gone should have no output."""
    return make_plan(scope.target, emit(scope) if scope.target.source.exists() else NOTHING, force)


def make_plan(
    target: Target, output: Output, force: bool = False, keep_adopted: bool = False
) -> Plan:
    earlier, trusted = manifest.read_manifests(target, force)
    old_rules, old_options = manifest.applied_rules(target, earlier)
    written_by = next((one.hookc for one in earlier if one.hookc != __version__), "")
    names = dict.fromkeys(
        [*output.entries, *(n for m in earlier for n in m.settings), *_with_launchers(target)]
    )
    settings, entries, settings_files = {}, [], []
    for name in names:
        known = [m.settings[name] for m in earlier if name in m.settings]
        record, changes, file = _plan_settings(target, name, output, known, keep_adopted)
        settings.update({name: record} if name in output.entries else {})
        entries += changes
        settings_files += file
    writes, removals = _plan_files(target, output, earlier, trusted)
    # A newer runtime reads older rules, but not the reverse, so in an upgrade the rules wait until
    # each entry starts the new one. And the project's rules give way to local versions only while
    # those have entries to run them.
    late = (CHANGES, RULES) if written_by else (CHANGES,)
    switch = [change for change in writes + removals if change.path.name in late]
    writes, removals = ([c for c in changes if c not in switch] for changes in (writes, removals))
    first = [change for change in switch if change.after is None and change.path.name == CHANGES]
    files = [*first, *writes, *settings_files, *(c for c in switch if c not in first), *removals]
    new = Manifest(__version__, settings, {n: digest(n, output.files[n]) for n in output.copied})
    path = target.folder / manifest.NAME
    before, after = _read(path), None if output is NOTHING else manifest.manifest_bytes(new)
    interim = None
    if _differs(manifest.NAME, before, after):
        interim = manifest.manifest_bytes(new, earlier[:10]) if files else None
        files.append(FileChange(path, before, after))
    rules = rule_changes(old_rules, output.rules)
    options_differ = old_options and output.options and old_options != output.options
    generated = [target.folder / name for name in (*output.files, manifest.NAME)]
    for name in output.entries:
        generated += [one for one, data in plugin_files(target, name, output).items() if data]
    generated += [
        target.settings_path(n) for n in output.entries if output.entries[n] or output.natives[n]
    ]
    return Plan(
        target,
        rules,
        RuleChange("options", old_options, output.options) if options_differ else None,
        entries,
        files,
        interim,
        written_by,
        generated if output is not NOTHING else [],
    )


def rule_changes(old: dict[str, Json], new: dict[str, Json]) -> list[RuleChange]:
    names = [name for name in {**new, **old} if old.get(name) != new.get(name)]
    return [RuleChange(name, old.get(name), new.get(name)) for name in names]


def _with_launchers(target: Target) -> list[str]:
    """The settings files that may have this scope's entries, even if no manifest says so."""
    names = [target.settings_of(agent) for agent in PROFILES.values()]
    paths = {name: target.settings_path(name) for name in names if target.agent_of(name)}
    return [n for n, path in paths.items() if path.is_file() and b"hookc" in path.read_bytes()]


def _differs(name: str, before: bytes | None, after: bytes | None) -> bool:
    if before is None or after is None or before == after or not name.endswith(_BY_MEANING):
        return before != after
    if name == "rules.sh" and b"\r" in before:
        return True
    return digest(name, before) != digest(name, after) or before.startswith(b"\xef\xbb\xbf")


def _plan_settings(
    target: Target, name: str, output: Output, known: list[Settings], keep_adopted: bool
) -> tuple[Settings, list[EntryChange], list[FileChange]]:
    path, agent = target.settings_path(name), target.agent_of(name)
    if agent is None:
        raise Failure(
            f"the manifest lists `{name}`, which is no settings file. Delete the manifest"
        )
    shown = target.shown(path)
    text = read_text(path, shown) if path.exists() else None
    present = set(entries_in(read_json(path, shown, agent.dialect.comments), agent.dialect))
    written = {entry for record in known for entry in record.native}
    adopted = {entry for record in known for entry in record.adopted}
    natives = list(dict.fromkeys(output.natives.get(name, [])))
    adopted |= {entry for entry in natives if entry in present and entry not in written}

    def owns(entry: Entry) -> bool:
        listed = entry in written or (entry in adopted and not keep_adopted)
        return listed or target.is_named_in(entry.summary)

    found_empty = {key: value for record in known for key, value in record.found_empty.items()}
    wanted = output.entries.get(name, []) + natives
    edit = edit_settings(text, shown, wanted, owns, found_empty, agent.dialect)
    if edit.text is None and text is not None and path.is_symlink():
        edit = evolve(edit, text="{}\n")
    record = Settings(
        [entry for entry in natives if entry not in adopted],
        [entry for entry in natives if entry in adopted],
        edit.found_empty,
    )
    changes, leaving = [], list(edit.removed)
    for entry in edit.added:
        ours = target.is_named_in(entry.summary)
        same = [
            e for e in leaving if e.event == entry.event and target.is_named_in(e.summary) == ours
        ]
        changes.append(
            EntryChange(path, leaving.pop(leaving.index(same[0])) if same else None, entry)
        )
    changes += [EntryChange(path, entry, None) for entry in leaving]
    before, after = (
        t if t is None else t.encode("utf-8", "backslashreplace") for t in (text, edit.text)
    )
    files = [FileChange(path, before, after)] if before != after else []
    plugin = _plan_plugin(plugin_files(target, name, output))
    # A plugin comes after the entries that it runs, and goes before them.
    removals = [change for change in plugin if change.after is None]
    return record, changes, removals + files + [one for one in plugin if one not in removals]


def _plan_plugin(files: dict[Path, bytes | None]) -> list[FileChange]:
    changes = []
    for path, after in files.items():
        before = _read(path)
        if _differs(path.name, before, after):
            is_own = (
                before is None or manifest.CONFLICT.search(before) or is_intact(path.name, before)
            )
            changes.append(FileChange(path, before, after, edited_by_hand=not is_own))
    return changes


def _plan_files(
    target: Target, output: Output, earlier: list[Manifest], trusted: bool
) -> tuple[list[FileChange], list[FileChange]]:
    listed: dict[str, set[str]] = {}
    for name, known in (item for one in earlier for item in one.files.items()):
        listed.setdefault(name, set()).add(known)

    def change(folder: Path, name: str, before: bytes | None, after: bytes | None) -> FileChange:
        if before is None or manifest.CONFLICT.search(before) or name.endswith(DRAFT):
            edited = False
        elif (intact := is_intact(name, before)) is not None:
            edited = not intact
        elif trusted and name in listed:
            edited = digest(name, before) not in {*listed[name], digest(name, after or b"0")}
        else:
            edited = not has_mark(before)
        return FileChange(folder / name, before, after, edited)

    writes, removals = [], []
    for name, after in output.files.items():
        before = _read(target.folder / name)
        if _differs(name, before, after):
            writes.append(change(target.folder, name, before, after))
    for folder in target.folders:
        kept = (*output.files, manifest.NAME) if folder == target.folder else ()
        for path in sorted(Path(at, name) for at, _, names in os.walk(folder) for name in names):
            name = path.relative_to(folder).as_posix()
            if name not in kept and path.is_file():
                before = path.read_bytes()
                is_ours = name in listed or name.endswith(DRAFT) or has_mark(before)
                if is_ours and path.suffix != ".pyc":
                    removals.append(change(folder, name, before, None))
    # Launchers go before the runtime that they start.
    return writes, sorted(removals, key=lambda change: change.path.suffix != ".sh")
