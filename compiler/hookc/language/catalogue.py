"""The built-in catalogue, and a scope's own `programs` on top of it."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hookc.language.diagnostics import Invalid, Problems, Source, nearest
from hookc.language.model import Json
from hookc.language.nodes import Node, load_nodes
from hookc.language.programs import keys_in, read_row, with_parents

FOLDER = Path(__file__).parent.parent / "programs"


def built_in_nodes() -> Iterator[tuple[str, Node]]:
    """Each key with its row as written."""
    for path in sorted(FOLDER.glob("*.yaml")):
        source = Source(f"programs/{path.name}", path)
        file = load_nodes(path.read_text("utf-8"), source, Problems())
        for names, node in file.mapping().items():
            yield from ((key, node) for key in keys_in(names, file.keys[names]))


@cache
def built_in() -> dict[str, Json]:
    rows: dict[str, Json] = {}
    problems, known = Problems(), dict[Node, Json]()
    for key, node in built_in_nodes():
        with problems.collecting():
            if key in rows:
                raise Invalid(node.at, f"`{key}` has two rows", "duplicate-key")
            if node not in known:
                known[node] = read_row(node, problems, is_built_in=True)
            rows[key] = known[node]
    if problems.errors:
        raise ValueError("\n".join(problem.headline for problem in problems.sorted()))
    return with_parents(rows)


@cache
def built_in_texts() -> dict[str, str]:
    return as_texts(built_in())


def as_texts(rows: dict[str, Json]) -> dict[str, str]:
    """The runtime parses only the rows of the programs in a line."""
    return {key: json.dumps(row, separators=(",", ":")) for key, row in with_parents(rows).items()}


def with_effect(effect: str) -> list[str]:
    return [key for key, row in built_in().items() if effect in row.get("effects", ())]


def add_programs(rows: dict[str, Json], node: Node, problems: Problems) -> None:
    """Adds one layer's `programs` to those of the layers before it."""
    likes = []
    for names, item in node.mapping().items():
        with problems.collecting():
            row, at = read_row(item, problems), node.keys[names]
            for key in keys_in(names, at):
                if any(key.split()[0] == known.split()[0] for known in built_in()):
                    message = f"`{key.split()[0]}` is built in, and `programs` cannot change it"
                    raise Invalid(at, message, "built-in-program")
                if rows.setdefault(key, row) != row:
                    message = f"an earlier layer describes `{key}` in another way"
                    raise Invalid(at, message, "duplicate-key")
                if "like" in row:
                    likes.append((key, item.mapping()["like"]))
    for key, like in likes:
        with problems.collecting():
            _check_like(key, like, rows)


def _check_like(key: str, like: Node, rows: dict[str, Json]) -> None:
    if " " in key:
        raise Invalid(
            like.at, "only a program can be `like` another, not a subcommand", "bad-value"
        )
    known, passed = {name.split()[0] for name in (*built_in(), *rows)}, [key]
    while "like" in rows.get(passed[-1], {}):
        other = rows[passed[-1]]["like"][0]
        if other in passed:
            names = " -> ".join([*passed, other])
            raise Invalid(like.at, f"`like` goes round in a cycle: {names}", "bad-value")
        if other not in known:
            message = f"hookc knows no program `{other}`{nearest(other, sorted(known))}"
            message += ". Describe it in `programs` too"
            raise Invalid(like.at, message, "bad-value")
        passed.append(other)
