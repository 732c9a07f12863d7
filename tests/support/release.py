"""Projects as earlier releases left them."""

import shutil
import tarfile
from contextlib import contextmanager

from filelock import FileLock

from compatibility.capture import BASE
from support import REPOSITORY
from support.project import Project


def unpacked(tmp_path):
    project = Project(tmp_path, "project", git=False)
    with tarfile.open(REPOSITORY / "tests/compatibility/v1/release.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    for path in (project / ".claude/settings.local.json", project.state / "log/hookc.jsonl"):
        path.write_text(path.read_text().replace(str(BASE), str(tmp_path)))
    # The hooks of that release do not start on Python 3.15.
    project.env["HOOKC_PYTHON"] = shutil.which("python3", path="/usr/bin:" + project.env["PATH"])
    return project


@contextmanager
def unpacked_in_place(version):
    """Where it was captured, since records are named by the project's path."""
    with FileLock(f"{BASE}.lock"):
        shutil.rmtree(BASE, ignore_errors=True)
        project = Project(BASE, "project", git=False)
        with tarfile.open(REPOSITORY / f"tests/compatibility/{version}/release.tar.xz") as archive:
            archive.extractall(BASE, filter="data")
        yield project
        shutil.rmtree(BASE)
