"""`hookc show`, with git and a Markdown parser as oracles."""

import json
import os
import pty
import subprocess
import sys
import time

import pytest

from support.agents import FAKES

KEY = "q8Zr2LmX0vTn5WbK"
OTHER = {"session_id": "other"}
RULES = """
use: [git, tests, undo, secrets, parallel]
rules:
  tests-pass: {event: Stop, match: {changed: '**/*.py'}, require: pytest -q}
"""


@pytest.fixture
def shop(project):
    project.write(".gitignore", ".env\nout\n__pycache__\n")
    project.write("price.py", "def price():\n    return 1\n")
    project.write("other.txt", "0\n")
    project.write(
        "test_price.py",
        "from price import price\ndef test_price(): assert price() == 1\ndef test_red(): assert 0\n",
    )
    project.apply(RULES)
    project.commit()
    project.write(".env", f"SHOP_KEY={KEY}\n")
    project.write("notes.md", "an idea of the person's, of which this is the only copy\n")
    project.prompt("Raise the price")
    return project


def counts(story):
    return {row["path"]: (row["added"], row["removed"]) for row in story["files"]}


def test_a_whole_turn(shop):
    shop.edit("price.py", "def price():\n    return 2\n")
    shop.write("other.txt", "the person's\n")
    shop.prompt("Write docs", **OTHER)
    shop.script("echo theirs > theirs.txt", **OTHER)
    shop.script("rm notes.md; mkdir out; touch out/a")
    shop.bash("git push --force origin main")
    shop.carry_out("echo new > new.txt && git add new.txt && git commit -qm 'Add new' new.txt")
    for _ in range(4):
        shop.stop()
    name = shop.json("show", "--list")["turns"][1]["id"]
    story, text = shop.json("show", name), shop.hookc("show", name).stdout
    assert (story["id"], story["prompt"], story["agent"]) == (name, "Raise the price", "claude")
    assert counts(story) == {"price.py": (1, 1), "notes.md": (0, 1), "new.txt": (1, 0)}
    assert story["losses"] == [{"path": "notes.md", "has_copy": True}]
    assert [one["id"] for one in story["commits"]] == shop.git("rev-parse", "HEAD").split()
    (check,) = story["checks"]
    assert (check["new"], check["old"]) == (["test_price.py::test_price"], ["test_price.py::test_red"])  # fmt: skip
    assert not check["passed"] and not check["files_changed_afterwards"] and story["seconds"]
    assert "git/force-push" in text and "held the stop (tests-pass), 3 times" in text
    assert text.index("still fails") < text.index("Files") and len(text.splitlines()) < 35
    assert "theirs" not in text and "other.txt" not in text
    shop.run("sh", "-c", story["undo"][0])
    assert (shop / "notes.md").exists() and (shop / "theirs.txt").exists()
    assert shop.json("show")["prompt"] == "Write docs"


def test_the_diff_is_one_that_git_applies_and_counts_alike(shop):
    for name, text in {"a b.txt": "1\n2\n", "dos": "1\r\n2\r\n", "run": "x", "gone": "1\n"}.items():
        shop.write(name, text)
    shop.commit()
    shop.prompt()
    shop.script(
        "echo 3 >> 'a b.txt'; printf '3\\r\\n' >> dos; chmod +x run; rm gone; touch empty; "
        "echo '-- x' > 'é\"\n'; ln -s run link; printf y >> run"
    )
    story, diff = shop.json("show"), shop.json("show", "--diff")["diff"]
    shop.git("add", "-A")
    rows = shop.git("diff", "--cached", "--numstat", "-z", "--no-renames").split("\0")[:-1]
    rows = [row.split("\t") for row in rows]
    assert counts(story) == {name: (int(added), int(removed)) for added, removed, name in rows}
    tree = shop.git("write-tree")
    shop.git("read-tree", "HEAD")
    shop.git("apply", "--cached", shop.write("../patch", diff.encode()))
    assert shop.git("write-tree") == tree


def test_a_persons_lines_in_the_same_file_are_left_out(shop):
    shop.script("echo first >> other.txt")
    shop.write("other.txt", "0\nfirst\nperson\n")
    shop.script("echo second >> other.txt; mv price.py cost.py")
    assert counts(shop.json("show")) == {"other.txt": (2, 0), "cost.py": (0, 0)}
    text = shop.hookc("show", "--diff").stdout
    assert "+second" in text and "+person" not in text and "cost.py  moved from price.py" in text
    assert "never ran" in text and "no end was seen" in text


def test_what_changed_beside_a_call_with_no_end_is_not_called_its_own(shop):
    shop.bash("make")
    shop.write("mine.txt", "the person's\n")
    shop.git("commit", "-qm", "The person's", "--allow-empty")
    shop.stop()
    story = shop.json("show")
    assert not story["files"] and not story["commits"]


def test_the_agents_own_pass_and_a_later_change(shop):
    shop.script("sed -i /test_red/d test_price.py")
    shop.carry_out("pytest -q 2>&1 | tail -3")
    shop.stop()
    shop.stop()
    story = shop.json("show")
    assert [(one["by"], one["passed"], one["files_changed_afterwards"]) for one in story["checks"]] == [("agent", True, False)]  # fmt: skip
    assert "test_red" in story["weakened"][0]["text"]
    shop.write("price.py", "")
    assert "Files changed afterwards" in shop.hookc("show").stdout


def test_a_lifted_rule_an_approval_and_an_amended_commit(shop):
    shop.bash("git reset --hard")
    shop.hookc(
        "allow-once", shop.json("show")["stopped"][0]["rules"][0]["rule"], "--reason", "fine"
    )
    shop.during("git reset --hard", lambda: None)
    shop.edit("test_new.py", "@pytest.mark.skip\ndef test_a(): pass\n")
    shop.carry_out("git commit -qm one --allow-empty; git commit -qm two --amend --allow-empty")
    story = shop.json("show")
    assert story["lifted"][0]["reason"] == "fine" and story["stopped"][1]["approved"]
    assert [commit["title"] for commit in story["commits"]] == ["two"]
    assert story["weakened"][0]["rule"] == "tests/skip"


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_secrets_are_masked_and_others_text_stays_text(shop, form):
    shop.prompt(f"Use {KEY}\x1b[2J\n```\n# Heading <img src=x> @someone")
    shop.during("tidy", lambda: [shop.write(n, f"{KEY}\x1b[2J\n```\n") for n in (KEY, "`<b>\n# x")])
    shop.script("echo NEW_TOKEN=Zx81kQp0WmR7tYv2 > .env; echo Zx81kQp0WmR7tYv2 > copy")
    for words in (["--diff"], ["--list"]):
        text = shop.hookc("show", *words, "--format", form).stdout
        assert KEY not in text and "Zx81k" not in text and "\x1b" not in text and "Use " in text
        if form == "markdown":
            from markdown_it import MarkdownIt

            page = MarkdownIt().render(text)
            assert not any(tag in page for tag in ("<img", "<b>", "<h1")) and "&lt;img" in page


def test_many_files_are_summed_up_by_folder(shop):
    names = [f"src/{number % 5}/{number // 50}/{number}.txt" for number in range(5000)]
    shop.during("tidy", lambda: [shop.write(name, name + "\n") for name in names])
    text = shop.hookc("show").stdout
    assert "src/4/  1,000 files, +1,000 -0" in text and len(text.splitlines()) < 25


def test_turns_since_a_time_and_a_tasks_end_is_no_new_turn(shop):
    shop.script("touch one")
    shop.stop()
    shop.prompt("Second")
    shop.prompt("<task-notification>done")
    shop.script("touch two")
    assert [*counts(shop.json("show"))] == ["two"] and shop.json("show")["prompt"] == "Second"
    both = shop.json("show", "--since", "1h")
    assert [*counts(both)] == ["one", "two"] and len(both["undo"]) == 2 and "id" not in both
    call = shop.json("undo", "--list")["saves"][-1]["id"]
    assert shop.json("show", call)["prompt"] == "Raise the price"
    assert "neither a duration" in shop.hookc("show", "--since", "soon", status=1).stderr


def test_the_rest_of_an_older_turn_is_not_the_latest(shop):
    time.sleep(4.5)  # past the margin that is read before a turn
    shop.prompt("Later", **OTHER)
    shop.script("touch one")
    assert [one["prompt"] for one in shop.json("show", "--since", "1h")["turns"]] == ["Raise the price", "Later"]  # fmt: skip
    assert shop.json("show")["prompt"] == "Later" and not shop.json("show")["files"]


def test_two_scopes_make_one_turn(shop):
    shop.write(shop.home / ".claude/hooks.yaml", "use: [undo]")
    shop.hookc("apply", "--scope", "user")
    shop.prompt("Again")
    shop.script("touch one")
    assert [one["prompt"] for one in shop.json("show", "--list")["turns"]] == ["Again", "Raise the price"]  # fmt: skip
    assert [*counts(shop.json("show"))] == ["one"]


def test_with_nothing_recorded_no_journal_or_no_log(project):
    assert "Nothing is recorded" in project.hookc("show").stdout
    assert "show --list" in project.hookc("show", "20260101-000000-000000", status=1).stderr
    project.apply("use: git")
    project.bash("git push -f origin main")
    text = project.hookc("show").stdout
    assert "git/force-push" in text and "Which files changed" in text
    project.apply("use: undo\noptions: {log: false}")
    project.prompt(**OTHER)
    project.script("touch one", **OTHER)
    text = project.hookc("show").stdout
    assert "one  +0 -0, new" in text and "The log has none" in text


def test_a_teammate_and_a_terminal(shop):
    shop.script("echo 1 >> other.txt")
    text = shop.run("sh", ".claude/hooks/hookc/hook.sh", "show", "--diff").stdout
    assert "\n+1\n" in text and "sh .claude/hooks/hookc/hook.sh undo --turn" in text
    _, terminal = pty.openpty()
    subprocess.run(
        [sys.executable, "-m", "hookc", "show", "--diff"],
        cwd=shop.root,
        env={**shop.env, "PAGER": "cat > ../paged", "TERM": "xterm"},
        stdin=terminal,
        stdout=terminal,
        check=True,
    )
    os.close(terminal)
    assert "\x1b[32m+1\x1b[0m" in (shop.home / "paged").read_text()


@pytest.mark.parametrize("name", FAKES)
def test_every_agent(project, name):
    project.apply(f"agents: [{name}]\nuse: undo")
    agent = FAKES[name](project)
    agent.fire("UserPromptSubmit", prompt="Make it")
    agent.before(("shell", "make"))
    project.write("made", "1\n")
    agent.ran("make", 0)
    agent.fire("Stop")
    story = json.loads(project.hookc("show", "--json").stdout)
    assert (story["agent"], story["prompt"], counts(story)) == (name, "Make it", {"made": (1, 0)})
    assert story["seconds"] is not None
