"""`snapshot`, and `hookc snapshots`."""

import shutil

from support.project import Project


def snapshots(project):
    return [one["id"] for one in project.json("snapshots")["snapshots"]]


def git_state(project):
    refs = project.git("for-each-ref", "refs/heads", "refs/stash")
    return refs, (project / ".git/index").read_bytes(), (project / ".git/HEAD").read_bytes()


def test_destroyed_work_comes_back_byte_for_byte(project):
    project.rule("event: PreToolUse, snapshot: ")
    project.write(".gitignore", "*.log\n")
    project.write(".gitattributes", "* text=auto\n")
    project.write("src/tracked", "old")
    project.commit()
    project.write("src/tracked", b"crlf\r\nand more\r\n")
    project.write('src/new "é"\n.bin', bytes(range(256)))
    project.write("src/run.sh", "exit", executable=True)
    (project / "src/link").symlink_to("tracked")
    project.write("ignored.log", "before")
    work, before = project.files(), git_state(project)
    assert project.bash("ls").silent

    shutil.rmtree(project / "src")
    project.write("src", "now a file")
    project.write("ignored.log", "after")
    destroyed = project.files()
    (name,) = snapshots(project)
    assert "+now a file" in project.hookc("snapshots", "diff", name).stdout
    undo = project.hookc("snapshots", "restore", name).stdout.split()[-1]
    assert project.files() == {**work, "ignored.log": b"after"}
    assert (project / "src/link").is_symlink() and (project / "src/run.sh").stat().st_mode & 0o100
    assert git_state(project) == before
    project.hookc("snapshots", "restore", undo)
    assert project.files() == destroyed


def test_keep_and_no_second_snapshot_of_the_same_files(project):
    project.rule("event: Stop, snapshot: {keep: 2}")
    for text in "abcc":
        project.write("a", text)
        project.stop()
    assert [
        project.git("show", f"refs/hookc/snapshots/main/{n}:a") for n in snapshots(project)
    ] == ["c", "b"]


def test_every(project):
    project.rule("event: Stop, snapshot: 10m")
    for text in "ab":
        project.write("a", text)
        project.stop()
    assert len(snapshots(project)) == 1


def test_outside_git_it_warns(tmp_path):
    project = Project(tmp_path, git=False)
    project.rule("event: PreToolUse, snapshot: ")
    reply = project.bash("ls")
    assert reply.decision is None and "needs a git repository" in reply.message
    assert "need a git repository" in project.hookc("snapshots", status=1).stderr


def test_an_unknown_snapshot(project):
    assert "no snapshot `x`" in project.hookc("snapshots", "restore", "x", status=1).stderr


def test_a_very_large_file_is_left_out_named_and_never_touched_by_a_restore(project):
    project.rule("event: PreToolUse, snapshot: ")
    project.write("small", "saved")
    with (project / "data.bin").open("wb") as file:
        file.truncate(51 * 2**20)
    assert "leave out files over 50 MB: data.bin" in project.bash("ls").message
    assert project.bash("ls").silent
    (name,) = snapshots(project)
    assert "data.bin" not in project.git("ls-tree", f"refs/hookc/snapshots/main/{name}")
    project.write("data.bin", "now small")
    project.write("small", "lost")
    project.hookc("snapshots", "restore", name)
    assert [(project / n).read_text() for n in ("small", "data.bin")] == ["saved", "now small"]
