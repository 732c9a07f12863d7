"""Puts a scope's layers together: packs and used files, its own rules, folders, the local file."""

import os
from pathlib import Path

from attrs import define, evolve, field

from hookc.language.catalogue import add_programs
from hookc.language.diagnostics import Invalid, Problems, Source
from hookc.language.files import Layer, Loader
from hookc.language.merge import audited, changed, definitions_in, is_locked, stands_alone
from hookc.language.model import Definition, Json, Options
from hookc.language.nodes import Node
from hookc.language.options import plain_options, read_options
from hookc.language.shelf import Shelf

_NO_PACKAGE = ("node_modules", "__pycache__")


@define
class Stack:
    """A scope's merged definitions, disabled ones included."""

    definitions: dict[str, Definition] = field(factory=dict)  # by full name
    options: Options = field(factory=Options)
    given_options: set[str] = field(factory=set)
    programs: dict[str, Json] = field(factory=dict)  # rows, by their keys
    agents: Node | None = None  # as the top file gives them
    shelf: Shelf | None = None
    folders: list[str] = field(factory=list)
    files: set[Path] = field(factory=set)  # all that were read
    replaces: dict[str, list[str]] = field(factory=dict)  # for the local file: scope -> rule names
    inherited: dict[str, Definition] = field(factory=dict)  # for the local file: all beneath it
    inherited_files: set[Path] = field(factory=set)


def load_stack(
    source: Source, problems: Problems, home: Path | None = None, shelf: Shelf | None = None
) -> Stack:
    """With `home` it is the user's file, whose `folders` are relative to that."""
    stack = Stack(files={source.path.resolve()}, shelf=shelf or Shelf(source.path.parent))
    layers = Loader(problems, stack.files, stack.shelf).layers_of(source)
    for layer in layers:
        _add_layer(stack, layer, "", problems)
        _add_options(stack, layer, problems)
    for layer in layers[:-1]:
        _warn_ignored(layer, ("agents", "folders"), problems)
    stack.agents = layers[-1].keys.get("agents")
    top = home or source.path.parent
    shared = set(stack.files)
    for folder in folders_named(layers[-1], top, problems):
        name = ("~/" if home else "") + folder
        stack.folders.append(name)
        path = top / folder / "hooks.yaml"
        if path.is_file():
            seen = shared | {path.resolve()}
            for layer in Loader(problems, seen, stack.shelf).layers_of(
                Source(f"{name}/hooks.yaml", path, name)
            ):
                _add_layer(stack, layer, name, problems)
                _warn_ignored(layer, ("agents", "folders", "options"), problems)
            stack.files |= seen
    return stack


def _warn_ignored(layer: Layer, keys: tuple[str, ...], problems: Problems) -> None:
    for key in keys:
        if key in layer.keys:
            message = f"`{key}` is ignored here: only the top hooks.yaml sets it"
            problems.warn(layer.keys[key].at, message, "ignored-key")


def folders_named(layer: Layer, top: Path, problems: Problems) -> list[str]:
    """Sorted, so that a folder comes before those inside it."""
    found: set[str] = set()
    for node in layer.list_at("folders"):
        with problems.collecting():
            pattern = node.text().removeprefix("~/").removeprefix("./").rstrip("/")
            if (
                pattern in ("", ".")
                or pattern[0] == "/"
                or ".." in pattern.split("/")
                or "\0" in pattern
            ):
                raise Invalid(node.at, "a folder must lie beneath this one", "bad-pattern")
            try:
                paths = [path for path in top.glob(pattern.removeprefix("!")) if path.is_dir()]
            except (ValueError, NotImplementedError, OSError) as error:
                raise Invalid(node.at, f"bad folder pattern: {error}", "bad-pattern") from None
            names = {
                path.relative_to(top).as_posix()
                for path in paths
                if _is_package(path, top, pattern)
                and ("**" not in pattern or (path / "hooks.yaml").is_file())
            }
            found = found - names if pattern[0] == "!" else found | names
            if not names and pattern[0] != "!":
                problems.warn(node.at, f"no folder matches `{node.text()}`", "no-folder")
    return sorted(found, key=lambda name: name.split("/"))


def _is_package(path: Path, top: Path, pattern: str) -> bool:
    parts, named = path.relative_to(top).parts, pattern.split("/")
    hidden = any((part[0] == "." or part in _NO_PACKAGE) and part not in named for part in parts)
    # From behind a link, `..` would not lead back to the root's hooks.
    return (
        bool(parts) and not hidden and os.path.realpath(path) == str(top.resolve().joinpath(*parts))
    )


def _each_meant(
    layer: Layer, known: list[str], problems: Problems
) -> list[tuple[Definition, bool]]:
    """`pack/*` stands for each earlier rule of that pack. The other entries come after it."""
    for_packs, others = [], []
    for new, understood in definitions_in(layer, problems):
        names = [name for name in dict.fromkeys(known) if name.startswith(new.name[:-1])]
        if new.name.endswith("/*") and names:
            for_packs += [(evolve(new, name=name), understood) for name in names]
        else:
            others.append((new, understood))
    return for_packs + others


def _add_layer(stack: Stack, layer: Layer, folder: str, problems: Problems) -> None:
    _add_programs(stack, layer, problems)
    definitions = stack.definitions
    for new, understood in _each_meant(layer, [one.name for one in definitions.values()], problems):
        new = evolve(new, folder=folder)
        old = _nearest_definition(definitions, new)
        if old and is_locked(old, new, problems):
            continue
        if old and old.folder != folder:
            if old.action_name == "native":
                message = "a native rule of the root cannot be changed for one folder"
                problems.error(new.at, message, "native-override")
                continue
            definitions[old.full_name] = evolve(old, except_in=(*old.except_in, folder))
            old = evolve(old, folder=folder, except_in=())
        if old:
            definitions[new.full_name] = changed(old, new)
        elif stands_alone(
            new, understood, [] if "event" in new.keys else list(definitions), problems
        ):
            definitions[new.full_name] = new
        if new.full_name in definitions and layer.audit:
            definitions[new.full_name] = audited(
                definitions[new.full_name], not old, layer.audit, problems
            )


def _nearest_definition(definitions: dict[str, Definition], new: Definition) -> Definition | None:
    folder = new.folder
    while folder and f"{folder}:{new.name}" not in definitions:
        folder = folder.rpartition("/")[0]
    return definitions.get(f"{folder}:{new.name}" if folder else new.name)


def _add_programs(stack: Stack, layer: Layer, problems: Problems) -> None:
    if "programs" in layer.keys:
        with problems.collecting():
            add_programs(stack.programs, layer.keys["programs"], problems)


def _add_options(stack: Stack, layer: Layer, problems: Problems) -> None:
    if "options" not in layer.keys:
        return
    with problems.collecting():
        options = read_options(Options, layer.keys["options"], "`options`", problems)
        if options:
            given = {
                k: v for k, v in plain_options(options).items() if k in layer.keys["options"].keys
            }
            given["redact"] = [*(stack.options.redact or []), *(options.redact or [])]
            stack.options = evolve(stack.options, **given)
            stack.given_options |= set(layer.keys["options"].keys) & set(given)


def load_local_stack(source: Source, beneath: dict[str, Stack], problems: Problems) -> Stack:
    """The local file's own rules, and its versions of the project's and the user's."""
    project = beneath["project"]
    stack = Stack(options=project.options, replaces={"project": [], "user": []})
    stack.files = {source.path.resolve(), *project.files}
    stack.inherited = {**beneath["user"].definitions, **project.definitions}
    stack.inherited_files = project.files
    stack.programs = {**beneath["user"].programs, **project.programs}
    inherited: dict[str, list[tuple[str, Definition]]] = {}
    for scope, other in beneath.items():
        for old in other.definitions.values():
            for name in {old.name, old.full_name}:
                inherited.setdefault(name, []).append((scope, old))
    for layer in Loader(problems, stack.files, None).layers_of(source):
        _add_options(stack, layer, problems)
        _add_programs(stack, layer, problems)
        _warn_ignored(layer, ("agents", "folders"), problems)
        known = [old.name for olds in inherited.values() for _, old in olds]
        for new, understood in _each_meant(layer, [*known, *stack.definitions], problems):
            if new.name in inherited and not layer.source.pack:
                for scope, old in inherited[new.name]:
                    _replace(stack, scope, old, new, problems)
            elif new.name in stack.definitions:
                if not is_locked(stack.definitions[new.name], new, problems):
                    stack.definitions[new.name] = changed(stack.definitions[new.name], new)
            elif stands_alone(new, understood, [*inherited, *stack.definitions], problems, True):
                stack.definitions[new.name] = (
                    audited(new, True, layer.audit, problems) if layer.audit else new
                )
    return stack


def _replace(
    stack: Stack, scope: str, old: Definition, new: Definition, problems: Problems
) -> None:
    if is_locked(old, new, problems):
        return
    if old.action_name == "native":
        message = f"`{old.name}` is native, and so stands in the {scope}'s settings as written"
        problems.warn(new.at, message + ": it cannot be changed from here", "native-override")
        return
    name = old.full_name
    if scope == "user" and name in stack.replaces["project"]:
        old = evolve(old, name=f"{old.name} (user)")
    stack.definitions[old.full_name] = changed(stack.definitions.get(old.full_name, old), new)
    if name not in stack.replaces[scope]:
        stack.replaces[scope].append(name)
