"""One hooks.yaml or pack, and the files that it uses."""

import os
from pathlib import Path

from attrs import frozen

from hookc.failure import read_text
from hookc.language.diagnostics import Invalid, Pack, Problems, Source, nearest
from hookc.language.nodes import Node, load_nodes
from hookc.language.secret_lists import fill_in_lists

VERSION = 1
TOP_KEYS = ("version", "agents", "use", "folders", "options", "rules")
MAX_USE_DEPTH = 30
PACKS = Path(__file__).parent.parent / "packs"


def pack_names() -> list[str]:
    return sorted(path.stem for path in PACKS.glob("*.yaml"))


def pack_source(name: str) -> Source:
    return Source(f"pack {name}", PACKS / f"{name}.yaml", pack=Pack(name))


@frozen
class Layer:
    source: Source
    keys: dict[str, Node]

    def list_at(self, key: str) -> list[Node]:
        return [] if key not in self.keys or self.keys[key].is_null else self.keys[key].items()


def read_layer(source: Source, problems: Problems) -> Layer:
    keys: dict[str, Node] = {}
    with problems.collecting():
        node = load_nodes(read_text(source.path, source.shown), source, problems)
        if source.pack:
            fill_in_lists(node)
        given = node.known_keys(TOP_KEYS, "the file", problems)
        if "version" in given and given["version"].text() not in (f"{VERSION}", f"{VERSION}.0"):
            message = f"this hookc reads version {VERSION}, not {given['version'].text()}"
            raise Invalid(given["version"].at, message + ". Upgrade hookc", "bad-version")
        keys = given
    return Layer(source, keys)


def layers_of(
    source: Source, seen: set[Path], problems: Problems, using: tuple[Source, ...] = ()
) -> list[Layer]:
    """The file's layers, weakest first. What is in `seen` was loaded before, and is left out."""
    layer, found = read_layer(source, problems), []
    chain = (*using, source)
    for node in layer.list_at("use"):
        with problems.collecting():
            used = _used(node, source)
            place = used.path.resolve()
            if any(place == earlier.path.resolve() for earlier in chain):
                names = " -> ".join(earlier.shown for earlier in (*chain, used))
                raise Invalid(node.at, f"`use` goes round in a cycle: {names}", "use-cycle")
            if len(chain) > MAX_USE_DEPTH:
                raise Invalid(
                    node.at, f"`use` is nested more than {MAX_USE_DEPTH} deep", "too-deep"
                )
            if place not in seen:
                seen.add(place)
                found += layers_of(used, seen, problems, chain)
    return [*found, layer]


def _used(node: Node, user: Source) -> Source:
    name = node.text()
    if name.lower() in pack_names():
        return pack_source(name.lower())
    if "/" not in name and not name.lower().endswith((".yaml", ".yml")):
        raise Invalid(
            node.at, f"unknown pack `{name}`{nearest(name, pack_names())}", "unknown-pack"
        )
    path = user.path.parent / os.path.expanduser(name)
    if "\0" in name or not os.path.isfile(path):
        raise Invalid(node.at, f"there is no file `{name}`", "missing-file")
    shown = os.path.normpath(os.path.join(os.path.dirname(user.shown), name))
    return Source(Path(shown).as_posix(), path, user.base)
