"""Conversations side by side in one checkout, and git commands that lose nothing."""

import os
import random
import re

import pytest

from support.agents import EVERY_AGENT

OTHER = {"session_id": "other"}


@pytest.fixture
def shared(project):
    """The other conversation has changed theirs.py and made new.py. This one has changed own.py."""
    for name in ("own.py", "theirs.py", "both.py", "persons.py", "lib/deep.py"):
        project.write(name, "0\n")
    project.apply("use: [git, parallel, undo]")
    project.commit()
    project.git("branch", "topic")
    project.write("persons.py", "person\n")
    project.prompt()
    project.prompt(**OTHER)
    project.edit("theirs.py", "theirs\n", **OTHER)
    project.script("echo theirs > new.py; echo theirs > lib/deep.py", **OTHER)
    project.edit("own.py", "own\n")
    return project


def suggested(reply):
    return re.search(r"`(git .*)`", reply.reason)[1]


def rules_in(reply):
    return re.findall(r"(?m)^\[([\w/-]+)\]", reply.reason)


TAKES = """git add -A && git commit -m x; git commit -am x; git add . && git commit -m x; git commit -m x lib
git stash; git stash -u; git stash push -- 'the*'; git stash push -u new.py; git stash save wip
git switch topic; git checkout topic; git checkout -b new; git pull; git rebase topic; git reset HEAD~1
git restore .; git checkout -- theirs.py; git clean -fd; rm new.py; rm -r lib; mv theirs.py a.py
echo x > theirs.py; cp own.py theirs.py; git rm -f theirs.py; gh pr checkout 1"""
LEAVES = """git add -A; git commit -m x own.py; git commit -m x persons.py; git stash push own.py
git add own.py && git commit -m x; git stash list; git checkout main; git reset; git reset theirs.py
git restore --staged .; git restore own.py; git clean -n; rm own.py; echo x >> theirs.py; make
sed -i s/a/b/ theirs.py; cp theirs.py copy.py; cp own.py lib; git worktree add ../w; git fetch"""


def test_what_is_denied_and_what_is_not(shared):
    for line in re.split(r"; |\n", TAKES):
        assert "parallel/others-work" in rules_in(shared.bash(line)), line
    for line in re.split(r"; |\n", LEAVES):
        assert shared.bash(line).decision is None, line
    assert shared.file_tool("Write", "theirs.py", content="x").decision == "deny"


@pytest.mark.parametrize("line", ["git add -A && git commit -m \"It's done\"", "git stash -u", "git switch topic"])  # fmt: skip
def test_the_suggested_line_passes_and_leaves_their_work(shared, line):
    shared.script("echo own > 'own [1].py'")
    reply = shared.bash(line)
    assert "theirs.py" in reply.reason and shared.carry_out(suggested(reply))[0].decision is None
    left = shared.git("status", "--porcelain")
    assert "theirs.py" in left and "new.py" in left and "persons.py" in left
    assert ("own" in left) == ("switch" in line)


def test_it_asks_about_a_file_of_both_or_if_the_prompt_meant_all(shared):
    shared.edit("both.py", "theirs\n", **OTHER)
    told = shared.edit("both.py", "theirs\nown\n")
    assert told.decision is None and "both.py" in told.context
    assert shared.edit("both.py", "theirs\nown\nmore\n").silent
    assert shared.bash("git commit -m x both.py").decision == "ask"
    assert shared.bash("git commit -am x").decision == "deny"
    shared.prompt("Commit everything")
    assert shared.bash("git commit -am x").decision == "ask"


@pytest.mark.parametrize("how", ["ends", "crashes", "commits", "is forgotten"])
def test_a_conversation_blocks_nobody_once_it(shared, how):
    if how == "ends":
        shared.fire("SessionEnd", reason="other", **OTHER)
    elif how == "crashes":
        then = (shared.state / "calls/other").stat().st_mtime - 3601
        os.utime(shared.state / "calls/other", (then, then))
    elif how == "commits":
        shared.carry_out("git add new.py && git commit -m x new.py theirs.py lib", **OTHER)
        shared.write("theirs.py", "the person's now\n")
    else:
        shared.run("rm", "-r", shared.state / "hookc-undo")
    assert shared.bash("git add -A && git commit -m x").decision is None


def test_a_subagent_is_its_parent_and_another_worktree_is_apart(shared):
    assert shared.bash("git commit -m x theirs.py", agent_id="helper", **OTHER).decision is None
    shared.git("worktree", "add", "-q", "../tree", "topic")
    assert shared.bash("cd ../tree && git switch -c more && git commit -am x").decision is None


def test_it_compiles_for_every_agent_with_no_gap(project):
    assert "warning" not in project.apply(EVERY_AGENT + "use: parallel").output


LINES = """git add -A && git commit -m x; git commit -am x; git commit -m x -- {f}; git add {f} && git commit -m x
git commit -m x; git add {d}; git add {f}; git stash; git stash -u; git stash push -u -- {f}; git stash push {d}
git checkout -- {d}; git restore {f}; git checkout HEAD {f}; rm -f {f}; rm -rf {d}; echo > {f}; git clean -fd {d}
cd {d} && git add . && git commit -m x; git reset --hard; git mv {f} moved; git rm -f {f}"""


@pytest.mark.parametrize("seed", range(4))
def test_a_line_that_passes_takes_nothing_of_the_others(project, seed):
    chance, names = random.Random(seed), ["a", "b", "d/c", "d/e", "n/f", "n/g"]
    for name in names[:4]:
        project.write(name, "0\n")
    project.apply("use: parallel")
    project.commit()
    theirs = chance.sample(names, 2)
    for name in theirs:
        project.script(f"mkdir -p n; echo THEIRS >> {name}", **OTHER)
    for _ in range(12):
        own = chance.choice([name for name in names if name not in theirs])
        project.script(f"mkdir -p d n; echo own >> {own}")
        line = chance.choice(re.split(r"; |\n", LINES))
        line = line.format(f=chance.choice(names), d=chance.choice("dn"))
        reply = project.bash(line)
        if reply.decision and "`git" in reply.reason:
            line = suggested(reply)
            assert project.bash(line).decision is None, line
        if not reply.decision or "`git" in reply.reason:
            project.carry_out(line)
        assert "THEIRS" not in project.git("log", "-p", "HEAD"), line
        assert all("THEIRS" in (project / name).read_text() for name in theirs), line


def test_restoring_passes_only_for_its_own_changes_with_a_copy(shared):
    shared.fire("SessionEnd", reason="other", **OTHER)
    shared.edit("persons.py", "person\nown\n")
    lines = [
        "git restore own.py",
        "git checkout -- own.py",
        "git restore persons.py",
        "git restore .",
    ]
    assert [shared.bash(line).decision for line in lines] == [None, None, "ask", "ask"]
    assert shared.bash("git stash pop && git restore own.py").decision == "ask"
    shared.carry_out("git restore own.py")
    shared.hookc("undo")
    assert (shared / "own.py").read_text() == "own\n"
    shared.apply("use: [git, parallel]")
    assert shared.bash("git restore own.py").decision == "ask"


def test_a_branch_may_go_if_it_is_merged_squashed_or_pushed(project):
    project.apply("use: git")
    project.commit()
    project.git("init", "-q", "--bare", "../remote")
    project.git("remote", "add", "origin", "../remote")
    for name in ("merged", "squashed", "pushed", "alone", "grown"):
        project.git("switch", "-qc", name, "main")
        for text in "12":
            project.write(name, text)
            project.commit()
    project.git("branch", "twin", "alone")
    project.git("push", "-q", "origin", "pushed")
    project.git("switch", "-q", "main")
    project.git("merge", "-q", "merged")
    for name in ("squashed", "grown~1"):
        project.git("merge", "-q", "--squash", name)
        project.commit()
    for names in ("merged", "squashed", "pushed", "merged pushed", "twin"):
        assert project.bash(f"git switch main && git branch -D {names}").decision is None, names
    for names in ("grown", "alone twin", "twin && git branch -D alone", "$X", "nothing"):
        assert project.bash(f"git branch -D {names}").decision == "ask", names
    assert project.bash("git push origin -d pushed && git branch -D pushed").decision == "ask"


def test_a_clean_worktree_may_go(project):
    project.apply("use: git")
    project.commit()
    project.git("worktree", "add", "-q", "../tree")
    assert project.bash("git worktree remove --force ../tree").decision is None
    project.write("../tree/new")
    assert project.bash("git worktree remove --force ../tree").decision == "ask"


def test_a_stash_may_go_if_it_holds_only_its_own_changes(shared):
    shared.fire("SessionEnd", reason="other", **OTHER)
    shared.carry_out("git stash push own.py")
    assert shared.bash("git stash drop").decision is None
    assert shared.bash("git stash drop", session_id="third").decision == "ask"
    shared.carry_out("git stash push persons.py")
    lines = ["git stash drop", "git stash clear", "git stash drop stash@{1}"]
    assert [shared.bash(line).decision for line in lines] == ["ask", "ask", None]


def test_creates_before_a_call_after_it_and_at_the_stop(project):
    project.write("old.md")
    project.rule(
        'event: [PreToolUse, PostToolUse, Stop], match: {creates: "*.md"}, warn: "Made {{ file }}."'
    )
    project.commit()
    project.write("persons.md")
    project.prompt()
    assert project.file_tool("Write", "old.md").silent and project.bash("mkdir a.md").silent
    assert all("Made new.md." in one.message for one in project.carry_out("cp old.md new.md"))
    assert all(one.silent for one in project.carry_out("echo 1 | tee new.md old.md persons.md"))
    assert project.stop().message.endswith("Made new.md.")
    project.git("add", "new.md", "old.md")
    project.rule('event: Stop, match: {creates: "*.md"}, deny: No.')
    assert project.hookc("verify", "--staged", status=1).stdout == "new.md:1: [r] No.\n"
