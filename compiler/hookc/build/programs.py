"""From the runtime's tables: the programs that the launcher must watch for, as `case` patterns."""

import re
from collections import defaultdict
from functools import cache

from hookc.build import needles
from hookc_runtime.shell.programs import starters
from hookc_runtime.shell.programs.arguments import row_of
from hookc_runtime.shell.programs.files import SPECIAL
from hookc_runtime.shell.programs.table import ROWS
from hookc_runtime.shell.programs.wrappers import STANDING_FOR
from hookc_runtime.shell.walk.effects import READS_CODE

# These move words about, or bring in words that are not in the line.
REARRANGING = [
    *[needles.named(name) for name in ("xargs", "parallel", "sftp", "lftp", *STANDING_FOR)],
    *[
        (run,) for run in (" cmd ", " CMD ", " Cmd ", "wsh ", "WSH ", "hell ", "HELL ")
    ],  # Windows' shells
    *[(f" {name} ", needles.PIPE) for name in ("pwd", "toplevel", "printf", "base64")],
]
# These reach paths that are not in the line, or all that is beneath a path.
_FAR_REACHING = ("copy", "remove", "permissions", "tar", "download", "git_restore")
_FIND_ACTS = (" -delete", " -exec", " -ok", " -fprint", " -fls")
_KEYWORDS = ("if", "then", "elif", "else", "while", "until", "do", "time", "coproc")
_WRITING_ROLES = {"write", "edit", "delete"}
_CODE_ROLES = {"code", "line", "source", "program"}


def in_order(sequence: needles.Sequence) -> str:
    """A pattern over the line's words. A ^ before it says that the first is a program's."""
    pattern = "*" + "*".join(f"'{run}'" for run in sequence) + "*"
    return "^" + pattern if sequence and isinstance(sequence[0], needles.Program) else pattern


def not_among(patterns: set[str], known: set[str]) -> set[str]:
    """Less those that match only where a known one does."""
    return fewest(patterns | known) - known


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
        self.others = set()  # those that start with no program's whole name
        for pattern in sorted(patterns):
            if found := re.fullmatch(r"\^\*' (\w+) '(.*)", pattern):
                rests[found[1]].append(found[2])
            else:
                self.others.add(pattern.lstrip("^"))
        self.words = [word for word, rest in rests.items() if rest == ["*"]]
        self.firsts = [word for word in rests if word not in self.words]
        self.after: dict[str, list[str]] = defaultdict(list)  # patterns for the rest -> words
        for word in self.firsts:
            self.after["|".join(rests[word])].append(word)


def _named(key: str) -> needles.Sequence:
    return needles.named(key)[:3]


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
    found = [as_a_writer(_named(key)) for key in (*keys, "pushd", "popd")]
    found += [(needles.CD,), (*_named("curl"), " -O"), (*_named("curl"), " --re")]
    found += [(*_named(name), mark) for name in SPECIAL["find"].split("|") for mark in _FIND_ACTS]
    found += [s for one in _with_role({"dir"}).values() for s in one]
    # These expand a quoted wildcard themselves.
    globbing = [s for one in _with_role({"filter"}).values() for s in one]
    globbing += [*map(_named, SPECIAL["git_read"].split("|")), _named("curl")]
    return fewest(set(map(in_order, found + [(*s, needles.WILD) for s in globbing])))


def as_a_writer(sequence: needles.Sequence) -> needles.Sequence:
    """For a command that matters only if it writes files."""
    return (*sequence, needles.RESTORES) if sequence == (" git ", " checkout ") else sequence


@cache
def writing() -> dict[str, set[str]]:
    """By program, those that write a file in a line with no redirection, less the far-reaching."""
    found = _with_role(_WRITING_ROLES)
    for key in SPECIAL["in_place"].split("|"):
        found[key] = [(*_named(key), mark) for mark in (" -i", " -I", " --in", needles.QUOTED)]
    for key in (*SPECIAL["compress"].split("|"), *SPECIAL["dd"].split("|")):
        found[key] = [_named(key)]
    return {key: set(map(in_order, sequences)) for key, sequences in found.items()}


@cache
def running_text() -> set[str]:
    """Programs that may run quoted text as code, in a line that has some."""
    found = [s for one in _with_role(_CODE_ROLES - {"program"}).values() for s in one if s]
    shells = starters.STARTERS["scripts"].split("|")
    for key in filter(_named, _with_role({"program"})):  # which takes a file, or its input
        found.append(_named(key) if key in shells else (*_named(key), needles.PIPE))
    found += map(_named, READS_CODE)
    return fewest({in_order((*sequence, needles.QUOTED)) for sequence in found})


@cache
def starting() -> dict[str, list[str]]:
    """Whole words, for telling whether a line starts code that is not in it."""
    kinds = {kind: names.split("|") for kind, names in starters.STARTERS.items()}
    containers = kinds["remote"][1:]
    runs = _with_role({"run", *_CODE_ROLES})
    leading = [key.split()[:2] for key in runs]
    others = {name for names in kinds.values() for name in names}
    return {
        "always": sorted(others - {*containers, "."}),
        "wrappers": sorted(
            {key.split()[0] for key in runs} - others - {"git"} | {*_KEYWORDS, *READS_CODE}
        ),
        "containers": containers,
        "git": [name for name in starters.GIT_COMMANDS if ["git", name] not in leading],
        "endings": [f"*/*.{ending}" for ending in starters.SCRIPT_ENDINGS],
    }
