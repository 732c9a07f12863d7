"""Started by a launcher: python __main__.py FOLDER EVENT ON_ERROR STATE_FOLDER

Python compiles this file on every run, so it is short. It loads the other modules from one
cache file in the state folder, which spares the import system's search and keeps bytecode out
of the project.
"""

import _imp
import marshal
import sys

os = __import__("nt" if sys.platform == "win32" else "posix")
root = __file__[: -len("hookc_runtime/__main__.py")]
key = _imp.source_hash(0, (root + sys.version).encode("utf-8", "replace")).hex()
entries = {}
try:
    with open(f"{sys.argv[4]}/code/{key}", "rb", 0) as file:
        checksum, data = file.read(8), file.read()
    if checksum == _imp.source_hash(0, data):
        entries = marshal.loads(data)
except OSError:
    pass
loaded = dict(entries)


class Loader:
    def find_spec(self, name: str, *_: object) -> object:
        if name.startswith("hookc_runtime"):
            return type(sys.__spec__)(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        name = module.__name__  # type: ignore[attr-defined]
        path = root + name.replace(".", "/")
        path += "/__init__.py" if name.endswith(("_runtime", ".shell", ".actions")) else ".py"
        stat = os.stat(path)
        stamp = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        if name not in entries or entries[name][0] != stamp:
            with open(path, "rb") as file:
                # The flag does what this import does, without loading a module.
                source = file.read().replace(b"from __future__ import annotations", b"")
            entries[name] = (stamp, marshal.dumps(compile(source, path, "exec", 1 << 24, True, 2)))
        exec(marshal.loads(entries[name][1]), vars(module))


sys.meta_path.insert(0, Loader())  # type: ignore[arg-type]
__import__("hookc_runtime.cache").cache.entries = entries
__import__("hookc_runtime.main").main.main(sys.argv[1:4], key, loaded)
