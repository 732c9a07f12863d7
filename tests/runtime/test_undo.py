"""`save` and `hookc undo`. Each line runs for real, in the scratch project."""

import itertools
import re
import shutil
import sys
import time

import pytest

from support.agents import EVERY_AGENT, Codex
from support.killing import KILLED
from support.project import HOOK_PYTHON
from support.trees import tree


@pytest.fixture
def furnished(project):
    project.apply(EVERY_AGENT + "use: [undo, secrets]")
    project.write("src/a.py", "committed")
    project.write(".gitignore", "*.log\nnode_modules\n")
    project.commit()
    project.write("src/a.py", "changed")
    project.write("src/deep/x.log", "ignored")
    project.write("notes/é\n.md", b"\0" * 2_000_000).chmod(0o640)
    project.write("notes/run", "x", executable=True)
    project.write("notes/node_modules/big", "again")
    project.write("other", "other")
    (project / "notes/empty").mkdir(0o750)
    (project / "notes/link").symlink_to("../gone")
    return project


def lose(project, line):
    assert all(reply.silent for reply in project.carry_out(line))


@pytest.mark.parametrize("line", [
    "rm -rf notes", "rm notes/r* notes/link", "cd notes && rmdir empty", "echo x > other", "echo x | tee other", "cp other notes/run",
    "mv other notes/run", "sed -i s/a/b/ src/a.py", "truncate -s 0 other", "find . -name '*.log' -delete", "find . -name 'x*' | xargs rm",
    "git reset --hard", "git clean -fd", "git clean -fdx src", "git checkout -- .", "git restore src/a.py", "git rm -qf src/a.py",
    "rm -r notes && echo x > notes", "rm -r notes && ln -s src notes", "rm other && mkdir -p other/new",
    "git ls-files -oz --exclude-standard | xargs -0 rm", "rm $(git ls-files -o src)", "ls | grep -e oth -e not | xargs rm -r",
    "grep -rl ignored src | xargs -I{} rm {}", "for f in $(grep -l other ot*); do rm $f; done", "git status -s | cut -c4- | xargs rm -r",
    'git ls-files -o src | while read f; do rm "$f"; done', "find src -type f | grep log | xargs rm",
])  # fmt: skip
def test_undo_brings_it_back_and_can_itself_be_undone(furnished, line):
    before = tree(furnished)
    lose(furnished, line)
    after = tree(furnished)
    assert after != before
    furnished.hookc("undo")
    assert tree(furnished) == before
    furnished.hookc("undo")
    assert tree(furnished) == after


@pytest.mark.parametrize("line", ["rm .gitignore", "echo x >> other", "echo x > new", "mv other new", "touch other", "rm -r notes/node_modules", "git clean -n", 'rm "$(mktemp)"', "ls .gitignore | xargs rm", "sudo rm .gitignore"])  # fmt: skip
def test_what_needs_no_saving(furnished, line):
    assert furnished.bash(line).silent and furnished.json("undo", "--list")["saves"] == []


@pytest.mark.parametrize("line", ["grep -rl ignored . | xargs rm", "fd -I -e log -x rm", "rm $(cat list)"])  # fmt: skip
def test_of_what_could_be_listed_only_what_is_gone_comes_back(furnished, line):
    assert furnished.bash(line).silent
    (furnished / "src/deep/x.log").unlink()
    furnished.bash(line, "PostToolUse", tool_response={})
    furnished.write("other", "later work")
    assert furnished.json("undo")["restored"] == [str(furnished / "src/deep/x.log")]
    assert (furnished / "other").read_text() == "later work"


def test_a_listed_folder_behind_a_link_is_saved_once(furnished):
    (furnished / "via").symlink_to("src")
    saves = furnished.json("explain", "grep -rl ignored via/deep | xargs rm")["saves"]
    assert saves == ["src/deep/x.log"]


def test_file_tools_ids_and_paths(furnished):
    furnished.file_tool("Write", "other", content="new")
    furnished.write("other", "new")
    furnished.file_tool("Write", "other", "PostToolUse", content="new", tool_response={})
    Codex(furnished).before(("patch", "*** Delete File: notes/run\n*** Delete File: src/a.py"))
    (furnished / "notes/run").unlink()
    (furnished / "src/a.py").unlink()
    assert furnished.json("undo", "run", cwd="notes")["restored"] == [str(furnished / "notes/run")]
    furnished.hookc("undo", furnished.json("undo", "--list")["saves"][-1]["id"])
    assert (furnished / "other").read_text() == "other" and not (furnished / "src/a.py").exists()
    assert "no save has" in furnished.hookc("undo", "nothing", status=1).stderr


def test_it_survives_the_project_and_needs_nothing_installed(furnished):
    before = tree(furnished)
    lose(furnished, "rm -r notes")
    furnished.run(
        "sh",
        ".claude/hooks/hookc/hook.sh",
        "undo",
        env={"PATH": "/usr/bin:/bin", "HOOKC_PYTHON": HOOK_PYTHON},
    )
    assert tree(furnished) == before
    furnished.bash("cd .. && rm -rf 'my project'")
    shutil.rmtree(furnished.root)
    furnished.hookc("undo", cwd=furnished.home)
    assert tree(furnished) == before and "work" in furnished.git("log")


def test_copies_are_private_and_stored_once(furnished):
    shutil.copy(furnished / "notes/é\n.md", furnished / "twin")
    furnished.bash("rm -r notes")
    furnished.bash("rm twin")
    kept = list((furnished.state / "hookc-undo").rglob("*"))
    assert not any(path.stat().st_mode & 0o077 for path in kept)
    assert sum(path.stat().st_size for path in kept) < 2_100_000
    assert (
        furnished.bash(f"cat {max(kept, key=lambda path: path.stat().st_size)}").decision == "deny"
    )
    assert "notes/run" in furnished.json("explain", "rm -r notes")["saves"]


def test_the_bounds(project):
    project.rule("event: PreToolUse, save: {max_size: 25kB, keep: 2s}")

    def copies():
        return [path for path in project.state.rglob("contents/*") if path.stat().st_size == 10_000]

    for number in range(4):
        project.write("a", str(number) * 10_000)
        project.carry_out("rm a")
    assert len(copies()) == 2
    time.sleep(3.1)
    project.write("a", "new" * 1000)
    project.carry_out("rm a")
    assert not copies()
    project.write("a", "x" * 30_000)
    reply = project.bash("rm a")
    assert reply.decision == "ask" and "`max_size`" in reply.reason


def test_a_save_that_cannot_be_written_asks(furnished):
    small_files = ("sh", "-c", 'trap "" XFSZ; ulimit -f 1000; exec sh "$@"', "sh")
    assert furnished.bash("rm -r notes", shell=small_files).decision == "ask"
    assert all(path.stat().st_size < 10_000 for path in furnished.state.rglob("contents/*"))


@pytest.mark.sweep
def test_killed_at_every_step_it_loses_nothing(furnished):
    before, folder = tree(furnished), str(furnished / ".claude/hooks/hookc")
    payload = furnished.payload(
        "PreToolUse", tool_name="Bash", tool_input={"command": "rm -r notes"}
    ).decode()

    def survives(at, *arguments):
        done = furnished.run(
            sys.executable, "-Bc", KILLED, str(at), *arguments, stdin=payload, status=None
        )
        return done.returncode != 9

    for at in itertools.count(1):
        shutil.rmtree(furnished.state, ignore_errors=True)
        finished = survives(at, folder, "PreToolUse")
        assert tree(furnished) == before
        lose(furnished, "rm -r notes")
        assert survives(10**6, "undo") and tree(furnished) == before, at
        if finished:
            break
    assert at > 8
    for at in itertools.count(1):
        lose(furnished, "rm -r notes; mkdir notes; echo since > notes/run")
        if survives(at, "undo"):
            break
        assert survives(10**6, "undo") and tree(furnished) == before, at
        assert survives(10**6, "undo") and (furnished / "notes/run").read_text() == "since\n", at
        assert survives(10**6, "undo") and tree(furnished) == before, at
    assert at > 8


@pytest.mark.parametrize(
    "line", ["git reset --hard", "git checkout HEAD -- src", "git rm -rqf src"]
)
def test_a_staged_version_that_differs_from_the_file_comes_back(furnished, line):
    furnished.git("add", "src/a.py")
    furnished.write("src/a.py", "changed again")
    lose(furnished, line)
    furnished.hookc("undo")
    assert (furnished / "src/a.py").read_text() == "changed again"
    assert furnished.git("show", ":src/a.py") == "changed"


def test_what_was_staged_since_is_kept_and_the_older_version_is_named(furnished):
    furnished.git("add", "src/a.py")
    furnished.write("src/a.py", "changed again")
    lose(furnished, "git reset --hard")
    furnished.write("src/a.py", "newer")
    furnished.git("add", "src/a.py")
    blob = re.search(r"`git show (\w+)`", furnished.hookc("undo", "--force").stdout)[1]
    assert [furnished.git("show", one) for one in (":src/a.py", blob)] == ["newer", "changed"]
