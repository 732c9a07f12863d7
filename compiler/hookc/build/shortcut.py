"""What a launcher must look for before it may say that no rule can match.

The launcher judges only plain shell lines (no quotes, escapes, expansions, wildcards or
redirections into files), in which every word that the runtime could find is there to be seen,
and only paths with no link on the way. Anything else starts Python.
"""

import re
from functools import cache

from attrs import define, field

from hookc.build import needles
from hookc.claude_code.events import Event
from hookc.language.checks.tools import tools_of
from hookc.language.model import Json
from hookc_runtime.paths import stars_match
from hookc_runtime.shell.arguments import row_of
from hookc_runtime.shell.files import SPECIAL
from hookc_runtime.shell.programs import ROWS

TOOLS = ("Bash", "Read", "Write", "Edit", "MultiEdit")
# These move words about, or bring in words that are not in the line.
_REARRANGING = [(" xargs ",), (" parallel ",), (" PIPE ", " pwd "), (" PIPE ", " toplevel ")]
# These reach paths that are not in the line, or all that is beneath a path.
_FAR_REACHING = ("copy", "remove", "permissions", "tar", "find", "download", "git_restore")


# Projects lie in ~/dev, but not in /dev. So these are looked for only at the start of a path.
_SYSTEM_FOLDERS = ("boot", "dev", "etc", "proc", "sys")
# Text that stands before what is being written, in the payload.
_BEFORE_CONTENT = ('"content"', '"new_s')


@define
class Watch:
    """`case` patterns, for the line's words, the paths and the whole payload."""

    words: set[str] = field(factory=set)
    paths: set[str] = field(factory=set)
    payload: set[str] = field(factory=set)
    tops: set[str] = field(factory=set)  # for the start of a path

    @property
    def has_paths(self) -> bool:
        return bool(self.paths or self.tops)


def shortcut_for(event: Event, rules: list[Json]) -> dict[str, Watch]:
    """For each tool (or "", on other events) whose calls the launcher may settle."""
    watches = {tool: _watch(tool, rules) for tool in (TOOLS if event.has_tool else ("",))}
    return {tool: watch for tool, watch in watches.items() if watch is not None}


def _watch(tool: str, rules: list[Json]) -> Watch | None:
    watch = Watch()
    for keys in (keys for rule in rules for keys in rule.get("match") or [{}]):
        tools = tools_of(keys)
        applies = not tool or tools is None or any(stars_match(t.split("*"), tool) for t in tools)
        if applies and not _add(watch, keys, tool):
            return None
    if tool == "Bash" and (watch.words or watch.has_paths):
        watch.words.update(map(_in_order, _REARRANGING))
    if tool == "Bash" and watch.has_paths:
        watch.words.update(_leaving_the_line())
    return Watch(*map(_fewest, (watch.words, watch.paths, watch.payload, watch.tops)))


def _fewest(patterns: set[str]) -> set[str]:
    """Each ends in *, so one that starts with another adds nothing."""
    kept: list[str] = []
    for pattern in sorted(pattern[:-1] for pattern in patterns):
        if not kept or not pattern.startswith(kept[-1]):
            kept.append(pattern)
    return {pattern + "*" for pattern in kept}


def _add(watch: Watch, keys: Json, tool: str) -> bool:
    """Adds what one of the condition's keys needs. False if none gives anything to look for."""
    if "command" in keys:
        if all("forks_itself" in pattern for pattern in keys["command"]):
            watch.words.add(_in_order((" function ",)))  # the only way to one without brackets
            return True
        if sequences := needles.command_needles(keys["command"]):
            watch.words.update(map(_in_order, sequences))
            return True
    if "wipes" in keys:
        watch.words.update(_leaving_the_line())
        return True
    searched: list[tuple[tuple[str, ...], list[Json]]] = []
    if "content" in keys:
        searched.append((_BEFORE_CONTENT, keys["content"]))
    for name, patterns in keys.get("fields", {}).items():
        last = name.rpartition(".")[2]
        searched.append(((f'"{last}"' if re.fullmatch(r"\w+", last, re.ASCII) else "",), patterns))
    for starts, patterns in searched:
        texts = needles.text_needles(patterns, needles.IN_PAYLOAD)
        # Numbers can be spelled in more than one way.
        if texts and all(re.search("[A-DF-Za-df-z]", text) for text, _ in texts):
            watch.payload.update(f"*'{at}'{_anywhere(*text)}" for at in starts for text in texts)
            return True
    for key in ("writes", "reads"):
        if key in keys and tool and needles.path_needles(keys[key]):
            for text in (text for text in keys[key] if text[0] != "!"):
                if text[:2] == "//" and (top := text.split("/")[2]) in _SYSTEM_FOLDERS:
                    watch.tops.add("/" + _anywhere(top, True)[1:])
                else:
                    names = needles.path_needles([text]) or []
                    watch.paths.update(_anywhere(name, True) for name in names)
            return True
    return False


@cache
def _leaving_the_line() -> set[str]:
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
    return found


def _in_order(sequence: needles.Sequence) -> str:
    return "*" + "*".join(f"'{run}'" for run in sequence) + "*"


def _anywhere(text: str, folded: bool) -> str:
    if not folded:
        return f"*'{text}'*"
    spelled = (f"[{c.lower()}{c.upper()}]" if c.isalpha() else c.replace(" ", "' '") for c in text)
    return f"*{''.join(spelled)}*"
