"""Started by a launcher: python __main__.py FOLDER EVENT ON_ERROR STATE_FOLDER

Python compiles this file on every run, so all it does is to start loader.py, from its cache.
"""

import sys

if not (
    sys.implementation.name == "cpython"
    and sys.version_info < (3, 16)
    and "hookc_public" not in sys._xoptions
):
    import pathlib

    package = pathlib.Path(__file__).parent
    if not all(b"# End of the generated" in p.read_bytes()[-80:] for p in package.rglob("*.py")):
        sys.exit(1)
    sys.path.insert(0, str(package.parent))
    sys.dont_write_bytecode = True
    from hookc_runtime.main import main

    main(sys.argv[1:4], lambda: None)

import marshal
from _imp import source_hash

name = "code/" + source_hash(0, ascii(__file__ + sys.version).encode()).hex()
try:
    file = open(f"{sys.argv[4]}/{name}", "rb", 0)  # noqa: SIM115
    checksum, head = file.read(8), file.read(int(file.read(7)))
    loader, index = marshal.loads(head if checksum == source_hash(0, head) else b"")
except Exception:
    file = open(__file__[:-11] + "loader.py", "rb", 0)  # noqa: SIM115
    loader, index = file.read(), {}
exec(loader)
Loader(__file__, name, file, index).start(loader)  # type: ignore[name-defined]  # noqa: F821
