"""Started by a launcher: python __main__.py FOLDER EVENT ON_ERROR STATE_FOLDER

Python compiles this file on every run, so all it does is to start loader.py, from its cache.
"""

import marshal
import sys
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
