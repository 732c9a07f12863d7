"""Imports the runtime's modules from the archive that holds them all, through a cache.

The launcher runs this module first, from its source or from the cache, and then calls
`start`. The cache spares compiling and the import system's search, and keeps bytecode out of the
project. It has a checksum, a length, a head (this code and an index), then the values. Each value
has a checksum too, and is read only when it is needed. The cache can always be made again.
"""

import builtins
import gc
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, BinaryIO

HEADING = "\n# ==== "  # starts the line that names the next module
SOURCES = "runtime.py"  # in runtime.zip
MAX_CACHE = 8 * 2**20
_usual_import = builtins.__import__


class Bundle:
    """runtime.zip, which is read only when the cache lacks something."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._sources: dict[str, str] = {}

    def sources(self) -> "dict[str, str]":
        """By each module's own path."""
        if not self._sources:
            with _usual_import("zipfile").ZipFile(self.path) as archive:
                text = archive.read(SOURCES).decode()  # which fails if it is damaged
            for section in text.split(HEADING)[1:]:
                heading, _, source = section.partition("\n")
                self._sources[heading.split()[0]] = source
        return self._sources

    def names(self) -> "set[str]":
        return {path[:-3].replace("/", ".") for path in self.sources()}

    def code(self, name: str) -> "Any":
        lazy_annotations = _usual_import("__future__").annotations.compiler_flag
        path = name.replace(".", "/") + ".py"
        return compile(self.sources()[path], path, "exec", lazy_annotations, True, 2)


def start(name: str, cache: "BinaryIO | None", index: "Any") -> None:
    """`name` is the cache's path. Only an interpreter whose internals are used finds one there."""
    bundle, has_internals = Bundle(sys.argv[1] + "/runtime.zip"), True
    if cache is None:
        about: dict[str, Any] = {}
        exec(bundle.code("hookc_runtime.base.interpreter"), about)
        has_internals = about["HAS_INTERNALS"]
    loader = Loader(bundle, name if has_internals else name + "-public", has_internals)
    if cache is None:
        loader.open_cache()
    elif index[0] == loader.stamp:
        loader.cache, loader.values_at, loader.index = cache, cache.tell(), index[1]
    else:  # the file has changed, and perhaps this very code with it
        fresh: dict[str, Any] = {}
        exec(bundle.code("hookc_runtime.loader"), fresh)
        fresh["start"](name, None, None)
    loader.run()


class Loader:
    def __init__(self, bundle: Bundle, name: str, has_internals: bool) -> None:
        self.bundle, self.name = bundle, name
        system = "os" if not has_internals else "nt" if sys.platform == "win32" else "posix"
        about = _usual_import(system).stat(bundle.path)
        self.stamp = (about.st_size, about.st_mtime_ns, about.st_ctime_ns)
        self.checksum = _fast_checksum if has_internals else _public_checksum
        self.cache: BinaryIO | None = None
        self.values_at = 0
        self.index: dict[str, Any] = {}  # key -> stamp, offset, size, checksum
        self.added: dict[str, tuple[object, bytes]] = {}
        self.modules: set[str] = set()

    def open_cache(self) -> None:
        try:
            file = open(self.name, "rb", 0)  # noqa: SIM115
            checksum, head = file.read(8), file.read(int(file.read(7)))
            stamp, index = marshal.loads(head if checksum == self.checksum(head) else b"")[1]
        except (OSError, ValueError, EOFError):
            return
        if stamp == self.stamp:
            self.cache, self.values_at, self.index = file, file.tell(), index

    def run(self) -> None:
        if sys.implementation.name == "cpython":  # which frees most things without a collection
            gc.disable()
        self.modules = self.remember("modules", None, self.bundle.names)
        builtins.__import__ = self.own_import
        vars(self.module("hookc_runtime.base.cache"))["remember"] = self.remember
        if sys.argv[3] == "by-hand":
            gc.enable()
            sys.exit(80 + self.module("hookc_runtime.verbs").run(sys.argv[1], sys.argv[6:]))
        self.module("hookc_runtime.main").main(sys.argv[1], *sys.argv[3:6], self.save)

    def stored(self, key: str) -> bytes:
        _, offset, size, checksum = self.index[key]
        if self.cache is None:
            return b""
        self.cache.seek(self.values_at + offset)
        data = self.cache.read(size)
        return data if self.checksum(data) == checksum else b""

    def remember(self, key: str, stamp: object, build: "Callable[[], Any]") -> "Any":
        data = self.stored(key) if key in self.index and self.index[key][0] == stamp else b""
        if not data:
            data = marshal.dumps(build())
            self.added[key] = (stamp, data)
        return marshal.loads(data)

    def module(self, name: str) -> "ModuleType":
        """A folder is a module with nothing in it."""
        if name not in sys.modules:
            module = sys.modules[name] = type(sys)(name)
            try:
                if name in self.modules:
                    exec(self.remember(name, None, lambda: self.bundle.code(name)), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def own_import(self, name: str, *details: "Any", **named: "Any") -> "ModuleType":
        """The runtime imports its own modules only in the form `from a.b import c`."""
        if not name.startswith("hookc_runtime"):
            return _usual_import(name, *details, **named)
        module = sys.modules.get(name) or self.module(name)
        if name not in self.modules:
            for inner in details[2]:
                setattr(module, inner, self.module(f"{name}.{inner}"))
        return module

    def save(self) -> None:
        if not self.added:
            return
        own_code = self.remember("loader", None, lambda: self.bundle.code("hookc_runtime.loader"))
        kept = {key: (entry[0], self.stored(key)) for key, entry in self.index.items()}
        index, values = {}, bytearray()
        for key, (stamp, data) in {**kept, **self.added}.items():
            index[key] = (stamp, len(values), len(data), self.checksum(data))
            values += data
        head = marshal.dumps((own_code, (self.stamp, index)))
        whole = self.checksum(head) + b"%7d" % len(head) + head + values
        if self.cache:
            self.cache.close()
        name = "code/" + self.name.rpartition("/")[2]
        data = whole if len(whole) < MAX_CACHE else b""
        self.module("hookc_runtime.base.state").write(name, data, 60)


def _fast_checksum(data: bytes) -> bytes:
    return bytes(sys.modules["_imp"].source_hash(0, data))


def _public_checksum(data: bytes) -> bytes:
    return b"%08x" % _usual_import("zlib").crc32(data)
