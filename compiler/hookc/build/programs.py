"""From the runtime's tables: the programs that the launcher must watch for, as `case` patterns."""

import re
from collections import defaultdict
from functools import cache

from hookc.build import needles
from hookc_runtime.shell.programs import starters
from hookc_runtime.shell.programs.arguments import row_of
from hookc_runtime.shell.programs.files import SPECIAL
from hookc_runtime.shell.programs.table import ROWS

# These move words about, or bring in words that are not in the line.
REARRANGING = [
    *[(f" {name} ",) for name in ("xargs", "parallel", "hub", "sftp", "lftp")],
    *[
        (run,) for run in (" cmd ", " CMD ", " Cmd ", "wsh ", "WSH ", "hell ", "HELL ")
    ],  # Windows' shells
    (" pwd ", " +pipe "),
    (" toplevel ", " +pipe "),
]
# These reach paths that are not in the line, or all that is beneath a path.
_FAR_REACHING = ("copy", "remove", "permissions", "tar", "find", "download", "git_restore")
_WRITING_ROLES = {"write", "edit", "delete"}
_CODE_ROLES = {"code", "line", "source", "program"}


def in_order(sequence: needles.Sequence) -> str:
    return "*" + "*".join(f"'{run}'" for run in sequence) + "*"


def fewest(patterns: set[str]) -> set[str]:
    """Each ends in *, so one that starts with another adds nothing."""
    kept: list[str] = []
    for pattern in sorted(pattern[:-1] for pattern in patterns):
        if not kept or not pattern.startswith(kept[-1]):
            kept.append(pattern)
    return {pattern + "*" for pattern in kept}


class Sieve:
    """Many patterns over a line's words, sorted so that the shell tries, and parses, only a few."""

    def __init__(self, patterns: set[str]) -> None:
        rests: dict[str, list[str]] = defaultdict(list)
        self.others = set()  # those that start with no whole word
        for pattern in sorted(patterns):
            if found := re.fullmatch(r"\*' (\w+) '(.*)", pattern):
                rests[found[1]].append(found[2])
            else:
                self.others.add(pattern)
        self.words = [word for word, rest in rests.items() if rest == ["*"]]
        self.firsts = [word for word in rests if word not in self.words]
        self.after: dict[str, list[str]] = defaultdict(list)  # patterns for the rest -> words
        for word in self.firsts:
            self.after["|".join(rests[word])].append(word)


def _named(key: str) -> needles.Sequence:
    return (needles.command_needles([{"glob": key}]) or [()])[0]


def _with_role(roles: set[str]) -> dict[str, list[needles.Sequence]]:
    """By program: itself if an operand has such a role, else itself before each such option."""
    found: dict[str, list[needles.Sequence]] = {}
    for key in ROWS:
        row = row_of(key)
        starts = {needles.option_mark(n) for n, (_, role) in row.options.items() if role in roles}
        if roles & {role.rstrip("*") for role in row.roles}:
            found[key] = [_named(key)]
        elif starts:
            found[key] = [(*_named(key), start) for start in starts]
    return found


@cache
def leaving_the_line() -> set[str]:
    """Programs that touch what the line does not name: trees, or paths in another folder."""
    keys = [key for kind in _FAR_REACHING for key in SPECIAL[kind].split("|") if key != "curl"]
    found = [*map(_named, (*keys, "cd", "pushd", "popd")), (" curl ", " -O"), (" curl ", " --re")]
    return fewest(
        {in_order(s) for s in found + [s for one in _with_role({"dir"}).values() for s in one]}
    )


@cache
def writing() -> dict[str, set[str]]:
    """By program, those that write a file in a line with no redirection, less the far-reaching."""
    found = _with_role(_WRITING_ROLES)
    for key in SPECIAL["in_place"].split("|"):
        found[key] = [(*_named(key), mark) for mark in (" -i", " -I", " --in", " +quoted ")]
    for key in (*SPECIAL["compress"].split("|"), *SPECIAL["dd"].split("|")):
        found[key] = [_named(key)]
    return {key: set(map(in_order, sequences)) for key, sequences in found.items()}


@cache
def running_text() -> set[str]:
    """Programs that may run quoted text as code."""
    found = [s for one in _with_role(_CODE_ROLES).values() for s in one if s]
    found += map(_named, ("awk", "gawk", "sudo", "su", "at", "batch"))
    return fewest(set(map(in_order, found)))


def starting() -> dict[str, list[str]]:
    """Whole words, for telling whether a line starts code that is not in it."""
    kinds = {kind: names.split("|") for kind, names in starters.STARTERS.items()}
    managers, containers = kinds["packages"][:4], kinds["remote"][1:]
    runs = _with_role({"run", *_CODE_ROLES})
    others = {name for names in kinds.values() for name in names}
    return {
        "always": sorted(others - {*managers, *containers, *kinds["make"], "."}),
        "wrappers": sorted(
            {key.split()[0] for key in runs} - others - {"git"} | {"find", *managers[1:]}
        ),
        "containers": containers,
        "git": starters.GIT_COMMANDS,
        "npm": [*starters.RUN, *starters.NPM_SCRIPTS, "workspace*"],
        "no_scripts": [name for name in starters.NOT_SCRIPTS if name not in ("exec", "x", "dlx")],
        "endings": [f"*/*.{ending}" for ending in starters.SCRIPT_ENDINGS],
    }
