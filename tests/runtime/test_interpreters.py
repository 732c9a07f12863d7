"""The runtime leans on CPython's private modules only where CI has tried them."""

import json
import re

import pytest

from hookc_runtime.base.interpreter import TESTED
from support import REPOSITORY
from support.project import HOOK_PYTHON

RULES = "use: [destructive, git, secrets, self-protect]"
# Stands in for the interpreter: runs `setup`, then what the launcher asked for.
WRAPPER = """
import sys
words = sys.argv[1:]
while words[0] != "-c" and not words[0].endswith(".py"):
    del words[0]
if "realpath" in words[1]:
    print({path!r}, end="")
    sys.exit()
{setup}
if words[0] == "-c":
    sys.argv = ["-c", *words[2:]]
    exec(words[1], {{"__name__": "__main__"}})
else:
    sys.argv = words
    exec(open(words[0]).read(), {{"__name__": "__main__", "__file__": words[0]}})
"""
NEXT_YEAR = """
import builtins
sys.version_info = (3, 99, 0, "final", 0)
sys.hexversion = 0x036300F0
usual = builtins.__import__
def refusing(name, *rest, **named):
    asker = (rest[0] if rest and rest[0] else sys._getframe(1).f_globals).get("__name__", "")
    if name in ("_json", "_sre", "_imp", "_signal", "posix") and asker.startswith(("hookc", "__main__")):
        raise SystemExit(f"{asker} took {name}")
    return usual(name, *rest, **named)
builtins.__import__ = refusing
"""
LISTING = """
import posix
leave = posix._exit
def listing(status):
    open(posix.environ[b"HOME"] + b"/modules", "w").write(" ".join(sys.modules))
    leave(status)
posix._exit = listing
"""


def wrap_python(project, setup):
    path = project.tools / "wrapped"
    source = project.write(project.home / "wrapper.py", WRAPPER.format(path=str(path), setup=setup))
    project.tool("wrapped", f'exec "{HOOK_PYTHON}" -I -S -X utf8 "{source}" "$@"')
    project.env["HOOKC_PYTHON"] = str(path)


def test_a_python_that_ci_has_never_run_gets_the_same_decisions(project):
    project.apply(RULES)
    wrap_python(project, NEXT_YEAR)
    for _ in range(2):  # cold, and with whatever it has cached
        assert project.bash("git -C . push '-f'").decision == "deny"
        assert project.bash("echo 'git push -f' $A").silent
    assert [record["errors"] for record in project.log()] == [[]] * 4


def test_the_common_path_imports_nothing_slow(project):
    about = "import sys, json; print(json.dumps([sys.implementation.name, sys.version_info[:2]]))"
    name, version = json.loads(project.run(HOOK_PYTHON, "-c", about).stdout)
    if name != "cpython" or tuple(version) not in TESTED or project.env["HOOKC_NO_INTERNALS"]:
        pytest.skip("this interpreter takes the public modules")
    project.apply(RULES)
    wrap_python(project, LISTING)
    for line in ("git -C . push origin main --force", 'cd src && grep -rn "a" . | head -20'):
        project.bash(line)
        project.bash(line)
        loaded = set((project.home / "modules").read_text().split())
        assert "marshal" in loaded and loaded.isdisjoint(("os", "re", "json", "typing"))


def test_ci_runs_every_version_whose_internals_are_used():
    (listed,) = re.findall(r"CPYTHONS = (.*)", (REPOSITORY / "noxfile.py").read_text())
    assert json.loads(listed) == [f"{major}.{minor}" for major, minor in TESTED]
