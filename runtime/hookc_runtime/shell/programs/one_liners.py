"""The files that a one-liner of Python, Node, Ruby, Perl or PHP names literally."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

_LITERAL = r"""["']([^"'\n]{1,300})["']"""
_ROLES = {
    "read": "open Path readFileSync readFile file_get_contents File.read",
    "write": "writeFileSync writeFile appendFileSync file_put_contents File.write",
    "delete": "unlinkSync unlink remove os.remove fs.remove Deno.remove",
    "wipe": "rmtree rmSync rm_rf",
    "move": "os.rename os.replace shutil.move renameSync File.rename",
    "copy": "shutil.copy shutil.copy2 shutil.copyfile copyFileSync",
}
_ROLE_OF = {call: role for role, calls in _ROLES.items() for call in calls.split()}
_CALL = (
    r"(?!(?<=\w\.)remove)"  # that of a list or a set
    r"\b(" + "|".join(_ROLE_OF).replace(".", r"\.") + r")\s*\(\s*(?:[\w.]*expanduser\()?"
    rf"{_LITERAL}\)?(?:\s*,\s*(?:mode=)?{_LITERAL}|\.(write_|unlink))?"
)
_WRITING_MODE = r"[wax]|r[bt]?\+"
# A variable that is given a name, or a Path of one, and nothing more.
_NAMED = rf"(?m)\b(\w+) ?= ?(?:(?:pathlib\.)?Path\({_LITERAL}\)|{_LITERAL}) *(?:;|$)"
_ASSIGNED = r"\b(\w+) ?[+/]?=(?!=)|\b(?:for|as) (\w+)"
_USED = r"(?<=\()(\w+)(?=[,)])|(?<![\w.])(\w+)(?=\.(?:write_|unlink))"


def files_in(source: str) -> list[tuple[str, Word]]:
    roles = []
    calls = regex(_CALL).findall(_with_names_put_in(source))
    for call, name, second, method in dict.fromkeys(calls):
        role = _ROLE_OF[call]
        if role in ("move", "copy"):
            roles += [("write", second)] if second else []
            role = "read" if role == "copy" else role
        elif method:
            role = "delete" if method == "unlink" else "write"
        elif call == "open" and regex(_WRITING_MODE).match(second):
            role = "edit" if second[0] == "r" else "write"
        roles.append((role, name))
    return [
        (role, Word(paths.home() + name[1:] if name[0] == "~" else name)) for role, name in roles
    ]


def _with_names_put_in(source: str) -> str:
    """A variable stands for the name that it was last given, until it is given anything else."""
    names: dict[str, str] = {}

    def step(found: Match[str]) -> str:
        named, in_path, plain, assigned, bound, argument, receiver = found.groups()
        if named:
            names[named] = in_path or plain
        elif assigned or bound:
            names.pop(assigned or bound, None)
        elif argument in names:
            return f"'{names[argument]}'"
        elif receiver in names:
            return f"Path('{names[receiver]}')"
        return found[0]

    return regex(f"{_NAMED}|{_ASSIGNED}|{_USED}").sub(step, source)
