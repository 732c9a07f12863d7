"""rules.sh: a line for each of the project's own rules, which sends its calls on to Python."""

import re

from hookc.agents.profile import Profile
from hookc.build.launcher.shortcut import FILE, LINE, Watch, shortcut_for, tool_patterns
from hookc.build.mergeable import in_slots
from hookc.build.seal import headed, sealed_line
from hookc.language.model import Json
from hookc.language.vocabulary import Event
from hookc_runtime.base.paths import stars_match

NAME = "rules.sh"
_ALWAYS = "return 1"
_START = """\
# hook.sh reads this before it answers a call alone. A line returns if its rule could match.
# shellcheck shell=sh disable=SC2034,SC2154,SC2221,SC2222
"""


def own_rules_file(hooks: list[tuple[Profile, Event, dict[str, Json]]]) -> str:
    """`hooks` has the project's own rules of each, by name."""
    arms: dict[str, dict[str, str]] = {}
    for agent, event, rules in hooks:
        for name, rule in rules.items():
            arms.setdefault(name, {}).update(_tests(agent, event, rule))
    lines = {name: _line(name, tests) for name, tests in arms.items() if tests}
    return headed(f"{_START}{in_slots(lines)}hookc_is_clear=y\n")


def _tests(agent: Profile, event: Event, rule: Json) -> dict[str, str]:
    """By the pattern of a call's agent, event and tool."""
    hook, watches = f"{agent.name}:{event.name}", shortcut_for(event, [rule], agent)
    known = [*agent.payload.tools] if event.has_tool else [""]
    patterns = tool_patterns(agent, [rule]) if event.has_tool else None
    globs = ["*"] if patterns is None else patterns
    ruled = [t for t in known if any(stars_match(glob.split("*"), t) for glob in globs)]
    tests = {tool: _test(watches[tool]) if tool in watches else _ALWAYS for tool in ruled}
    wider = [glob for glob in globs if glob not in known and event.has_tool]
    return {
        f"{hook}:{tool}": test for tool, test in (tests | dict.fromkeys(wider, _ALWAYS)).items()
    }


def _test(watch: Watch) -> str:
    """It holds only for a plain call, so it also has hook.sh make sure of that."""
    place = '"$hookc_cwd $hookc_line"' if watch.kind == LINE else '"$hookc_file"'
    paths = watch.paths | {f"*{top}" for top in watch.tops}
    texts = {'"$HOOKC_PAYLOAD"': watch.payload, '"$hookc_line"': watch.line, place: paths}
    steps = [
        f"case {text} in {'|'.join(sorted(p))}) return 1 ;; esac" for text, p in texts.items() if p
    ]
    if paths:
        start = "$hookc_file" if watch.kind == FILE else "$hookc_cwd"
        steps.append(f'hookc_is_whole_and_direct "{start}" || return 1')
    if watch.kind == LINE and (named := watch.named()):
        if "cd" in named:
            return _ALWAYS
        steps.append(f'hookc_own_named="$hookc_own_named {" ".join(named)}"')
    return "; ".join([*steps, "hookc_is_ruled=y"])


def _line(name: str, tests: dict[str, str]) -> str:
    """Those that always return come last, since their patterns may have wildcards."""
    by_test: dict[str, list[str]] = {}
    for pattern, test in sorted(tests.items(), key=lambda pair: pair[1] == _ALWAYS):
        by_test.setdefault(test, []).append(pattern)
    arms = " ".join(f"{'|'.join(patterns)}) {test} ;;" for test, patterns in by_test.items())
    shown = re.sub(r"[^\w/. -]", "?", name, flags=re.ASCII)
    return sealed_line(f"case $hookc_case in {arms} esac # {shown}")
