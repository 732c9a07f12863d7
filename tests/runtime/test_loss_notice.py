"""At the stop, the person hears of what the turn has lost of theirs, and of nothing else."""

import os

import pytest

from support.agents import EVERY_AGENT, Copilot
from support.trees import tree


def command_in(message):
    assert "\n" not in message
    return message.partition(" back: ")[2]


@pytest.mark.parametrize("lines", [
    ["rm notes.md"], ["echo x > notes.md"], ["git checkout -- tracked.py", "rm -r data"], ["rm ./-odd\\ name"],
    ["git stash -q", "git stash drop -q"], ["git clean -fdxq"], ["cp notes.md b", "rm notes.md", "rm b"],
    ["mv notes.md b", "rm b", "mv app.py notes.md"], ["echo x > notes.md", "echo y > notes.md"],
])  # fmt: skip
@pytest.mark.parametrize("is_shown", [True, False])
def test_its_command_brings_the_content_back(busy, lines, is_shown):
    busy.write("tracked.py", "committed\nand the person's own line\n")
    for name in ("data/results.csv", "-odd name", *[f"{number}.txt" for number in range(8)]):
        busy.write(name, f"the person's {name}")
    before = {content for _, content in tree(busy).values()}
    for line in lines:
        (busy.carry_out if is_shown else busy.script)(line)
    reply = busy.stop()
    assert reply.decision is None
    busy.run("sh", "-c", command_in(reply.message))
    assert before <= {content for _, content in tree(busy).values()}
    assert busy.stop().silent


@pytest.mark.parametrize("lines", [
    ["echo more >> notes.md"], ["mv notes.md renamed.md"], ["rm tracked.py"], ["echo 1 > own", "echo 2 > own", "rm own"],
    ["rm -rf out node_modules"], ["git stash -qu"], ["git add -A", "git commit -qm x", "rm notes.md"],
    ["sed -i 's/ /  /g' app.py"], ["sed -i s/idea/thought/ notes.md"], ["rm data/a.pyc"], ["cp notes.md b", "rm notes.md"],
    ["echo x >> tracked.py", "git checkout -- tracked.py"], ["python3 -c \"open('te' + 'st.log', 'w')\""],
])  # fmt: skip
def test_an_ordinary_turn_prints_nothing(busy, lines):
    for name in ("out/app.js", "node_modules/a/index.js", "data/a.pyc", "test.log"):
        busy.write(name, "made by a tool")
    for line in lines:
        busy.carry_out(line)
    assert busy.stop().silent


def test_it_says_when_there_is_no_copy(busy):
    busy.apply("use: undo\nrules: {undo/save: {save: {max_size: 1MB}}}")
    busy.write("video.mp4", os.urandom(2_000_000))
    busy.script("rm video.mp4 notes.md")
    said = busy.stop().message
    assert "no copy of 1: video.mp4. To bring the others back: hookc undo notes.md" in said
    busy.write("video.mp4", os.urandom(2_000_000))
    busy.prompt()
    busy.script("rm video.mp4")
    assert busy.stop().message.endswith("video.mp4. There is no copy.")


def test_a_loss_of_an_interrupted_turn_is_told_at_the_next_stop_of_its_conversation(busy):
    busy.bash("rm notes.md")
    (busy / "notes.md").unlink()
    busy.prompt()
    assert busy.stop(session_id="s2").silent
    assert "notes.md" in busy.stop().message


def test_a_teammate_gets_a_command_that_needs_nothing_installed(busy):
    busy.carry_out("rm notes.md")
    bare = {"PATH": "/usr/bin:/bin"}
    busy.run("sh", "-c", command_in(busy.stop(env=bare).message), env=bare)
    assert (busy / "notes.md").exists()


def test_where_a_hook_cannot_reach_the_person_the_model_tells_them(busy):
    busy.apply(EVERY_AGENT + "use: undo")
    copilot = Copilot(busy)
    copilot.before(("shell", "rm notes.md"))
    (busy / "notes.md").unlink()
    assert "hookc undo notes.md" in copilot.fire("Stop").text
    assert copilot.fire("Stop").decision is None
