"""What the journal keeps, within which limits, and what it says when it cannot."""

import os
import shutil
import time

import pytest

from support.project import Project
from support.trees import tree


def stored(project):
    return sum(one.stat().st_size for one in project.state.glob("hookc-undo/**/*") if one.is_file())


def fill(project, folder, count):
    for number in range(count):
        project.write(f"{folder}/{number // 100}/{number}", f"{folder} {number}")


def limit(project, options):
    project.apply(f"use: undo\nrules: {{undo/save: {{save: {{{options}}}}}}}")


@pytest.mark.parametrize("when", ["between", "during"])
def test_a_bundle_that_is_rebuilt_costs_no_lost_file_its_copy(busy, when):
    limit(busy, "max_size: 2MB")
    content = os.urandom(600_000)
    busy.write("model.bin", content)
    busy.carry_out("rm model.bin")

    def rebuild():
        busy.write("data/bundle.js", os.urandom(500_000))

    for _ in range(8):
        busy.during("make", rebuild if when == "during" else lambda: None)
        if when == "between":
            rebuild()
    assert stored(busy) < 2_100_000
    busy.hookc("undo", "model.bin")
    assert (busy / "model.bin").read_bytes() == content


def test_the_person_hears_when_an_only_copy_goes_early(busy):
    limit(busy, "max_size: 1MB")
    messages = []
    for name in "ab":
        busy.write(name, os.urandom(600_000))
        messages += [reply.message for reply in busy.carry_out(f"rm {name}")]
    assert "dropped its copy of the lost a, since `max_size` is 1 MB" in "".join(messages)


def test_a_build_folder_that_a_line_deletes_is_kept_as_far_as_it_fits(busy):
    limit(busy, "max_size: 1MB")
    busy.write("out/results.csv", "hours of work")
    busy.write("out/huge.bin", os.urandom(2_000_000))
    assert all(reply.silent for reply in busy.carry_out("rm -rf out"))
    assert "out/huge.bin" in busy.hookc("undo", status=1).stdout
    assert (busy / "out/results.csv").read_text() == "hours of work"


def test_what_is_in_a_committed_file_that_became_a_folder(busy):
    (busy / "tracked.py").unlink()
    busy.write("tracked.py/inner", "the person's")
    busy.script("rm -r tracked.py")
    busy.hookc("undo")
    assert (busy / "tracked.py/inner").read_text() == "the person's"


@pytest.mark.parametrize(
    ("name", "how"), [("lib#1", "submodule"), ("lib", "added"), ("lib", "not")]
)
def test_work_in_a_repository_inside_the_project(busy, name, how):
    library = Project(busy.home / "library")
    library.write("a", "theirs")
    library.commit()
    verb = (
        ["-c", "protocol.file.allow=always", "submodule", "add"]
        if how == "submodule"
        else ["clone"]
    )
    busy.git(*verb, "-q", library.root, name)
    if how != "not":
        busy.commit()
    for file in ("a", "new"):
        busy.write(f"{name}/{file}", "the person's")
    before = tree(busy)
    busy.script(f"cd '{name}' && git checkout -q . && rm new")
    busy.hookc("undo")
    assert tree(busy) == before


def test_what_a_clean_filter_strips(busy):
    busy.git("config", "filter.strip.clean", "grep -v output")
    busy.write(".gitattributes", "*.ipynb filter=strip\n")
    busy.write("run.ipynb", "code\noutput of hours\n")
    busy.commit()
    busy.script("rm run.ipynb && git checkout -q run.ipynb")
    busy.hookc("undo")
    assert (busy / "run.ipynb").read_text() == "code\noutput of hours\n"


def test_a_large_folder_costs_no_other_file_its_copy(busy):
    limit(busy, "max_size: 2MB")
    for number in range(1500):
        busy.write(f"data/{number // 100}/{number}", os.urandom(2000))
    assert "no room for data/. Its `max_size` is 2 MB" in busy.bash("make").message
    busy.write("later.md", "x" * 100_000)
    busy.script("rm later.md")
    busy.hookc("undo")
    assert (busy / "later.md").exists() and stored(busy) < 2_100_000


def test_a_file_that_does_not_fit_the_disk_costs_no_other_its_copy(busy):
    busy.write("a large one", b"x" * 2_000_000)
    busy.write("small", "new")
    small_files = ("sh", "-c", 'trap "" XFSZ; ulimit -f 2500; exec sh "$@"', "sh")
    said = [busy.bash(line, shell=small_files).message for line in ("make", "make all")]
    assert "no copy of a large one, since the state folder's disk is full" in said[0]
    assert not said[1]
    (busy / "small").unlink()
    busy.hookc("undo")
    assert (busy / "small").read_text() == "new"


def test_a_state_folder_that_cannot_be_written_is_told_of_once_and_loses_nothing(busy):
    busy.carry_out("rm notes.md")
    full = ("sh", "-c", 'trap "" XFSZ; ulimit -f 0; exec sh "$@"', "sh")
    said = [busy.bash(f"make {number}", shell=full).message for number in range(3)]
    assert "Is its disk full?" in said[0] and said[1:] == ["", ""]
    busy.hookc("undo")
    assert (busy / "notes.md").exists()


@pytest.mark.parametrize("name", ["ledger", "checkpoint"])
def test_a_damaged_file_of_the_store_loses_no_loss(busy, name):
    busy.carry_out("rm notes.md")
    (path,) = busy.state.rglob(name)
    path.write_text(path.read_text()[:40])
    said = [reply.message for reply in busy.carry_out("touch a")]
    assert ("was damaged" in said[0]) == (name == "checkpoint") and not said[1]
    busy.hookc("undo")
    assert (busy / "notes.md").exists()


def test_the_copies_of_a_damaged_record_stay(busy):
    text = (busy / "notes.md").read_bytes()
    busy.carry_out("rm notes.md")
    for path in [*busy.state.rglob("records/*"), *busy.state.rglob("ledger")]:
        path.write_text("{")
    busy.carry_out("touch a")
    assert "damaged records: 1" in busy.hookc("undo", status=1).stderr
    assert text in [path.read_bytes() for path in busy.state.rglob("contents/*")]


@pytest.mark.parametrize("folder", ["new", "data"])
def test_thousands_of_new_files_all_come_back(busy, folder):
    fill(busy, folder, 6000)
    before = tree(busy)
    busy.script(f"rm -r {folder}")
    assert "6,000 files" in busy.stop().message
    busy.hookc("undo")
    assert tree(busy) == before


@pytest.fixture
def large(busy):
    fill(busy, "data", 1500)
    time.sleep(0.1)
    busy.carry_out("make")
    return busy


@pytest.mark.parametrize("line", ["rm data/3/301", "echo x > data/3/301", "mv data/3 data/x; rm -r data/x"])  # fmt: skip
@pytest.mark.parametrize("is_shown", [True, False])
def test_a_loss_in_a_large_ignored_folder(large, line, is_shown):
    before = tree(large)
    (large.carry_out if is_shown else large.script)(line)
    large.carry_out("make")
    assert "data/3/30" in large.stop().message
    large.hookc("undo")
    assert tree(large) == before


def test_the_persons_rewrite_in_a_large_ignored_folder_is_theirs_though_it_is_found_late(large):
    large.write("data/3/301", "the person's")
    time.sleep(0.1)
    large.script("touch made")
    assert large.stop().silent
    large.hookc("undo", "--turn")
    assert (large / "data/3/301").read_text() == "the person's"


def test_the_store_does_not_grow_beside_a_busy_folder(busy):
    names = iter(range(1000))

    def work():
        for number in range(5):
            busy.write(f"data/{number}.json", os.urandom(20_000))
        number = next(names)
        busy.write(f"data/queue/{number}", os.urandom(20_000))
        (busy / f"data/queue/{number - 2}").unlink(missing_ok=True)

    sizes = []
    for _ in range(16):
        work()
        busy.during("make", work)
        sizes.append(stored(busy))
    assert sizes[-1] < 1.05 * sizes[7]


def test_a_project_that_no_hook_visits_loses_its_copies_in_time(busy, tmp_path):
    busy.write(".env", "KEY=made-up")
    busy.carry_out("rm notes.md")
    shutil.rmtree(busy.root)
    other = Project(tmp_path, "other")
    other.apply("use: undo")
    other.prompt()
    assert len(list(other.state.glob("hookc-undo/*"))) == 2
    for path in other.state.rglob("*"):
        os.utime(path, (time.time() - 60 * 86400,) * 2)
    other.prompt()
    assert len(list(other.state.glob("hookc-undo/*"))) == 1


def test_git_status_runs_once_before_a_call(busy):
    busy.apply("use: undo\nrules: {r: {event: Stop, match: {changed: '**'}, require: check}}")
    busy.tool("git", 'echo "$4" >> ~/asked; PATH=${PATH#*:} exec git "$@"')
    for line in ("check", "rm notes.md", "git clean -fd"):
        busy.bash(line)
    assert (busy.home / "asked").read_text().split().count("status") == 3
