"""The docs are true: their examples run, their links lead somewhere, their tables are current."""

import json
import re

import pytest

from docs.generated import DOCS, PAGES
from hookc.cli import VERBS
from hookc.language.condition_rows import CONDITIONS
from hookc.language.model import ACTIONS, Native, Options
from hookc.language.options import fields_of
from hookc.language.patterns import PROGRAM_KEYS
from support import REPOSITORY, blocks_in

ALL = [REPOSITORY / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in ALL if "```" in page.read_text()], ids=lambda p: p.name
)
def test_the_examples_run_in_order(project, page):
    for kind, block in blocks_in(page):
        named = re.match(r"# (\S+\.yaml)\n", block)
        if kind == "yaml":
            project.write(named[1] if named else "hooks.yaml", block)
            assert named or project.hookc("plan").stderr == ""
        elif kind == "console":
            project.follow(block)
        elif kind == "json":
            assert json.loads(block)


@pytest.mark.parametrize("page", ALL, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            assert re.search(rf"(?im)^#+ {anchor.replace('-', ' ')}$", target.read_text()), anchor


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text() == PAGES[name](), "run `nox -s docs`"


def test_every_verb_and_key_is_mentioned():
    text = "".join(page.read_text() for page in ALL)
    options = [
        key
        for kind in (*[row.options for row in ACTIONS.values()], Options)
        if kind is not Native
        for key in fields_of(kind)
    ]
    names = [*VERBS, *CONDITIONS, *PROGRAM_KEYS, *ACTIONS, *options]
    assert [name for name in names if not re.search(rf"`{name}[`:]|[{{ ]{name}: ", text)] == []


def test_ci_runs_the_readmes_test_command():
    command = [block for kind, block in blocks_in(ALL[0]) if kind == "sh"][1]
    assert "\n" + command in (REPOSITORY / ".ci/run").read_text()
