"""`apply` under kills, a full disk and company. The hooks keep working, and no file is lost."""

import itertools
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.release import unpacked

GUARD = "rules:\n  guard: {event: PreToolUse, match: {command: touch marker}, deny: No.}\n"
OLD = GUARD + "  old: {event: SessionStart, warn: Hi.}\n  n: {event: Stop, native: echo old}\n"
NEW = (
    GUARD
    + "  new: {event: [PostCompact, PreToolUse], warn: Hi.}\n  n: {event: Stop, native: echo new}\n"
)
# Runs `hookc apply`, and fails at the so-manyth change to a file.
SABOTAGE = """
import errno, os, sys
from hookc.build.plan import bundle, changes
from hookc.cli import main

how, left, upgrade = sys.argv[1], int(sys.argv[2]), sys.argv[3] == "upgrade"

def strike():
    global left
    left -= 1
    if left == 0 and how == "kill":
        os.kill(os.getpid(), 9)
    if left <= 0:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

def audit(event, details):
    if event in ("os.rename", "os.remove") and os.path.lexists(details[0]) and how == "kill":
        if "/hookc_runtime/" not in str(details[0]) or "main" in str(details[0]):
            strike()

sys.addaudithook(audit)
os.fsync = lambda _: strike() if how == "full" else None
bundle._HEADER += "# Another version.\\n" * upgrade
changes.__version__ += ".1" * upgrade
sys.argv[1:] = ["apply"]
main()
"""


def sabotaged(project, how, at, upgrade=""):
    return project.run(sys.executable, "-c", SABOTAGE, how, str(at), upgrade, status=None)


@pytest.mark.parametrize(("how", "upgrade"), [("kill", ""), ("kill", "upgrade"), ("full", "")])
@pytest.mark.sweep
def test_a_failure_at_each_write(project, how, upgrade):
    project.write(".claude/settings.json", '{"model": "mine"}')
    project.apply(OLD)
    shutil.copytree(project / ".claude", project.home / "start")
    project.write("hooks.yaml", NEW)
    sabotaged(project, how, 10**6, upgrade)
    finished = project.files()
    for at in itertools.count(1):
        shutil.rmtree(project / ".claude")
        shutil.copytree(project.home / "start", project / ".claude")
        done = sabotaged(project, how, at, upgrade)
        if done.returncode == 0:
            break
        assert how == "kill" or "No space left on device" in done.stderr
        assert project.settings()["model"] == "mine"
        assert project.bash("touch marker").decision == "deny", at
        for event in ("SessionStart", "PostCompact"):
            assert "could not run" not in project.fire(event).message, at
        assert sabotaged(project, how, 10**6, upgrade).returncode == 0, at
        assert project.files() == finished, at
    assert at > 4


@pytest.mark.sweep
def test_an_upgrade_from_the_first_release_that_is_killed_at_each_write(tmp_path):
    for at in itertools.count(1):
        project = unpacked(tmp_path / str(at))
        if sabotaged(project, "kill", at).returncode == 0:
            break
        for folder in (".", "api"):
            reply = project.bash("git stash drop; touch marker", started_in=folder)
            assert reply.reason.count("[") >= 2 and "could not run" not in reply.message, at
        assert project.bash("git stash drop").decision == "deny", at
        assert "could not run" not in project.prompt().message + project.stop().message, at
        project.hookc("apply")
        assert not list(project.root.rglob("runtime-*")), at
    assert at > 20


@pytest.mark.sweep
def test_a_first_apply_that_is_killed_is_finished_by_the_next(project):
    project.write("hooks.yaml", OLD)
    for at in itertools.count(1):
        shutil.rmtree(project / ".claude", ignore_errors=True)
        if sabotaged(project, "kill", at).returncode == 0:
            break
        assert project.bash("touch marker").decision in ("deny", None) and project.bash("ls").silent
        project.hookc("apply")
        project.hookc("remove")
        assert set(project.files()) == {"hooks.yaml"}, at
    assert at > 6


def test_several_applies_at_once(project):
    project.write("hooks.yaml", NEW)
    with ThreadPoolExecutor() as pool:
        said = [done.stdout for done in pool.map(project.hookc, ["apply"] * 4)]
    assert sum("No changes" in text for text in said) == 3
    project.hookc("check")


def test_hooks_that_fire_during_applies(project):
    project.apply(OLD)
    decisions = set()
    with ThreadPoolExecutor() as pool:
        applying = pool.submit(lambda: [project.apply(rules) for rules in (NEW, OLD) * 3])
        while not applying.done():
            decisions.add(project.bash("touch marker").decision)
        applying.result()
    assert decisions == {"deny"}
