"""One hooks.yaml or pack, and the files that it uses."""

import os
from pathlib import Path

from attrs import define, field, frozen

from hookc import __version__
from hookc.failure import read_text
from hookc.language.catalogue import with_effect
from hookc.language.diagnostics import Invalid, Pack, Position, Problems, Source, nearest
from hookc.language.model import MODES
from hookc.language.nodes import Node, load_nodes
from hookc.language.secret_lists import LISTS, fill_in_lists
from hookc.language.shelf import Shelf, read_git_use

VERSION = 1
TOP_KEYS = ("version", "requires", "agents", "use", "folders", "options", "programs", "rules")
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
    audit: Node | None = None  # the `mode` of the entry of `use` that audits it

    def list_at(self, key: str) -> list[Node]:
        return [] if key not in self.keys or self.keys[key].is_null else self.keys[key].items()


def read_layer(source: Source, problems: Problems) -> Layer:
    keys: dict[str, Node] = {}
    with problems.collecting():
        node = load_nodes(read_text(source.path, source.shown), source, problems)
        fill_in_lists(node, {**LISTS, "sql_clients": ["|".join(with_effect("runs-sql"))]})
        if "requires" in node.mapping():  # first, since a newer file may have keys that are new
            _check_requires(node.mapping()["requires"])
        given = node.known_keys(TOP_KEYS, "the file", problems)
        if "version" in given and given["version"].text() not in (f"{VERSION}", f"{VERSION}.0"):
            message = f"this hookc reads version {VERSION}, not {given['version'].text()}"
            raise Invalid(given["version"].at, message + ". Upgrade hookc", "bad-version")
        keys = given
    return Layer(source, keys)


def _check_requires(node: Node) -> None:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        wanted = SpecifierSet((">=" if node.text()[:1].isdigit() else "") + node.text())
    except InvalidSpecifier:
        raise Invalid(node.at, 'expected versions of hookc, such as ">=0.2"', "bad-value") from None
    if not wanted.contains(__version__, prereleases=True):
        message = f"this file requires hookc {wanted}, and this is hookc {__version__}"
        raise Invalid(node.at, message + ". Install such a version", "requires")


def is_audit(node: Node) -> bool:
    if node.text().lower() not in MODES:
        raise Invalid(
            node.at, f"unknown mode `{node.text()}`{nearest(node.text(), MODES)}", "bad-value"
        )
    return node.text().lower() == "audit"


@define
class Loader:
    """Follows `use`. A file is loaded once, and gets the mode of the entry nearest to the top."""

    problems: Problems
    seen: set[Path]
    shelf: Shelf | None  # None where packs from git cannot be used
    _modes: dict[Path, tuple[int, Node | None]] = field(factory=dict)

    def layers_of(self, source: Source) -> list[Layer]:
        """The file's layers, weakest first."""
        found = self._layers((source,), None)
        modes = [self._modes.get(layer.source.path.resolve(), (0, None))[1] for layer in found]
        return [Layer(one.source, one.keys, mode) for one, mode in zip(found, modes, strict=True)]

    def _layers(self, chain: tuple[Source, ...], audit: Node | None) -> list[Layer]:
        layer, found = read_layer(chain[-1], self.problems), []
        for node in layer.list_at("use"):
            with self.problems.collecting():
                used, mode = self._entry(node, chain[-1])
                place, mode = used.path.resolve(), mode or audit
                if any(place == earlier.path.resolve() for earlier in chain):
                    names = " -> ".join(earlier.shown for earlier in (*chain, used))
                    raise Invalid(node.at, f"`use` goes round in a cycle: {names}", "use-cycle")
                if len(chain) > MAX_USE_DEPTH:
                    raise Invalid(
                        node.at, f"`use` is nested more than {MAX_USE_DEPTH} deep", "too-deep"
                    )
                depth, earlier_mode = self._modes.get(place, (MAX_USE_DEPTH + 1, None))
                if len(chain) < depth or (len(chain) == depth and earlier_mode):
                    self._modes[place] = len(chain), mode
                if place not in self.seen:
                    self.seen.add(place)
                    found += self._layers((*chain, used), mode)
        return [*found, layer]

    def _entry(self, node: Node, user: Source) -> tuple[Source, Node | None]:
        if not isinstance(node.value, dict):
            name = node.text().lower()
            is_pack = name in pack_names() or not ("/" in name or name.endswith((".yaml", ".yml")))
            return _built_in(node) if is_pack else _file(node, user), None
        kinds = [key for key in ("git", "pack", "file") if key in node.value]
        if len(kinds) != 1:
            raise Invalid(node.at, "an entry of `use` has one of git, pack and file", "bad-value")
        more = ("ref", "path", "as") if kinds == ["git"] else ()
        given = node.known_keys((*kinds, *more, "mode"), "an entry of `use`", self.problems)
        audit = given["mode"] if "mode" in given and is_audit(given["mode"]) else None
        if kinds != ["git"]:
            return _built_in(given["pack"]) if "pack" in given else _file(
                given["file"], user
            ), audit
        if self.shelf is None or user.pack:
            where = "another pack" if user.pack else "hooks.local.yaml"
            raise Invalid(
                node.at, f"{where} cannot use a pack from git. Name it in hooks.yaml", "bad-value"
            )
        use = read_git_use(given)
        if use.name.lower() in (*pack_names(), "hookc"):
            raise Invalid(
                node.at,
                f"`{use.name}` is a built-in pack's name. Give this one an `as`",
                "bad-name",
            )
        return self.shelf.source_of(use, user.base), audit


def _built_in(node: Node) -> Source:
    name = node.text()
    if name.lower() not in pack_names():
        raise Invalid(
            node.at, f"unknown pack `{name}`{nearest(name, pack_names())}", "unknown-pack"
        )
    return pack_source(name.lower())


def _file(node: Node, user: Source) -> Source:
    name = node.text()
    path = user.path.parent / os.path.expanduser(name)
    refuse_leaving(path, node.at)
    if "\0" in name or not os.path.isfile(path):
        raise Invalid(node.at, f"there is no file `{name}`", "missing-file")
    shown = os.path.normpath(os.path.join(os.path.dirname(user.shown), name))
    return Source(Path(shown).as_posix(), path, user.base, user.pack)


def refuse_leaving(path: Path, at: Position) -> None:
    root = at.source.pack and at.source.pack.root
    if root and not Path(os.path.normpath(path)).is_relative_to(os.path.normpath(root)):
        raise Invalid(
            at, "a pack from git cannot name a path outside its repository", "outside-pack"
        )
