"""What a launcher must look for before it may say that no rule can match.

The launcher judges only plain shell lines (no quotes, escapes, expansions, wildcards or
redirections into files), in which every word that the runtime could find is there to be seen,
and only paths with no link on the way. Anything else starts Python.
"""

import re
from functools import cache

from attrs import define, field

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.profile import Profile
from hookc.build import needles
from hookc.build.prefilter import signs_of
from hookc.language.checks.tools import tools_of
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.base.paths import stars_match
from hookc_runtime.shell.programs.arguments import row_of
from hookc_runtime.shell.programs.files import SPECIAL
from hookc_runtime.shell.programs.table import ROWS

# These move words about, or bring in words that are not in the line.
_REARRANGING = [(" xargs ",), (" parallel ",), (" PIPE ", " pwd "), (" PIPE ", " toplevel ")]
# These reach paths that are not in the line, or all that is beneath a path.
_FAR_REACHING = ("copy", "remove", "permissions", "tar", "find", "download", "git_restore")


_SAME_EVERYWHERE = ("", "prompt", "tool_input.command", "tool_input.description")
# Projects lie in ~/dev, but not in /dev. So these are looked for only at the start of a path.
_SYSTEM_FOLDERS = ("boot", "dev", "etc", "proc", "sys")


@define
class Watch:
    """`case` patterns, for the line's words, the paths and the whole payload."""

    kind: str  # what the call has: a line, a file, or neither
    reaches_far: bool = False  # the programs of `leaving_the_line` matter too
    words: set[str] = field(factory=set)
    paths: set[str] = field(factory=set)
    payload: set[str] = field(factory=set)
    tops: set[str] = field(factory=set)  # for the start of a path

    @property
    def has_paths(self) -> bool:
        return bool(self.paths or self.tops)


def shortcut_for(event: Event, rules: list[Json], agent: Profile) -> dict[str, Watch]:
    """For each of the agent's tools (or "", on other events) that the launcher may settle."""
    tools = agent.payload.tools if event.has_tool else {"": ""}
    watches = {own: _watch(own, tool, rules, agent) for own, tool in tools.items()}
    return {own: watch for own, watch in watches.items() if watch is not None}


def _watch(own: str, tool: str, rules: list[Json], agent: Profile) -> Watch | None:
    watch = Watch(kind="line" if tool == "Bash" else "file" if tool else "")
    names = [own, *(agent.abilities.tools.get(own, []) if agent.abilities else [])]
    for keys in (keys for rule in rules for keys in rule.get("match") or [{}]):
        globs = tools_of(keys, VOCABULARY) if tool else None
        applies = globs is None or any(stars_match(g.split("*"), n) for g in globs for n in names)
        if applies and not _add(watch, keys, agent):
            return None
    watch.reaches_far = watch.kind == "line" and (watch.reaches_far or watch.has_paths)
    if watch.kind == "line" and (watch.words or watch.reaches_far):
        watch.words.update(map(_in_order, _REARRANGING))
    for name in ("words", "paths", "payload", "tops"):
        setattr(watch, name, _fewest(getattr(watch, name)))
    return watch


def _fewest(patterns: set[str]) -> set[str]:
    """Each ends in *, so one that starts with another adds nothing."""
    kept: list[str] = []
    for pattern in sorted(pattern[:-1] for pattern in patterns):
        if not kept or not pattern.startswith(kept[-1]):
            kept.append(pattern)
    return {pattern + "*" for pattern in kept}


def _add(watch: Watch, keys: Json, agent: Profile) -> bool:
    """Adds one of the condition's signs. False if it has none that the launcher can see."""
    if all("forks_itself" in pattern for pattern in keys.get("command", [{}])):
        watch.words.add(_in_order((" function ",)))  # the only way to one without brackets
        return True
    for signs in signs_of(keys):
        # Numbers can be spelled in more than one way.
        if not all(re.search("[A-DF-Za-df-z]", text) for _, text, _ in signs.texts):
            continue
        # Another agent's payload may have a field under another name, or with another value.
        if agent.abilities and any(name not in _SAME_EVERYWHERE for name, _, _ in signs.texts):
            continue
        if signs.paths and not watch.kind:
            continue
        watch.words.update(map(_in_order, signs.words))
        watch.reaches_far |= signs.trees
        for name, text, folded in signs.texts:
            watch.payload.update(f"*'{at}'{_anywhere(text, folded)}" for at in _before(name, agent))
        for text in signs.paths:
            if text[:2] == "//" and (top := text.split("/")[2]) in _SYSTEM_FOLDERS:
                watch.tops.add("/" + _anywhere(top, True)[1:])
            else:
                watch.paths.update(_anywhere(n, True) for n in needles.path_needles([text]) or [])
        return True
    return False


def _before(field: str, agent: Profile) -> tuple[str, ...]:
    """Text that stands before the field's value, in the payload."""
    last = field.rpartition(".")[2]
    return (
        (f'"{last}"' * bool(re.fullmatch(r"\w+", last, re.ASCII)),)
        if field
        else agent.payload.before_content
    )


@cache
def leaving_the_line() -> set[str]:
    """Programs that touch what the line does not name: trees, or paths in another folder."""
    keys = [key for kind in _FAR_REACHING for key in SPECIAL[kind].split("|")]
    sequences = needles.command_needles([{"glob": key} for key in (*keys, "cd", "pushd", "popd")])
    found = {_in_order(sequence) for sequence in sequences or []}
    for key in ROWS:
        for option, (_, role) in row_of(key).options.items():
            if role == "dir":
                # A long option may be cut short, and a short one may be bundled.
                start = option.lstrip("-")[0]
                found.add(_in_order((f" {key.split()[0]} ", f" {start}")))
    return _fewest(found)


def _in_order(sequence: needles.Sequence) -> str:
    return "*" + "*".join(f"'{run}'" for run in sequence) + "*"


def _anywhere(text: str, folded: bool) -> str:
    if not folded:
        return f"*'{text}'*"
    spelled = (f"[{c.lower()}{c.upper()}]" if c.isalpha() else c.replace(" ", "' '") for c in text)
    return f"*{''.join(spelled)}*"
