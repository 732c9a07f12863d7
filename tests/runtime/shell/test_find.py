"""The real find is the oracle for the files that an expression picks."""

import random
import subprocess

from hookc_runtime.shell.line import Word
from hookc_runtime.shell.programs import finder

FILES = "a.sql B.SQL .hidden.sql db/a.sql db/old/b.sql db/old/c.txt src/db/x.py src/a.py".split()
TESTS = [
    "-name *.sql",
    "-iname b.*",
    "-name db",
    "-name [ab].???",
    "-path ./db/*",
    "-path */old",
    "-ipath *DB/*.SQL",
    "-type f",
    "-type d",
    "-type l",
]


def generated(chance, depth=0):
    kind = chance.choice(["test"] * (depth + 1) + ["! {}", "{} {}", "( {} -o {} )", "{} -a {}"])
    if kind == "test" or depth == 3:
        return chance.choice(TESTS)
    return kind.format(generated(chance, depth + 1), generated(chance, depth + 1))


def picked(argv, folder):
    entries = finder.Finder().picked_by([*map(Word, argv)], str(folder))
    return sorted(entry.path for entry in entries)


def test_the_same_files_are_picked(project):
    for name in FILES:
        project.write(f"tree/{name}")
    (project / "tree/src/link.sql").symlink_to("../db")
    chance, with_files = random.Random(1), 0
    for _ in range(400):
        roots = chance.choice([".", "./", "db src", ""])
        depths = chance.choice(["", "", "-maxdepth 2", "-mindepth 2"])
        shape = chance.choice(["{}", "{} -print", "{} -prune -o {} -print", "{} -exec echo @ ;"])
        expression = shape.format(generated(chance), generated(chance)).replace("@", "{}")
        argv = f"find {roots} {depths} {expression}".split()
        real = subprocess.check_output(argv, cwd=project / "tree", text=True).split()
        assert picked(argv, project / "tree") == sorted(real), argv
        with_files += bool(real)
    assert with_files > 200


def test_nothing_is_guessed_where_more_than_a_name_decides(project):
    project.write("db/a.sql")
    for rest in ("-empty", "-mtime +7", "-o", "(", ")", "-exec rm", "-maxdepth x"):
        assert picked(f"find . -name *.sql {rest}".split(), project.root) == [], rest


def test_one_line_looks_at_a_bounded_number_of_files(project, monkeypatch):
    monkeypatch.setattr(finder, "MAX_ENTRIES", 5)
    for number in range(9):
        project.write(f"many/{number}.sql")
    one, words = finder.Finder(), [*map(Word, "find many -name *.sql".split())]
    assert [len([*one.picked_by(words, str(project.root))]) for _ in range(2)] == [5, 0]
