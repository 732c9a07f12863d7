"""`undo` in a busy project: beside a server, a person, git and calls that never end."""

import os
import shutil
import sys
import time

import pytest

from support import newer_git
from support.database import Server
from support.killing import KILLED
from support.project import Project
from support.trees import tree


@pytest.fixture
def server(busy):
    started = Server(busy / "app.db")
    yield started
    started.stop()


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
@pytest.mark.parametrize("end", ["runs on", "stops", "is killed"])
@pytest.mark.parametrize("later_rows", [0, 500])
def test_a_servers_database_is_not_taken_back(busy, server, mode, end, later_rows):
    server.mode = mode
    server.add(400)
    busy.carry_out("rm notes.md")
    busy.during("make", server.add)
    server.add(later_rows)
    if end != "runs on":
        server.stop(killed=end == "is killed")
    busy.hookc("undo")
    assert (busy / "notes.md").exists() and server.is_whole()
    busy.hookc("undo", "--turn", status=None)
    assert server.is_whole()


def test_a_deleted_database_comes_back_whole_but_not_under_its_server(busy, server):
    server.add(400)
    busy.carry_out("rm app.db*")
    said = busy.hookc("undo", "--force", status=1).stderr
    assert "has them open" in said and not list(busy.root.glob("app.db*"))
    server.stop(killed=True)
    busy.hookc("undo")
    assert server.is_whole()


def test_an_old_database_never_meets_a_new_log(busy, server):
    server.add(400)
    server.stop()
    busy.carry_out("rm app.db")
    newer = Server(busy / "app.db")
    newer.add(7)
    newer.stop(killed=True)
    assert "--force" in busy.hookc("undo", status=1).stderr
    busy.hookc("undo", "--force")
    assert not (busy / "app.db-wal").exists()
    busy.hookc("undo")
    assert newer.is_whole()


def test_a_live_file_keeps_one_recent_copy_for_the_day_that_it_is_deleted(busy, server):
    for _ in range(6):
        server.add(20)
        busy.during("make", server.add)
    assert len(busy.json("undo", "--list")["saves"]) <= 2
    server.add(20)
    server.stop(killed=True)
    busy.script("rm app.db app.db-wal app.db-shm")
    busy.hookc("undo")
    assert server.is_whole()


@pytest.mark.parametrize("line", [
    "mkdir media && mv video.mp4 media/", "mv out out.v1", "mv data build", "mv video.mp4 ../elsewhere.mp4",
    "mv ../download.mp4 .", "mv out/results.csv .", "mv video.mp4 old.mp4 && echo new > video.mp4", "mv data renamed",
    "python3 -c 'import os; os.rename(\"o\" + \"ut\", \"v1\")'",
])  # fmt: skip
def test_a_move_is_undone_by_moving_back_whatever_the_size(busy, line):
    busy.apply("use: undo\nrules: {undo/save: {save: {max_size: 1MB}}}")
    for name in ("video.mp4", "out/results.csv", "data/big", "../download.mp4"):
        busy.write(name, os.urandom(2_000_000))
    before, download = tree(busy), (busy / "../download.mp4").read_bytes()
    busy.during(line, lambda: busy.run("sh", "-c", line))
    after = tree(busy)
    busy.hookc("undo", "--turn")
    assert tree(busy) == before and (busy / "../download.mp4").read_bytes() == download
    busy.hookc("undo")
    assert tree(busy) == after


@pytest.mark.parametrize("line", ["gzip video.mp4", "mv out/* . && rmdir out", "mv a b && mv a2 a"])
def test_nothing_is_removed_for_a_source_that_cannot_return(busy, line):
    busy.apply("use: undo\nrules: {undo/save: {save: {max_size: 1MB}}}")
    for name in ("video.mp4", "out/results.csv", "a", "a2"):
        os.utime(busy.write(name, name * 400_000), (1e9, 1e9))
    busy.script(line)
    busy.write("a", "the person's")
    before = {content for _, content in tree(busy).values()}
    busy.hookc("undo", "--turn", status=None)
    assert before == {content for _, content in tree(busy).values()}


@pytest.mark.parametrize("line", ["make", "echo x > app.py"])
def test_what_the_person_does_after_declining_a_call_stays(busy, line):
    busy.bash(line)
    busy.write("mine.md", "new")
    busy.write("app.py", "edited")
    before = tree(busy)
    for verb in (["undo", "--turn"], ["undo"]):
        busy.hookc(*verb, status=1)
        assert tree(busy) == before


def test_what_the_person_does_while_a_prompt_waits_stays(busy):
    busy.bash("make")
    time.sleep(0.1)
    busy.write("app.py", "edited")
    time.sleep(2.2)
    busy.write("made.txt")
    busy.bash("make", "PostToolUse", tool_response={}, duration_ms=50)
    busy.hookc("undo", "--turn")
    assert (busy / "app.py").read_text() == "edited" and not (busy / "made.txt").exists()


@pytest.mark.parametrize("line", ["sleep 0 &", "make &"])
def test_a_save_beside_something_left_running_stays(busy, line):
    busy.carry_out("rm notes.md")
    busy.carry_out(line)
    busy.write("app.py", "saved")
    assert "app.py" not in busy.stop().message
    busy.hookc("undo")
    assert (busy / "app.py").read_text() == "saved" and (busy / "notes.md").exists()


def test_a_save_during_a_line_that_cannot_have_made_it_stays(busy):
    busy.during("sleep 5 && touch made", lambda: busy.run("sh", "-c", "touch made; echo > app.py"))
    busy.hookc("undo", "--turn")
    assert (busy / "app.py").read_text() == "\n" and not (busy / "made").exists()


def test_only_what_was_lost_returns(busy):
    busy.carry_out("echo a >> app.py && rm notes.md")
    busy.edit("app.py", "later work")
    assert busy.json("undo")["restored"] == [str(busy / "notes.md")]
    assert (busy / "app.py").read_text() == "later work"


def test_a_loss_that_cannot_go_back_safely_is_passed_over_and_named(busy):
    busy.carry_out("rm notes.md")
    busy.carry_out("echo x > app.py")
    busy.write("app.py", "later work")
    said = busy.hookc("undo").stdout
    assert "Passed over" in said and "`echo x > app.py`" in said and (busy / "notes.md").exists()
    assert (busy / "app.py").read_text() == "later work"


def test_a_restore_that_was_killed_finishes_after_other_calls(busy):
    for number in range(60):
        busy.write(f"docs/{number}", str(number))
    before = tree(busy)
    busy.carry_out("rm -r docs")
    busy.run(sys.executable, "-Bc", KILLED, "60", "undo", status=9)
    assert 0 < len(os.listdir(busy / "docs")) < 60
    busy.edit("new.py", "x")
    busy.hookc("undo")
    (busy / "new.py").unlink()
    assert tree(busy) == before


@pytest.mark.parametrize("storage", ["files", "reftable"])
@pytest.mark.parametrize("line", ["git rebase -q --autostash up", "git switch -q --merge up", "git pull -q --autostash . up"])  # fmt: skip
def test_lines_that_git_brought_stay(tmp_path, storage, line):
    project = Project(tmp_path, git=False)
    if storage == "reftable":
        (project.tools / "git").symlink_to(newer_git())
    project.git("init", "-qb", "main", *["--ref-format=reftable"] * (storage == "reftable"))
    project.apply("use: undo")
    lines = "".join(f"line {number}\n" for number in range(9))
    for name in ("both", "theirs"):
        project.write(name, lines)
    project.commit()
    project.git("switch", "-qc", "up")
    for name in ("both", "theirs", "added"):
        project.write(name, lines.replace("line 0", "upstream has many new words"))
    project.commit()
    project.git("switch", "-q", "main")
    project.write("both", lines + "mine\n")
    project.prompt()
    project.carry_out(line + " && touch own")
    after = tree(project)
    assert project.stop().silent
    project.hookc("undo", status=1)
    project.hookc("undo", "--turn", status=None)
    assert tree(project) == {name: entry for name, entry in after.items() if name != "own"}


def test_every_id_of_the_list_takes_its_call_or_its_turn_back(busy):
    before = tree(busy)
    busy.edit("app.py", "edited")
    busy.carry_out("echo new > made && echo more >> tracked.py")
    for save in busy.json("undo", "--list")["saves"]:
        busy.hookc("undo", save["id"])
    assert tree(busy) == before
    busy.carry_out("touch first")
    turn = busy.json("undo", "--list")["saves"][0]["turn"]
    busy.prompt()
    busy.carry_out("touch second")
    assert turn in busy.hookc("show", "--list").stdout
    assert busy.json("undo", "--turn", turn, status=None)["removed"] == [str(busy / "first")]


def test_file_tools_that_overlap_are_both_the_conversations(busy):
    busy.apply(
        "use: undo\nrules: {r: {event: Stop, match: {changed: '*.py'}, deny: '{{ files }}'}}"
    )
    busy.prompt(session_id="s2")
    calls = [(name, {"session_id": "s2", "tool_use_id": name}) for name in ("one.py", "two.py")]
    for name, fields in calls:
        busy.file_tool("Write", name, **fields)
    for name, _ in calls:
        busy.write(name, name)
    for name, fields in calls:
        busy.file_tool("Write", name, "PostToolUse", tool_response={}, **fields)
    assert busy.stop(session_id="s2").reason == "[r] one.py, two.py"
    assert len(busy.json("undo", "--turn")["removed"]) == 2


def test_a_change_that_two_conversations_may_have_made_is_not_replaced(busy):
    busy.bash("make other", session_id="s2")
    busy.during("make", lambda: busy.write("app.py", "whose"))
    busy.bash("make other", "PostToolUse", session_id="s2", tool_response={})
    assert "someone else may have" in busy.hookc("undo", status=1).stderr
    busy.hookc("undo", "--force")
    assert (busy / "app.py").read_text() != "whose"


def test_a_file_that_git_stops_ignoring_is_not_new(busy):
    busy.write("data/mine", "the person's")
    busy.write("out/mine", "the person's")
    busy.script("echo > .gitignore")
    busy.hookc("undo", "--turn")
    assert (busy / "data/mine").exists() and (busy / "out/mine").exists()


def test_a_pull_in_an_ignored_clone_stays(busy):
    library = Project(busy.home / "library")
    library.write("a", "old")
    library.commit()
    busy.git("clone", "-q", library.root, "data/library")
    library.write("a", "new")
    library.commit()
    busy.carry_out("git -C data/library pull -q")
    busy.hookc("undo", "--turn", status=None)
    assert (busy / "data/library/a").read_text() == "new"
    shutil.rmtree(library.root)
