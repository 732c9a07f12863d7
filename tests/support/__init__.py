"""What tests share: a scratch project, mock servers, the real client."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
SHARED = REPOSITORY.parent / "shared"
CASES = REPOSITORY / "tests/cases"
# Put together here, so that secret scanners find nothing in the repository.
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name


def missing(what):
    """Skips the test, but fails it in CI, where everything is installed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def needs(program):
    return shutil.which(program) or missing(program)


def newer_git():
    """One that knows the reftable format."""
    for program in filter(None, (os.environ.get("HOOKC_TEST_GIT"), shutil.which("git"))):
        version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if [int(part) for part in re.findall(r"\d+", version)[:2]] >= [2, 45]:
            return program
    return missing("git 2.45 or newer (HOOKC_TEST_GIT may name it)")


def shared_settings():
    files = sorted((SHARED / "data/settings").glob("*.json"))
    absent = pytest.param(None, marks=pytest.mark.skip(reason="../shared/data/settings is absent"))
    return [pytest.param(file, id=file.stem) for file in files] or [absent]


def blocks_in(page):
    """A Markdown page's fenced blocks: their language and their text."""
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", page.read_text())


def eventually(probe, seconds=30):
    """The probe's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
