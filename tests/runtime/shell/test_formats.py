"""The readers of TOML and YAML, against tomllib and PyYAML."""

import random
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hookc_runtime.shell.readers.formats.toml import read_toml
from hookc_runtime.shell.readers.formats.yaml import read_yaml
from support import REPOSITORY

TOML = """
a.b = "x\\ty\\u00e9" # note
'c d' = [1, 'two', [true], {e = 1979-05-27 07:32:00, f.g = ''},
]
[tasks."test:unit"]
run = \'\'\'
echo 'a' "b" \\\\
\'\'\'
more = \"\"\"one \\
   two "quoted"\"\"\"
[[list]]
a = 1
[[list]]
[list.inner]
b = -2.5e3
"""
YAML_FILES = [
    *REPOSITORY.glob("compiler/hookc/*/*.yaml"),
    *REPOSITORY.glob(".github/*/*.yml"),
    REPOSITORY / "action.yml",
]
texts = st.text("ab :#-'\"\n\\{}[],&*!|>é", max_size=12)
keys = texts.filter(lambda key: key and "\n" not in key)
documents = st.recursive(
    texts, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)
)


def is_same(ours, theirs):
    """Ours keeps every scalar as text."""
    if isinstance(theirs, dict):
        return list(ours) == list(theirs) and all(is_same(ours[key], theirs[key]) for key in ours)
    if isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(is_same, ours, theirs))
    return ours == theirs if isinstance(theirs, str) else isinstance(ours, str)


@pytest.mark.parametrize(
    "text", [TOML, (REPOSITORY / "pyproject.toml").read_text()], ids=["grammar", "pyproject"]
)
def test_toml(text):
    assert is_same(read_toml(text), pytest.importorskip("tomllib").loads(text))


@pytest.mark.parametrize(
    "path",
    [one for one in YAML_FILES if not re.search(r"\n\? |<<:", one.read_text())],
    ids=lambda path: path.name,
)
def test_yaml_files(path):
    assert is_same(read_yaml(path.read_text()), yaml.load(path.read_text(), yaml.BaseLoader))


@settings(max_examples=500)
@given(documents, st.sampled_from([None, "|", ">", '"']), st.sampled_from([None, True, False]))
def test_whatever_pyyaml_writes(document, style, is_flow):
    text = yaml.dump({"a": document}, default_style=style, default_flow_style=is_flow, width=20)
    assert read_yaml(text) == {"a": document}, text


@pytest.mark.parametrize(
    ("read", "text"),
    [(read_toml, TOML), (read_yaml, (REPOSITORY / "action.yml").read_text())],
    ids=["toml", "yaml"],
)
def test_a_damaged_file_gives_a_value_or_a_line_number(read, text):
    chance, refused = random.Random(0), 0
    for _ in range(2000):
        at = chance.randrange(len(text))
        try:
            read(
                text[:at]
                + chance.choice(["", *"[]{}\"'\n:=&*|\\", "[" * 500])
                + text[at + chance.randrange(4) :]
            )
        except ValueError as error:
            assert str(error).startswith("line ")
            refused += 1
    assert refused
