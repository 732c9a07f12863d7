"""A project as release 0.1.0 left it."""

import shutil
import tarfile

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
