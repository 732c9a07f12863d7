"""The journal: what each call changed, `undo` on it, and whose change a file is.

Each line runs for real, in the scratch project, between its two hooks.
"""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.project import Project
from support.trees import tree

WATCH = "rules: {r: {event: [Stop, SubagentStop], match: {changed: '*.py'}, deny: '{{ files }}'}}"
LINES = "rules: {r: {event: Stop, match: {changed: '*.py', adds: '*TODO*'}, deny: '{{ lines }}'}}"


@pytest.fixture
def saving(project):
    project.apply("use: undo")
    project.write(".gitignore", "*.log\n/out\n")
    project.write("a.py", "committed\n")
    project.commit()
    project.write("a.py", "changed\n")
    project.write("work/notes", "only copy").chmod(0o640)
    project.write("work/x.log", "ignored")
    project.write("src/build/new.py", "new")
    return project


@pytest.mark.parametrize("line", [
    "python3 -c 'import shutil, sys; shutil.rmtree(sys.argv[1])' work",
    "echo 'echo x > work/notes' > ../t.sh; sh ../t.sh",
    "mkdir keep && mv work/* keep/ && rm -rf keep",
    "git diff | git apply -R",
    "git show HEAD:a.py | cat > ../b; tar cf ../a.tar -C .. --transform s/b/a.py/ b; tar xf ../a.tar",
    "sh -c 'rm -r $0/build' src",
])  # fmt: skip
def test_what_no_line_shows_is_put_back_with_its_mode_and_time(saving, line):
    before, time = tree(saving), (saving / "work/notes").stat().st_mtime_ns
    saving.carry_out(line)
    assert tree(saving) != before
    saving.hookc("undo")
    assert tree(saving) == before and (saving / "work/notes").stat().st_mtime_ns == time


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
@pytest.mark.parametrize("script", ["echo other > local.cfg", "rm local.cfg"])
def test_a_file_that_git_was_told_not_to_look_at_is_put_back(saving, flag, script):
    saving.write("local.cfg", "shared")
    saving.write("../tidy", f"#!/usr/bin/env python3\nimport os\nos.system({script!r})", True)
    saving.commit()
    saving.carry_out(f"git update-index {flag} local.cfg")
    assert "no turn has changed" in saving.hookc("undo", "--turn", status=1).output
    saving.write("local.cfg", "mine")
    saving.carry_out("../tidy")
    saving.hookc("undo")
    assert (saving / "local.cfg").read_text() == "mine"


def test_a_sparse_checkout_has_lost_nothing(saving):
    saving.commit()
    saving.carry_out("git sparse-checkout set .claude work")
    assert not (saving / "src").exists()
    assert "no turn has changed" in saving.hookc("undo", "--turn", status=1).output


def test_an_mcp_tools_change_and_one_in_a_submodule(saving, tmp_path):
    library = Project(tmp_path / "library")
    library.write("a", "theirs")
    library.commit()
    saving.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "lib")
    saving.write("lib/a", "mine")
    saving.carry_out("git submodule update --force")
    saving.hookc("undo")
    assert (saving / "lib/a").read_text() == "mine"
    saving.fire("PreToolUse", tool_name="mcp__files__tidy", tool_input={})
    (saving / "work/notes").unlink()
    saving.fire("PostToolUse", tool_name="mcp__files__tidy", tool_input={}, tool_response=[])
    assert "mcp__files__tidy" in saving.hookc("undo").stdout and (saving / "work/notes").exists()


def test_undo_passes_over_what_lost_nothing_and_names_other_losses(saving):
    saving.carry_out("rm work/x.log")
    saving.carry_out("rm work/notes")
    for line in (
        "echo 1 > own",
        "echo 2 > own",
        "mv src lib",
        "echo more >> a.py",
        "git stash -q",
        "touch b",
    ):
        saving.carry_out(line)
    saving.edit("own", "3")
    preview = saving.hookc("undo", "--diff").stdout
    assert "+only copy" in preview and not (saving / "work/notes").exists()
    said = saving.hookc("undo").stdout
    assert said.startswith("Put back as before `rm work/notes`") and "# rm work/x.log" in said
    listed = saving.hookc("undo", "--list").stdout
    assert "mv src lib\n    lib/build/new.py" in listed


def test_undoing_a_turn_leaves_others_edits(saving):
    saving.prompt()
    saving.carry_out("echo earlier > kept")
    saving.prompt()
    saving.carry_out("rm -r work; mkdir new; echo 1 > new/a; echo 1 > a.py; echo 1 > shared")
    saving.write("mine", "the person's")
    saving.write("shared", "the person's")
    saving.prompt()
    saving.carry_out("ls")
    said = saving.hookc("undo", "--turn", status=1).stdout
    assert "--force takes them back:\n  shared" in said
    assert {path.name for path in saving.root.glob("[!.h]*")} == {
        "a.py",
        "kept",
        "mine",
        "shared",
        "src",
        "work",
    }
    assert (saving / "a.py").read_text() == "changed\n"
    saving.hookc("undo", "--turn", "--force")
    assert not (saving / "shared").exists()
    saving.hookc("undo")
    assert (saving / "shared").read_text() == "the person's"


@pytest.mark.parametrize("seed", range(6))
def test_undoing_a_turn_of_random_programs_gives_back_the_tree(tmp_path, seed):
    chance, project = random.Random(seed), Project(tmp_path, git=seed > 0)
    project.apply("use: undo")
    names = ["a", "b", "d/a", "d/e/f", "x.log", "d/y.log", "build/z"]
    project.write(".gitignore", "*.log\n")
    for number, name in enumerate(names):
        project.write(name, name * number, executable=number % 3 == 0)
        if seed and number == 3:
            project.commit()
    project.write("b", "changed")
    (project / "empty").mkdir()
    before = tree(project)
    programs = [
        "rm -rf A", "mv A B", "cp -r A B", "echo new > A", "ln -sfn A B", "mkdir -p A", "chmod a+x A", "truncate -s 1 A",
        "sed -i s/a/b/ A", "git add -A && git commit -qm x", "git clean -fdxq -e .claude -e hooks.yaml", "gzip A",
        "git checkout -q .", "git stash -q", "python3 -c 'import os; os.rename(\"A\", \"B\")' 2>/dev/null",
    ]  # fmt: skip
    project.prompt()
    for _ in range(8):
        first, second = chance.sample([*names, "d", "d/e", "empty", "n"], 2)
        project.carry_out(
            chance.choice(programs)
            .replace(" A", f" {first}")
            .replace('"A"', f'"{first}"')
            .replace("B", second)
        )
    assert tree(project) != before
    said = project.hookc("undo", "--turn").stdout
    assert tree(project) == before, said


def test_large_copies_go_before_small_ones(project):
    project.apply("use: undo\nrules: {undo/save: {save: {max_size: 1MB}}}")
    project.write("small", "nine byte")
    project.carry_out("rm small")
    for number in range(3):
        project.write("large", str(number) * 600_000)
        project.carry_out("rm large")
    project.hookc("undo", "small")
    assert (project / "small").read_text() == "nine byte"
    assert sum(path.stat().st_size for path in project.state.rglob("contents/*")) < 1_100_000


def test_a_file_that_is_too_large_is_named_once_and_deleting_it_asks(project):
    project.apply("use: undo\nrules: {undo/save: {save: {max_size: 1MB}}}")
    project.write("data.bin", "x" * 2_000_000)
    assert "no room for data.bin" in project.bash("make").message
    assert project.bash("make").silent
    assert project.bash("rm data.bin").decision == "ask"
    project.carry_out("sh -c 'rm $0.bin' $(echo data | cat)")
    assert "data.bin" in project.hookc("undo", status=1).stderr


def test_saves_are_found_after_a_rename_and_with_a_damaged_name(saving):
    saving.carry_out("rm work/notes")
    (name,) = saving.state.rglob("project")
    name.write_text("")
    assert "work/notes" in saving.hookc("undo", "--list").stdout
    saving.root = saving.root.rename(saving.home / "renamed")
    saving.hookc("undo")
    assert (saving / "work/notes").read_text() == "only copy"


def test_a_damaged_copy_is_made_again_or_reported(saving):
    saving.carry_out("rm work/x.log")
    for copy in saving.state.rglob("contents/*"):
        copy.write_bytes(b"?" * copy.stat().st_size)
    assert "damaged" in saving.hookc("doctor", status=None).stdout
    saving.carry_out("rm work/notes")
    saving.hookc("undo")
    assert (saving / "work/notes").read_text() == "only copy"
    assert "damaged" in saving.hookc("undo", "work/x.log", status=1).stderr


def test_four_conversations_at_once_lose_no_byte(saving):
    for number in range(12):
        saving.write(f"f/{number}", str(number))

    def work(session):
        for number in range(session, 12, 4):
            saving.carry_out(f"rm f/{number}", session_id=f"s{session}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    saves = saving.json("undo", "--list")["saves"]
    for number in range(12):
        owners = {
            one["conversation"] for one in saves if str(saving / f"f/{number}") in one["paths"]
        }
        assert f"s{number % 4}" in owners
        saving.hookc("undo", f"f/{number}")
        assert (saving / f"f/{number}").read_text() == str(number)


def test_a_call_that_only_reads_takes_no_checkpoint_and_none_takes_the_index_lock(saving):
    for line in ("git status", "sed -n 1,5p a.py", "find . -name '*.py'", "cat $(ls | head -1)"):
        saving.carry_out(line)
    assert not list(saving.state.rglob("trees/*"))
    saving.write(".git/index.lock")
    index = (saving / ".git/index").stat().st_mtime_ns
    assert all(reply.silent for reply in saving.carry_out("rm work/notes"))
    assert (saving / ".git/index").stat().st_mtime_ns == index


@pytest.fixture
def watched(project):
    def start(rules=WATCH):
        project.apply(rules)
        project.write("a.py", "one\ntwo\nthree\nfour\nfive\n")
        project.commit()
        project.git("checkout", "-qb", "colleague")
        project.write("a.py", "one # TODO theirs\ntwo\nthree\nfour\nfive\n")
        project.write("theirs.py", "# TODO\n")
        project.commit()
        project.git("checkout", "-q", "main")
        project.prompt()
        return project

    return start


def test_a_conversation_answers_for_its_own_changes_alone(watched):
    project = watched()
    project.prompt(session_id="s2")
    project.carry_out("cat a.py")
    project.carry_out("touch other.py", session_id="s2")
    project.write("person.py")
    assert project.stop().silent
    assert project.stop(session_id="s2").reason == "[r] other.py"


def test_a_file_tools_file_is_its_own_while_another_call_runs(watched):
    project = watched()
    project.prompt(session_id="s2")
    project.bash("make", session_id="s2")
    project.edit("edited.py", "x")
    project.write("made.py")
    project.bash("make", "PostToolUse", session_id="s2", tool_response={})
    assert project.stop().reason == "[r] edited.py"
    assert project.stop(session_id="s2").reason == "[r] made.py"


@pytest.mark.parametrize(
    ("line", "response"), [("make &", {}), ("make", {"backgroundTaskId": "b1"})]
)
def test_what_a_call_left_running_may_have_changed_anything(watched, line, response):
    project = watched()
    project.bash(line)
    project.bash(line, "PostToolUse", tool_response=response)
    project.write("later.py")
    assert project.stop().reason == "[r] later.py"


@pytest.mark.parametrize("line", [
    "git merge -q colleague", "git switch -q colleague", "git pull -q . colleague", "git cherry-pick colleague",
    "echo b > b && git add b && git commit -qm b && git rebase -q colleague", "git merge --no-commit --no-ff colleague",
])  # fmt: skip
def test_what_git_brings_is_not_the_conversations(watched, line):
    project = watched()
    project.carry_out(line)
    assert (project / "theirs.py").exists() and project.stop().silent


def test_its_own_commit_stays_its_own(watched):
    project = watched()
    project.carry_out(
        "git merge -q colleague && touch own.py && git add own.py && git commit -qm x"
    )
    assert project.stop().reason == "[r] own.py"


def test_in_a_file_that_both_changed_only_its_own_lines_count(watched):
    project = watched(LINES)
    project.carry_out("echo '# TODO mine' >> a.py && git commit -qam mine")
    project.carry_out("git merge -q colleague")
    assert project.stop().reason == "[r] a.py:6: # TODO mine"


def test_lines_that_resolve_a_conflict_are_the_conversations(watched):
    project = watched(LINES)
    project.carry_out("sed -i 1s/one/uno/ a.py && git commit -qam mine")
    project.carry_out("git merge -q colleague")
    project.edit("a.py", "one # TODO theirs\n# TODO settle\ntwo\nthree\nfour\nfive\n")
    project.carry_out("git commit -qam merged")
    assert project.stop().reason == "[r] a.py:2: # TODO settle"


def test_a_check_runs_in_each_worktree_that_it_or_its_subagent_changed(watched):
    project = watched(
        "rules: {r: {event: [Stop, SubagentStop], match: {changed: '*.py'}, require: 'pwd; false'}}"
    )
    project.carry_out("git worktree add -q ../one -b one && cd ../one && touch new.py")
    project.git("worktree", "add", "-q", "../two", "-b", "two")
    project.edit("../two/a.py", "x", agent_id="helper", cwd=str(project.home / "two"))
    places = [
        os.path.basename(line) for line in project.stop().reason.splitlines() if line[0] == "/"
    ]
    assert sorted(places) == ["one", "two"]
    own = project.fire("SubagentStop", agent_id="reader", cwd=str(project.home / "two"))
    assert "/two" not in (own.reason or "")
    shutil.rmtree(project.home / "one")
    assert "/one" not in project.stop().reason
