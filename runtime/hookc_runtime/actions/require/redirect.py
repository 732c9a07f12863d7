"""Makes Python import the copy's code, where an editable install would lead it to the project's."""

from __future__ import annotations

import os

# Python runs a module of this name at its start, after it has read the installs' .pth files.
_SITECUSTOMIZE = """\
import importlib.util, os, sys

def in_copy(path):
    real = os.path.realpath(path)
    if not (real + os.sep).startswith(PROJECT + os.sep) or "site-packages" in real:
        return path
    return COPY + real[len(PROJECT):]

class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(cls) + 1:]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec and spec.has_location and in_copy(spec.origin) != spec.origin:
                return importlib.util.spec_from_file_location(name, in_copy(spec.origin))
            if spec:
                return spec

for folder in sys.path:
    if folder.endswith("-packages") and os.path.isdir(folder) and os.stat(folder).st_mtime > BEGAN:
        caches = os.path.join(folder, "__pycache__")
        if not os.path.isdir(caches) or os.stat(caches).st_mtime < os.stat(folder).st_mtime:
            open(DOUBT, "w").close()  # a package has come or gone during the turn
sys.path[:] = [in_copy(folder) if os.path.isabs(folder) else folder for folder in sys.path]
sys.meta_path.insert(0, Finder)
"""


def write_redirect(folder: str, project: str, copy: str, began: float) -> str:
    """Returns the folder to put on PYTHONPATH. A file `doubt` beside it voids the run."""
    values = {
        "PROJECT": os.path.realpath(project),
        "COPY": os.path.realpath(copy),
        "DOUBT": folder + "/doubt",
        "BEGAN": began,
    }
    os.makedirs(folder + "/python", exist_ok=True)
    with open(folder + "/python/sitecustomize.py", "w", encoding="ascii") as file:
        file.writelines([f"{name} = {value!a}\n" for name, value in values.items()])
        file.write(_SITECUSTOMIZE)
    return folder + "/python"
