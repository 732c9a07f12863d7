"""The files that a diff or a one-liner names. Each line is run, and what it changes is the oracle."""

import sys

import pytest

from hookc_runtime.shell.programs.files import files_of
from hookc_runtime.shell.walk.walker import read_line
from support import needs

PLAIN = "--- db/a.sql.orig\t2026-01-01\n+++ db/a.sql\t2026-01-02\n@@ -1 +1 @@\n--- a\n+++ b\n"


@pytest.fixture
def patchable(project):
    for name in ("a.sql", "with space.sql", "gone.sql", "old.sql"):
        project.write(f"db/{name}", f"-- {name.removesuffix('.sql')}\n")
    project.commit()
    project.run("sh", "-c", "echo b | tee -a a.sql with* > new.sql; rm gone.sql", cwd="db")
    project.git("mv", "db/old.sql", "db/moved.sql")
    project.commit()
    project.write("../git.diff", project.git("diff", "HEAD~").encode())
    project.write("../plain.diff", PLAIN.encode())
    project.git("checkout", "-q", "HEAD~")
    return project


def foreseen(project, line, use):
    commands = read_line(line, str(project.root), str(project.home), str(project.root)).commands
    paths = {file.path for command in commands for file in files_of(command) if use in file.uses}
    return {path.removeprefix(f"{project.root}/") for path in paths}


def check(project, line):
    said = foreseen(project, line, "writes"), foreseen(project, line, "deletes")
    before = project.files()
    project.run("bash", "-c", line)
    after = project.files()
    assert said == ({name for name, _ in before.items() ^ after.items()}, {*before} - {*after})


@pytest.mark.parametrize(
    "line",
    [
        "git apply ../git.diff",
        "git apply --index --whitespace nowarn < ../git.diff",
        "cat ../git.diff | git apply",
        "cd db && git apply ../../git.diff",
        "git apply --check ../git.diff",
        "git apply --cached ../git.diff",
        "patch -p1 < ../git.diff",
        "patch -p 1 --dry-run -i ../git.diff",
        "patch -p0 -i ../plain.diff",
        "cd db && patch < ../../plain.diff",
        f"patch -d db -p1 <<'E'\n{PLAIN}E",
    ],
)
def test_a_diff(patchable, line):
    needs("patch")
    check(patchable, line)


def test_a_diff_in_reverse(patchable):
    patchable.git("checkout", "-q", "main")
    check(patchable, "git apply -R ../git.diff")


@pytest.mark.parametrize(
    "code",
    [
        "p = Path('db/a.sql')\np.write_text(p.read_text() + 'x')",
        "p = Path('db/a.sql'); p.read_text(); p = Path('b'); p.write_text('x')",
        "p = 'db/a.sql'\nwith open(p, 'w') as f: f.write('x')",
        "p = 'db/a.sql'\nprint(open(p).read(), open(p, 'rb').read())",
        "p = 'db/a.sql'\nfor p in []: open(p, 'w')",
        "p = Path('db/a.sql')\np.unlink()",
        "open('db/a.sql', 'r+').write('x')",
        "os.remove('db/a.sql')",
        "os.rename('db/a.sql', 'b')",
        "shutil.move('db/a.sql', 'b')",
        "shutil.copy('db/a.sql', 'b')",
        "'db/a.sql'.replace('db/a.sql', 'b')",
        "names = ['db/a.sql']; names.remove('db/a.sql')",
    ],
)
def test_a_python_script(patchable, code):
    patchable.tool("python3", f'exec {sys.executable} "$@"')
    check(patchable, f"python3 - <<'E'\nimport os, shutil\nfrom pathlib import Path\n{code}\nE")
