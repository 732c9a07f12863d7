"""The signs that a call must show for a condition to match it.

The runtime's table of conditions says which kind each key has. The launcher and the runtime both
skip by these signs, so each must be necessary, never a guess.
"""

from collections.abc import Iterator

from attrs import frozen

from hookc.build.lowering import literals
from hookc.language.model import Json
from hookc_runtime.matching.trial import tested_by


@frozen
class Signs:
    """A call that matches shows at least one of them."""

    words: tuple[str, ...] = ()  # in one of the line's commands
    paths: tuple[str, ...] = ()  # path patterns, each with a fixed part that is in a path
    trees: bool = False  # a whole folder is written or deleted
    texts: tuple[tuple[str, str, bool], ...] = ()  # a field, text in it, and whether case is free


def signs_of(keys: Json) -> Iterator[Signs]:
    """Those of each key that has any, the most telling first. Any one of them is enough."""
    shown = {key: one.shows for key, one in tested_by(keys).all}
    for key in (key for key, shows in shown.items() if "words" in shows):
        if words := literals.command_literals(keys[key]):
            yield Signs(words=tuple(sorted(words)))
    if ["trees"] in shown.values():
        yield Signs(trees=True)
    for field, patterns in _text_patterns(keys):
        if texts := literals.text_literals(patterns, literals.IN_PAYLOAD):
            yield Signs(texts=tuple((field, text, folded) for text, folded in texts))
    for key in (key for key, shows in shown.items() if "names" in shows):
        if literals.path_literals(keys[key]):
            paths = tuple(text for text in keys[key] if text[0] != "!")
            yield Signs(paths=paths, trees="trees" in shown[key])


def _showing_text(keys: Json) -> list[str]:
    return [key for key, one in tested_by(keys).all if "text" in one.shows]


def _text_patterns(keys: Json) -> Iterator[tuple[str, list[Json]]]:
    """Each payload field with its patterns. "" stands for the text being written."""
    for key in _showing_text(keys):
        yield from keys[key].items() if isinstance(keys[key], dict) else [("", keys[key])]


def rule_signs(conditions: list[Json]) -> Json | None:
    """For the runtime, which tries a rule only if the call shows one. None if it must always."""
    found = [next((s for s in signs_of(keys) if not s.texts), None) for keys in conditions or [{}]]
    known = [signs for signs in found if signs]
    if len(known) < len(found):
        return None
    words = {word for signs in known for word in signs.words}
    names = {name for signs in known for name in literals.path_literals([*signs.paths]) or []}
    return {"words": sorted(words), "names": sorted(names), "trees": any(s.trees for s in known)}


def with_text_signs(keys: Json) -> Json:
    """The condition, with `needs` on each expression that may have a long text to search."""

    def marked(pattern: Json) -> Json:
        texts = (
            literals.text_literals([pattern], literals.IN_PAYLOAD) if "regex" in pattern else None
        )
        useful = texts and all(len(text) > 2 and not folded for text, folded in texts)
        return {**pattern, "needs": [text for text, _ in texts or []]} if useful else pattern

    found = dict(keys)
    for key in _showing_text(keys):
        if isinstance(keys[key], dict):
            found[key] = {name: [*map(marked, given)] for name, given in keys[key].items()}
        else:
            found[key] = [*map(marked, keys[key])]
    return found
