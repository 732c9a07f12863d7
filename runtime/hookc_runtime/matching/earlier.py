"""The condition `earlier`: whether the conversation has already done something."""

from __future__ import annotations

from hookc_runtime.base.paths import stars_match
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.placeholders import PLACEHOLDER, Values
from hookc_runtime.records.history import PROMPTS, STARTS, WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.rule import Conditions, Earlier, Watched
    from hookc_runtime.shell.line import Command, Line

PATH_KEYS = ("reads", "writes", "deletes", "touches")


def was_done(earlier: Earlier, hit: Hit, facts: Facts) -> bool:
    values = Values(hit, facts, facts.root)
    done = _last_time(earlier, values, facts, only_seen=True)
    since = earlier["since"]
    if done is None or since == "conversation":
        return done is not None
    if isinstance(since, str):
        return done >= next((when for when, _, _ in facts.history.latest(PROMPTS)), 0)
    undone = _last_time(since, values, facts, only_seen=False)
    return undone is None or done > undone


def by_the_line_itself(
    earlier: Earlier, own: Command, line: Line, meets: Callable[[Conditions, Command], bool]
) -> bool | None:
    """`make fmt && git commit` has done it, and a write before the commit has undone it.

    To read a file in the same line does not count: the model has yet to see it.
    """
    since, keys = earlier["since"], earlier["keys"]
    for command in line.commands[: line.commands.index(own)][::-1] if own in line.commands else ():
        if isinstance(since, dict) and "open" not in since and meets(since["keys"], command):
            return False
        if "command" in keys and "open" not in earlier and command in line.must_succeed:
            if meets(keys, command):
                return True
    return None


def may_be_forgotten(earlier: Earlier, facts: Facts) -> bool:
    """Whether the record may lack a call, as it does after the state folder was lost."""
    history = facts.history
    return not history.has(PROMPTS if earlier["since"] == "turn" else WHOLE)


def still_to_do(earlier: Earlier, hit: Hit, facts: Facts) -> str:
    return Values(hit, facts, facts.root).text(earlier["in_words"])


def _last_time(watched: Watched, values: Values, facts: Facts, only_seen: bool) -> int | None:
    """A subagent has seen its own calls, and its parent's from before it started."""
    history, own = facts.history, facts.call.subagent
    wanted = {
        key: [_pieces(key, template, values) for template in templates]
        for key, templates in watched.get("open", {}).items()
    }
    sure = [piece for ways in wanted.values() if len(ways) == 1 for piece in ways[0]]
    starts = [when for when, one, _ in history.latest(STARTS, own) if one == own] if own else []
    for when, subagent, kept in history.latest(watched["id"], max(sure, key=len, default="")):
        is_inherited = not subagent and when < min(starts, default=when + 1)
        if only_seen and own and subagent != own and not is_inherited:
            continue
        if all(
            any(stars_match(pieces, text) for pieces in ways for text in kept.get(key, ()))
            for key, ways in wanted.items()
        ):
            return when
    return None


def _pieces(key: str, template: str, values: Values) -> list[str]:
    """Those between the stars. A star in a placeholder's value is only a star.

    A recorded path starts with /, and a pattern that names no folder holds at any depth.
    """
    if key in PATH_KEYS:
        is_name = "/" not in template and not regex(r"\{\{\s*file(?:\.dir)?\s*\}\}").search(
            template
        )
        template = ("*/" if is_name else "/") + template.replace("**/", "*").lstrip("/")
    return [
        regex(PLACEHOLDER).sub(lambda found: values.value(found[1]), piece).replace("/./", "/")
        for piece in template.split("*")
    ]
