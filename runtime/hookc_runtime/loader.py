"""Imports the runtime's modules from one cache file in the state folder.

That spares the import system's search, and keeps bytecode out of the project. The file has a
checksum, a length, a head (this module's code and an index), then the values. Each value has a
checksum too, and is read only when it is needed. The file can always be made again.
"""

import builtins
import gc
import marshal
import sys
from _imp import source_hash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, BinaryIO

LAST_LINE = "# End of the generated file."
MAX_CACHE = 8 * 2**20
_PACKAGES = ("hookc_runtime", "hookc_runtime.shell", "hookc_runtime.actions")
_LAZY_ANNOTATIONS = 1 << 24  # what `from __future__ import annotations` does, with no import
_stat = __import__("nt" if sys.platform == "win32" else "posix").stat
_usual_import = builtins.__import__


def _source(path: str) -> bytes:
    with open(path, "rb") as file:
        source = file.read()
    if LAST_LINE.encode() not in source[-80:]:  # half a module may compile, and decide wrongly
        raise ImportError(f"{path} is missing or damaged. Run `hookc apply --force`")
    return source


def _compiled(source: bytes, path: str) -> "Any":
    source = source.replace(b"from __future__ import annotations", b"")
    code = compile(source, path, "exec", _LAZY_ANNOTATIONS, True, 2)
    return _without_positions(code) if sys.version_info >= (3, 11) else code


def _without_positions(code: "Any") -> "Any":
    """They are a quarter of what there is to load, and no traceback is ever shown."""
    inner = [_without_positions(one) if type(one) is type(code) else one for one in code.co_consts]
    return code.replace(co_linetable=b"", co_consts=tuple(inner))


class Loader:
    def __init__(self, main_file: str, name: str, file: "BinaryIO", index: "Any") -> None:
        self.root = main_file[: -len("hookc_runtime/__main__.py")]
        self.name, self.file, self.values_at = name, file, file.tell()
        self.index = index  # key -> stamp, offset, size, checksum
        self.added: dict[str, tuple[object, bytes]] = {}

    def start(self, own_code: "Any") -> None:
        gc.disable()  # a run is too short to gain from collecting
        builtins.__import__ = self.own_import
        vars(self.module("hookc_runtime.cache"))["remember"] = self.remember
        self.module("hookc_runtime.main").main(sys.argv[1:4], lambda: self.save(own_code))

    def stored(self, key: str) -> bytes:
        _, offset, size, checksum = self.index[key]
        self.file.seek(self.values_at + offset)
        data = self.file.read(size)
        return data if source_hash(0, data) == checksum else b""

    def remember(self, key: str, stamp: object, build: "Callable[[], Any]") -> "Any":
        data = self.stored(key) if key in self.index and self.index[key][0] == stamp else b""
        if not data:
            data = marshal.dumps(build())
            self.added[key] = (stamp, data)
        return marshal.loads(data)

    def module(self, name: str) -> "ModuleType":
        if name not in sys.modules:
            path = self.root + name.replace(".", "/") + "/__init__" * (name in _PACKAGES) + ".py"
            about = _stat(path)
            stamp = (about.st_size, about.st_mtime_ns, about.st_ctime_ns)
            module = sys.modules[name] = type(sys)(name)
            try:
                exec(
                    self.remember(name, stamp, lambda: _compiled(_source(path), path)), vars(module)
                )
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def own_import(self, name: str, *details: "Any", **named: "Any") -> "ModuleType":
        """The runtime imports its own modules only in the form `from a.b import c`."""
        if not name.startswith("hookc_runtime"):
            return _usual_import(name, *details, **named)
        module = self.module(name)
        for inner in details[2] if name in _PACKAGES else ():
            if inner not in vars(module):
                setattr(module, inner, self.module(f"{name}.{inner}"))
        return module

    def save(self, own_code: "Any") -> None:
        """`own_code` is this module as it was started, from the cache or from its source."""
        if not self.added:
            return
        kept = {key: (entry[0], self.stored(key)) for key, entry in self.index.items()}
        index, values = {}, bytearray()
        for key, (stamp, data) in {**kept, **self.added}.items():
            index[key] = (stamp, len(values), len(data), source_hash(0, data))
            values += data
        own_code = _compiled(own_code, "loader.py") if type(own_code) is bytes else own_code
        head = marshal.dumps((own_code, index))
        whole = source_hash(0, head) + b"%7d" % len(head) + head + values
        self.file.close()
        write = self.module("hookc_runtime.state").write
        write(self.name, whole if len(whole) < MAX_CACHE else b"", 60)
