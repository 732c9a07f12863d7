"""Inputs that `nox -s fuzz` once broke hookc with, and a short seeded run of its mutations."""

import random

import pytest

from fuzz import mutations, targets
from hookc.json_text import Document
from hookc.language.catalogue import built_in
from hookc_runtime.shell.programs.catalogue import row_of

FINDS = {
    "rules: {a: {event: PreToolUse, match: {writes: '{a,}'}, deny: No.}}": "bad-pattern",
    f"folders: [{'x' * 300}]": "bad-pattern",
}


@pytest.mark.parametrize("text", FINDS)
def test_a_find_is_now_refused_by_name(text):
    assert [problem.code for problem in targets.compiled(text.encode())[1].sorted()] == [
        FINDS[text]
    ]


def test_a_comment_may_hold_a_blank_that_json_does_not_know():
    text = '{"a": 1 // no\u00a0break\x1c\n}'
    assert Document(text, "settings", comments=True).text() == text


def test_a_path_that_no_file_can_have_weakens_no_deny(project):
    project.apply("use: [git]")
    assert project.bash("git commit -F a\0b; git push -f").decision == "deny"


def test_each_program_with_its_own_options_in_any_order_raises_nothing():
    chance = random.Random(0)
    odd = ["", "-", "--", "''", "a", "/", "{}", "$x", "*", "--in", "-i", "-c", "a=b", ":::", "-- a"]
    targets.shell(b"yq --in a")
    for program in built_in():
        words = [*row_of(program).options, *odd]
        for count in (0, 1, 1, 2, 2, 3, 4, 5):
            targets.shell(" ".join([program, *chance.choices(words, k=count)]).encode())


@pytest.mark.parametrize("target", targets.TARGETS)
def test_mutated_inputs_raise_nothing(target):
    chance, seeds = random.Random(0), targets.seeds(target)
    inputs = {getattr(mutations, target)(chance.choice(seeds), chance) for _ in range(500)}
    for data in sorted(inputs):
        getattr(targets, target)(data)
    assert len(inputs - set(seeds)) > 300
