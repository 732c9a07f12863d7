"""Our parser against shfmt, on one-liners that people wrote. The lines are only ever parsed."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookc_runtime.shell.programs.files import files_of
from hookc_runtime.shell.syntax.bash import parse
from hookc_runtime.shell.walk.walker import read_line
from support import needs, shared

DECLARING = {"export", "local", "declare", "typeset", "readonly", "let"}


def comparable(words):
    """A command as its words, with None for each that is not plain text.

    shfmt has nodes of its own for `time` and for declarations, so those are evened out.
    """
    while words and words[0] in ("time", "-p"):
        words = words[1:]
    return [] if not words else [(words[0],)] if words[0] in DECLARING else [tuple(words)]


def ours(node):
    def in_parts(parts):
        return [
            c
            for part in parts
            for c in in_parts(part.inner) + (ours(part.body) if part.body else [])
        ]

    def plain(word):
        (part, *more) = word.parts
        return part.text if not more and part.kind == "text" and not part.quoted else None

    found = comparable([plain(word) for word in node.words]) if node.kind == "simple" else []
    for word in [*node.assignments, *node.words, *(r.target for r in node.redirects)]:
        found += in_parts(word.parts)
    return found + [command for child in node.children for command in ours(child)]


def theirs(node):
    def plain(word):
        text = "".join(part["Value"] if part["Type"] == "Lit" else "\\" for part in word["Parts"])
        return None if "\\" in text else text

    if isinstance(node, list):
        return [command for item in node for command in theirs(item)]
    if not isinstance(node, dict):
        return []
    own = {
        "CallExpr": lambda: [plain(word) for word in node.get("Args", [])],
        "DeclClause": lambda: [node["Variant"]["Value"]],
        "LetClause": lambda: ["let"],
    }.get(node.get("Type"), list)()
    return comparable(own) + theirs(list(node.values()))


def shfmt(line):
    done = subprocess.run(
        ["shfmt", "-ln=bash", "--to-json"], input=line.encode(), capture_output=True
    )
    return None if done.returncode else sorted(theirs(json.loads(done.stdout)), key=repr)


@pytest.mark.sweep
def test_same_simple_commands_as_shfmt():
    needs("shfmt")
    lines = shared("data/nl2bash.txt").read_text().splitlines()
    with ThreadPoolExecutor(4) as pool:
        accepted = [
            pair for pair in zip(lines, pool.map(shfmt, lines), strict=True) if pair[1] is not None
        ]
    differing = [
        line for line, commands in accepted if sorted(ours(parse(line)[0]), key=repr) != commands
    ]
    print(f"{len(accepted) - len(differing)} of {len(accepted)} lines agree", *differing, sep="\n")
    assert len(accepted) > 12_000
    assert len(differing) <= 0.005 * len(accepted)


def test_every_line_can_be_followed_to_its_files(tmp_path):
    lines = shared("data/nl2bash.txt").read_text().splitlines()
    read = [read_line(line, str(tmp_path), str(tmp_path), str(tmp_path)) for line in lines]
    assert sum(bool(files_of(command)) for line in read for command in line.commands) > len(lines)
