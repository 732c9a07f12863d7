"""`earlier`: whether the conversation has already done something."""

from __future__ import annotations

from hookc_runtime.base.paths import stars_match
from hookc_runtime.base.regex import regex
from hookc_runtime.matching.placeholders import PLACEHOLDER, Values
from hookc_runtime.matching.sides import EXCUSES, STOPS, WITHHOLDS
from hookc_runtime.matching.trial import (
    ABOUT_SURROUNDINGS,
    CALL,
    COMMAND,
    FILE,
    FILLS_PLACEHOLDERS,
    NEEDS_CONVERSATION,
    Condition,
    Trial,
    hold,
)
from hookc_runtime.matching.writing import may_write_unnamed_files
from hookc_runtime.model.hit import Hit
from hookc_runtime.records.history import PROMPTS, STARTS, WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.rule import Conditions, Earlier, Watched
    from hookc_runtime.shell.line import Command

PATH_KEYS = ("reads", "writes", "deletes", "touches")
UNSHOWN = "unshown"  # marks a note of files that were read, though the model saw none of their text


def holds(earlier: Earlier, trial: Trial) -> bool:
    facts, is_strict = trial.facts, trial.side not in (STOPS, WITHHOLDS)
    values = Values(Hit(trial.rule, trial.command, trial.file), facts, facts.root)
    is_done = _by_the_line_itself(earlier, trial, is_strict)
    if _was_done(earlier, values, facts, is_strict) if is_done is None else is_done:
        return True
    if trial.side == EXCUSES:
        undone = facts.whole.still_to_do.setdefault(trial.rule["name"], {})
        undone[values.text(earlier["in_words"])] = None
    # The record may lack a call, as it does after the state folder was lost.
    return not (is_strict or facts.history.has(PROMPTS if earlier["since"] == "turn" else WHOLE))


def _was_done(earlier: Earlier, values: Values, facts: Facts, must_be_shown: bool) -> bool:
    done = _last_time(earlier, values, facts, only_seen=True, must_be_shown=must_be_shown)
    since = earlier["since"]
    if done is None or since == "conversation":
        return done is not None
    if isinstance(since, str):
        return done >= next((when for when, _, _ in facts.history.latest(PROMPTS)), 0)
    undone = _last_time(since, values, facts, only_seen=False)
    return undone is None or done > undone


def _by_the_line_itself(earlier: Earlier, trial: Trial, is_strict: bool) -> bool | None:
    """`make fmt && git commit` has done it, and a write before the commit has undone it.

    To read a file in the same line does not count: the model has yet to see it.
    """
    line, since, keys = trial.facts.line, earlier["since"], earlier["keys"]
    if not (line and trial.command in line.commands) or trial.facts.call.is_guess:
        return None
    undoing: Watched = since if isinstance(since, dict) else {}
    is_undone_by_writes = is_strict and {*undoing.get("keys", ())} - {"in"} == {"writes"}
    for command in line.commands[: line.commands.index(trial.command)][::-1]:
        if undoing and "open" not in undoing and _meets(undoing["keys"], command, trial):
            return False
        is_proved = "command" in keys and "open" not in earlier and command in line.must_succeed
        if is_proved and _meets(keys, command, trial):
            return True
        if is_undone_by_writes and may_write_unnamed_files(command):
            return False
    return None


def _meets(keys: Conditions, command: Command, outer: Trial) -> bool:
    trial = Trial(outer.rule, outer.facts, STOPS)
    trial.command = command
    if hold(CALL, keys, trial) and hold(COMMAND, keys, trial):
        for file in [None, *outer.facts.files_of(command)]:
            trial.file = file
            if hold(FILE, keys, trial):
                return True
    return False


def _last_time(
    watched: Watched, values: Values, facts: Facts, only_seen: bool, must_be_shown: bool = False
) -> int | None:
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
        if must_be_shown and UNSHOWN in kept:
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


CONDITION = Condition(
    FILE, holds, NEEDS_CONVERSATION, FILLS_PLACEHOLDERS, ABOUT_SURROUNDINGS, cost=6
)
