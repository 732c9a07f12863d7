"""What a launcher must look for before it may say that no rule can match.

The launcher judges only plain shell lines (no escapes, expansions or redirections into files, and
quotes only around whole words), in which every word that the runtime could find is there to be
seen, and only paths with no link on the way. It expands a `*` as the runtime would.
Anything else starts Python.
"""

import re

from attrs import define, field

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.profile import Profile
from hookc.build import needles
from hookc.build.approvals import approved_starts
from hookc.build.prefilter import Signs, signs_of
from hookc.build.programs import (
    REARRANGING,
    as_a_writer,
    fewest,
    in_order,
    leaving_the_line,
    not_among,
    running_text,
    writing,
)
from hookc.language.checks.tools import tools_of
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.base.paths import stars_match

_SAME_EVERYWHERE = ("", "prompt", "tool_input.command", "tool_input.description")
# Projects lie in ~/dev, but not in /dev. So these are looked for only at the start of a path.
_SYSTEM_FOLDERS = ("boot", "dev", "etc", "proc", "sys")


@define
class Watch:
    """`case` patterns, for the line's words, the paths and the whole payload."""

    kind: str  # what the call has: a line, a file, or neither
    reaches_far: bool = False  # the programs of `leaving_the_line` matter too
    is_deep: bool = False  # so does a line that starts other code
    words: set[str] = field(factory=set)
    paths: set[str] = field(factory=set)
    written: set[str] = field(factory=set)  # paths that matter only beside a writing program
    writing: set[str] = field(factory=set)  # those programs, unless `words` has them
    approved: set[str] = field(factory=set)  # for the first command
    payload: set[str] = field(factory=set)
    tops: set[str] = field(factory=set)  # for the start of a path

    @property
    def has_paths(self) -> bool:
        return bool(self.paths or self.written or self.tops)


def shortcut_for(event: Event, rules: list[Json], agent: Profile) -> dict[str, Watch]:
    """For each of the agent's tools (or "", on other events) that the launcher may settle."""
    tools = agent.payload.tools if event.has_tool else {"": ""}
    watches = {own: _watch(own, tool, rules, agent) for own, tool in tools.items()}
    return {own: watch for own, watch in watches.items() if watch is not None}


def _watch(own: str, tool: str, rules: list[Json], agent: Profile) -> Watch | None:
    watch = Watch(kind="line" if tool == "Bash" else "file" if tool else "")
    names = [own, *(agent.abilities.tools.get(own, []) if agent.abilities else [])]
    for rule, keys in ((one, keys) for one in rules for keys in one.get("match") or [{}]):
        globs = tools_of(keys, VOCABULARY) if tool else None
        applies = globs is None or any(stars_match(g.split("*"), n) for g in globs for n in names)
        if applies and not (
            _add_approval(watch, rule, keys)
            or _add(watch, keys, agent)
            or _add_any_write(watch, rule, keys)
        ):
            return None
        if applies and "deep" in rule and watch.kind == "line":
            watch.is_deep = watch.reaches_far = True
    watch.reaches_far = watch.kind == "line" and (watch.reaches_far or watch.has_paths)
    if watch.kind == "line" and (watch.words or watch.reaches_far):
        watch.words.update(map(in_order, REARRANGING), running_text())
    watch.words.update(leaving_the_line() if watch.reaches_far else ())
    for name in ("words", "paths", "written", "approved", "payload", "tops"):
        setattr(watch, name, fewest(getattr(watch, name)))
    if watch.written:
        watch.writing = not_among(set().union(*writing().values()), watch.words)
    return watch


def _add_approval(watch: Watch, rule: Json, keys: Json) -> bool:
    starts = approved_starts(keys) if rule["action"] == "allow" and watch.kind == "line" else None
    # A start with any other character is in no line that the launcher judges.
    watch.approved.update(
        f"'{start}'*" for start in starts or () if re.fullmatch(r"[ -&(-~]+", start)
    )
    return starts is not None


def _add(watch: Watch, keys: Json, agent: Profile) -> bool:
    """Adds one of the condition's signs. False if it has none that the launcher can see."""
    if all("forks_itself" in pattern for pattern in keys.get("command", [{}])):
        watch.words.add(in_order((" function ",)))  # the only way to one without brackets
        return True
    touched = (
        Signs(paths=tuple(t for t in keys["touches"] if t[0] != "!")) if "touches" in keys else None
    )
    # A path says more than a program that is run all day, such as `git add`.
    by_path = (
        [touched] if touched and "command" in keys and needles.path_needles(keys["touches"]) else []
    )
    for signs in (*by_path, *signs_of(keys)):
        # Numbers can be spelled in more than one way.
        if not all(re.search("[A-DF-Za-df-z]", text) for _, text, _ in signs.texts):
            continue
        # Another agent's payload may have a field under another name, or with another value.
        if agent.abilities and any(name not in _SAME_EVERYWHERE for name, _, _ in signs.texts):
            continue
        if signs.paths and not watch.kind:
            continue
        watch.words.update(
            map(in_order, map(as_a_writer, signs.words) if "writes" in keys else signs.words)
        )
        watch.reaches_far |= signs.trees
        for name, text, folded in signs.texts:
            watch.payload.update(f"*'{at}'{_anywhere(text, folded)}" for at in _before(name, agent))
        for text in signs.paths:
            if text[:2] == "//" and (top := text.split("/")[2]) in _SYSTEM_FOLDERS:
                watch.tops.add("/" + _anywhere(top, True)[1:])
            else:
                paths = watch.written if signs.trees and watch.kind == "line" else watch.paths
                paths.update(_anywhere(n, True) for n in needles.path_needles([text]) or [])
        return True
    return False


def _add_any_write(watch: Watch, rule: Json, keys: Json) -> bool:
    """For a rule on all writes: the programs that write, less those that it plainly excuses."""
    if watch.kind != "line" or "writes" not in keys:
        return False
    patterns = [
        p for one in rule.get("unless", []) if [*one] == ["command"] for p in one["command"]
    ]
    steps = [steps for p in patterns if [*p] == ["program"] for steps in p["program"]]
    excused = {name for one in steps if len(one) == 1 for name in one[0]}
    watch.words.update(*(signs for key, signs in writing().items() if key not in excused))
    watch.reaches_far = True
    return True


def _before(field: str, agent: Profile) -> tuple[str, ...]:
    """Text that stands before the field's value, in the payload."""
    last = field.rpartition(".")[2]
    return (
        (f'"{last}"' if re.fullmatch(r"\w+", last, re.ASCII) else "",)
        if field
        else agent.payload.before_content
    )


def _anywhere(text: str, folded: bool) -> str:
    if not folded:
        return f"*'{text}'*"
    spelled = (f"[{c.lower()}{c.upper()}]" if c.isalpha() else c.replace(" ", "' '") for c in text)
    return f"*{''.join(spelled)}*"
