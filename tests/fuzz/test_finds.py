"""Inputs that `nox -s fuzz` once broke hookc with, and a short seeded run of its mutations."""

import random

import pytest

from fuzz import mutations, targets
from hookc.json_text import Document

FINDS = {
    "rules: {a: {event: PreToolUse, match: {writes: '{a,}'}, deny: No.}}": "bad-pattern",
}


@pytest.mark.parametrize("text", FINDS)
def test_a_find_is_now_refused_by_name(text):
    assert [problem.code for problem in targets.compiled(text.encode())[1].sorted()] == [
        FINDS[text]
    ]


def test_a_comment_may_hold_a_blank_that_json_does_not_know():
    text = '{"a": 1 // no\u00a0break\x1c\n}'
    assert Document(text, "settings", comments=True).text() == text


@pytest.mark.parametrize("target", targets.TARGETS)
def test_mutated_inputs_raise_nothing(target):
    chance, seeds = random.Random(0), targets.seeds(target)
    inputs = {getattr(mutations, target)(chance.choice(seeds), chance) for _ in range(500)}
    for data in sorted(inputs):
        getattr(targets, target)(data)
    assert len(inputs - set(seeds)) > 300
