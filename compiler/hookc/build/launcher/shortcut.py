"""What the launcher must look for before it may say that no rule can match.

It settles a call for which there is no rule, a file tool's call whose path and text no rule names,
and a plain line of programs that only read. Anything else starts Python.
"""

import re

from attrs import define, field

from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.agents.profile import Profile
from hookc.build.launcher.readers import named_by, settled_programs
from hookc.build.lowering import literals
from hookc.build.lowering.lower import tools_for
from hookc.build.lowering.prefilter import signs_of
from hookc.language.checks.tools import tools_of
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.base.paths import stars_match
from hookc_runtime.matching.text_patterns import any_matches
from hookc_runtime.matching.trial import (
    NEEDS_A_WRITE,
    tested_by,
)

_SAME_EVERYWHERE = ("", "prompt", "tool_input.command", "tool_input.description")
# Projects lie in ~/dev, but not in /dev. So these are looked for only at the start of a path.
_SYSTEM_FOLDERS = ("boot", "dev", "etc", "proc", "sys")
_SEARCHES_FOLDERS = tuple(
    f"*'{program}'*' -'{letters}*"
    for program, own in (("grep", "[rR]"), ("rg ", "[u]"))
    for letters in (own, f"[a-zA-Z-]{own}", f"[a-zA-Z][a-zA-Z]*{own}")
)
LINE, FILE, NEITHER = "line", "file", ""


@define
class Watch:
    """The sets hold `case` patterns. A call that shows one of them goes to Python."""

    kind: str  # what the call has
    programs: set[str] = field(factory=set)  # for a line: all that it may consist of
    line: set[str] = field(factory=set)
    paths: set[str] = field(factory=set)
    tops: set[str] = field(factory=set)  # for the start of a path
    payload: set[str] = field(factory=set)

    @property
    def has_paths(self) -> bool:
        return bool(self.paths or self.tops)

    def named(self) -> list[str]:
        return sorted(key.replace(" ", "-") for key in settled_programs() - self.programs)


def shortcut_for(event: Event, rules: list[Json], agent: Profile) -> dict[str, Watch]:
    """For each of the agent's tools (or "", on other events) that the launcher may settle."""
    tools = agent.payload.tools if event.has_tool else {"": ""}
    rules = [own for rule in rules if (own := _on_event(rule, event))]
    watches = {own: _watch(own, tool, rules, agent) for own, tool in tools.items()}
    return {own: watch for own, watch in watches.items() if watch is not None}


def tool_patterns(agent: Profile, rules: list[Json]) -> list[str] | None:
    """The agent's own names for the rules' tools, as `case` patterns. None stands for all."""
    tools = tools_for(rules)
    tools = None if tools is None else agent.own_tools(tools)
    return tools if tools is not None and all(re.fullmatch(r"[\w*-]+", t) for t in tools) else None


def _on_event(rule: Json, event: Event) -> Json | None:
    """The rule less its mappings for other events, or None if that leaves none."""
    every = [{"glob": "*"}]
    match = [
        keys
        for keys in rule.get("match") or [{}]
        if any_matches(keys.get("fields", {}).get("hook_event_name", every), event.name)
    ]
    is_shared = event.name == "PostToolUse"  # some agents bring a failed call by this entry
    return rule if is_shared else {**rule, "match": match} if match else None


def _watch(own: str, tool: str, rules: list[Json], agent: Profile) -> Watch | None:
    watch = Watch(LINE, settled_programs()) if tool == "Bash" else Watch(FILE if tool else NEITHER)
    names = [own, *agent.abilities.tools.get(own, [])]
    for rule in rules:
        if rule["action"] == "track_changes" and (watch.kind == LINE or tool == "Read"):
            continue  # what only reads takes no checkpoint
        for keys in rule.get("match") or [{}]:
            globs = tools_of(keys, VOCABULARY) if tool else None
            if globs is None or any(stars_match(g.split("*"), n) for g in globs for n in names):
                if not (_rule_out(watch, tool, keys) or _add_sign(watch, keys, agent)):
                    return None
    for patterns in (watch.line, watch.paths, watch.tops, watch.payload):
        _drop_implied(patterns)
    return watch if watch.kind != LINE or watch.programs - {"cd"} else None


def _rule_out(watch: Watch, tool: str, keys: Json) -> bool:
    """Makes sure that no call which is settled meets the condition, by its kind or its programs."""
    needs_a_write = any(keys[key] is not False for key in tested_by(keys).having(NEEDS_A_WRITE))
    if needs_a_write and "changed" not in keys and (watch.kind == LINE or tool == "Read"):
        return True
    if watch.kind != LINE:
        return False
    if keys.get("opaque") or keys.get("only_reads") is False:
        return True
    if keys.get("prints_unmasked"):  # a settled line has no `$`
        watch.programs -= {"printenv"}
        watch.line.update([*_SEARCHES_FOLDERS, "*'--no-ignore'*"])
        return True
    if "command" not in keys:
        return False
    programs, texts = set[str](), set[str]()
    for pattern in keys["command"]:
        named = named_by(pattern, watch.programs)
        words = literals.command_literals([pattern]) if named is None else set()
        if words is None:
            return False
        programs |= named or set()
        texts |= words
    watch.programs -= programs
    watch.line.update(_anywhere(text, False) for text in texts)
    return True


def _add_sign(watch: Watch, keys: Json, agent: Profile) -> bool:
    """Watches for a text or a path that the condition needs. False if it has none."""
    for signs in signs_of(keys):
        if not (signs.texts or (signs.paths and watch.kind)):
            continue
        # Numbers can be spelled in more than one way.
        if not all(re.search("[A-DF-Za-df-z]", text) for _, text, _ in signs.texts):
            continue
        # Another agent's payload may have a field under another name, or with another value.
        if agent.is_translated and any(name not in _SAME_EVERYWHERE for name, _, _ in signs.texts):
            continue
        for name, text, folded in signs.texts:
            watch.payload.update(f"*'{at}'{_anywhere(text, folded)}" for at in _before(name, agent))
        for text in signs.paths:
            if text[:2] == "//" and (top := text.split("/")[2]) in _SYSTEM_FOLDERS:
                watch.tops.add("/" + _anywhere(top, True)[1:])
            else:
                watch.paths.update(_anywhere(n, True) for n in literals.path_literals([text]) or [])
        return True
    return False


def _drop_implied(patterns: set[str]) -> None:
    """A pattern that holds another adds nothing."""
    for pattern in sorted(patterns, key=len):
        if pattern in patterns and pattern[0] == "*":
            patterns -= {one for one in patterns if one != pattern and pattern[1:-1] in one}


def _before(field: str, agent: Profile) -> tuple[str, ...]:
    """Text that stands before the field's value, in the payload."""
    last = field.rpartition(".")[2]
    if not field:
        return agent.payload.before_content
    return (f'"{last}"' if re.fullmatch(r"\w+", last, re.ASCII) else "",)


def _anywhere(text: str, folded: bool) -> str:
    if not folded:
        return f"*'{text}'*"
    spelled = (f"[{c.lower()}{c.upper()}]" if c.isalpha() else c.replace(" ", "' '") for c in text)
    return f"*{''.join(spelled)}*"
