"""Random work in a busy project, and then random undos, held against plain copies.

HOOKC_TEST_SEEDS=100-400 runs a longer range.
"""

import contextlib
import itertools
import os
import random
import re
import sys

import pytest

from support.database import Server
from support.killing import KILLED
from support.project import Project
from support.trees import tree

NAMES = ["a", "b", "c", "d/a", "d/e/f", "x.log", "data/y", "data/z/w", "out/r", "d", "d/e", "data/z", "n"]  # fmt: skip
LINES = [
    "rm -rf {a}", "rm -rf {a}", "mv {a} {b}", "mv {a} {b}", "cp -r {a} {b}", "echo {text} > {a}", "echo {text} >> {a}",
    "rm -rf {a} && mkdir -p {a} && echo {text} > {a}/inner", "rm -rf {a} && echo {text} > {a}", "ln -sfn {b} {a}",
    "mv {a} {b} && echo {text} > {a}", "gzip {a}", "echo {text} >> {a}; rm -rf {b}", "sleep 0 &", "make {a} &",
    "git add -A && git commit -qm work", "git stash -qu", "git stash pop -q", "git checkout -q .", "git clean -fdq",
    "git switch -q --merge other", "git switch -q --merge main", "git rebase -q --autostash other", "git reset -q --hard",
]  # fmt: skip
SERVERS_FILES = ("app.db", "data/bundle.js")


class World:
    def __init__(self, base, seed):
        self.chance, self.counter = random.Random(seed), itertools.count()
        self.project = project = Project(base)
        project.apply("use: undo")
        project.write(".gitignore", "*.log\napp.db*\n/data\n/out\n")
        for name in NAMES[:9]:
            project.write(name, self.text())
            if name == "d/a":
                project.commit()
        project.git("switch", "-qc", "other")
        project.write("b", self.text())
        project.git("commit", "-qam", "upstream")
        project.git("switch", "-q", "main")
        self.server = Server(project / "app.db", self.chance.choice(["WAL", "DELETE"]))
        self.persons = set()  # the paths that the person was the last to write
        for _ in range(2):
            self.serve()
            project.during("make", self.serve, session_id="earlier")

    def text(self):
        return f"text{next(self.counter)}of{self.chance.getrandbits(40)}"

    def files(self):
        found = tree(self.project).items()
        return {name: content for name, (_, content) in found if content is not False}

    def serve(self):
        self.server.add(self.chance.randrange(1, 40))
        self.project.write("data/bundle.js", self.text())
        if self.chance.random() < 0.2:
            self.server.stop(killed=self.chance.random() < 0.5)

    def person(self):
        path = self.project / self.chance.choice(NAMES)
        before = self.files()
        with contextlib.suppress(OSError):  # a folder is in the way
            if self.chance.random() < 0.2:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(self.text())
        self.persons |= {name for name, now in self.files().items() if before.get(name) != now}

    def new_call(self):
        a, b = self.chance.sample(NAMES, 2)
        body = self.chance.choice(LINES).format(a=a, b=b, text=self.text())
        line = body if self.chance.random() < 0.6 else f"tidy {next(self.counter)}"
        fields = {"session_id": self.chance.choice(["s1", "s2"]), "tool_use_id": self.text()}
        return body, {"tool_name": "Bash", "tool_input": {"command": line}, **fields}

    def hook(self, event, fields):
        if self.chance.random() < 0.08:
            folder, at = self.project / ".claude/hooks/hookc", self.chance.randrange(1, 9)
            payload = self.project.payload(event, **fields).decode()
            argv = [sys.executable, "-Bc", KILLED, str(at), folder, event]
            self.project.run(*argv, stdin=payload, status=None)
        else:
            assert "could not run" not in self.project.fire(event, **fields).message

    def agents(self, count=1):
        """Several calls overlap."""
        calls = [self.new_call() for _ in range(count)]
        for _, fields in calls:
            self.hook("PreToolUse", fields)
        before = tree(self.project, with_inodes=True)
        for body, _ in calls:
            self.project.run("sh", "-c", body.replace("make ", ": "), status=None)
        after = tree(self.project, with_inodes=True)
        self.persons = {name for name in self.persons if before.get(name) == after.get(name)}
        if self.chance.random() < 0.5:
            self.serve()
        for _, fields in calls:
            self.hook("PostToolUse", {**fields, "tool_response": {}})

    def declined(self):
        self.hook("PreToolUse", self.new_call()[1])
        self.person()

    def turn(self):
        event = self.chance.choice(["UserPromptSubmit", "Stop"])
        self.hook(event, {"session_id": self.chance.choice(["s1", "s2"]), "prompt": "go"})

    def work(self):
        steps = [self.agents] * 5 + [self.person, self.serve] * 2
        steps += [self.declined, self.turn, lambda: self.agents(2)]
        for _ in range(self.chance.randrange(3, 8)):
            self.chance.choice(steps)()

    def saves(self):
        return self.project.json("undo", "--list")["saves"]

    def undo(self):
        ids = [save["id"] for save in self.saves()[:6]] or ["none"]
        words = [[], [], ["--turn"], ["--turn"], [self.chance.choice(ids)], [self.chance.choice(NAMES)]]  # fmt: skip
        words = ["undo", *self.chance.choice(words)]
        if self.chance.random() < 0.15:
            at = str(self.chance.randrange(3, 16))
            self.project.run(sys.executable, "-Bc", KILLED, at, *words, status=None)
            words = ["undo"]
        assert "stopped half way" not in self.project.hookc(*words, status=None).output

    def undos(self):
        before, known = self.files(), {save["id"] for save in self.saves()}
        for _ in range(self.chance.randrange(1, 4)):
            self.undo()
        after = self.files()
        theirs = [name for name in before if name in self.persons or name.startswith(SERVERS_FILES)]
        assert {name: after.get(name) for name in theirs} == {name: before[name] for name in theirs}
        self.persons &= before.keys()
        if self.chance.random() < 0.5:  # the way in which the person would recover
            for save in [save for save in self.saves() if save["id"] not in known]:
                self.project.hookc("undo", save["id"], "--force")
            assert self.files() == before
        else:
            copies = b"".join(path.read_bytes() for path in self.project.state.rglob("contents/*"))
            gone = {one for one in before.values() if isinstance(one, bytes)} - {*after.values()}
            assert [content for content in gone if content not in copies] == []


def seeds():
    if given := re.fullmatch(r"(\d+)-(\d+)", os.environ.get("HOOKC_TEST_SEEDS", "")):
        return range(int(given[1]), int(given[2]))
    return [*range(2), *[pytest.param(seed, marks=pytest.mark.sweep) for seed in range(2, 20)]]


@pytest.mark.parametrize("seed", seeds())
def test_no_sequence_of_undos_does_harm(tmp_path, seed):
    world = World(tmp_path, seed)
    try:
        for _ in range(4):
            world.work()
            world.undos()
    finally:
        world.server.stop()
    assert world.server.is_whole()
