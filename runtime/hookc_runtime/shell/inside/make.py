"""make targets, with their prerequisites and plain variables. Both arms of a conditional count."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.inside.start import Start, source_of
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import arguments_of

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_ASSIGNMENT = r"\s*(?:(?:export|override)\s+)*([\w.-]+)\s*(:{1,3}=|[?+!]?=)\s*(.*)"
_INNERMOST = r"\$[({]([^$(){}]*)[)}]|\$([@<^*])"
_DOLLAR = "\uf024"  # stands for one that is the shell's, until all of make's are gone
_MAX_EXPANDED = 100_000


class _Makefile:
    def __init__(self, cwd: str, given: dict[str, str]) -> None:
        self.cwd, self.given, self.goal = cwd, given, ""
        self.variables = {"MAKE": "make", "RM": "rm -f", "CURDIR": cwd}
        self.needs: dict[str, list[str]] = {}
        self.recipes: dict[str, list[tuple[str, int, str]]] = {}  # file, line, text
        self._read: set[str] = set()

    def read(self, path: str) -> None:
        if path in self._read:
            return
        self._read.add(path)
        targets: list[str] = []
        defined, number = "", 1
        for line in regex(r"(?<!\\)\n").split(source_of(path)):
            at, number = number, number + line.count("\n") + 1
            bare = regex(r"\s*\\\n\s*").sub(" ", line).partition("#")[0].strip()
            word, _, rest = bare.partition(" ")
            if defined:
                self.variables[defined] += "" if bare == "endef" else line + "\n"
                defined = "" if bare == "endef" else defined
            elif line[:1] == "\t" and targets:
                self._add(targets, path, at, line[1:])
            elif word == "define":
                defined = rest.strip(" :=")
                self.variables[defined] = ""
            elif word.lstrip("-s") == "include":
                for name in self.expanded(rest).split():
                    for included in paths.expand_wildcards(self.cwd, name):
                        self.read(included)
            elif assigned := regex(_ASSIGNMENT).match(bare):
                self._assign(*assigned.groups())
            elif ":" in bare and word not in ("ifeq", "ifneq", "else"):
                head, _, recipe = bare.partition(";")
                names, _, needs = self.expanded(head).partition(":")
                targets = names.split()
                self.goal = self.goal or next(
                    (t for t in targets if t[0] != "." and "%" not in t), ""
                )
                for target in targets:
                    self.needs.setdefault(target, []).extend(needs.lstrip(":").split())
                self._add(targets if recipe else [], path, at, recipe)

    def _add(self, targets: list[str], path: str, line: int, text: str) -> None:
        for target in targets:
            self.recipes.setdefault(target, []).append((path, line, text))

    def _assign(self, name: str, operator: str, value: str) -> None:
        if operator[0] == ":":
            value = self.expanded(value).replace("$", "$$")
        if operator == "+=":
            value = f"{self.variables.get(name, '')} {value}".strip()
        if operator != "?=" or name not in self.variables:
            self.variables[name] = f"$(shell {value})" if operator == "!=" else value

    def expanded(self, text: str, automatic: dict[str, str] | None = None) -> str:
        """What make alone could tell becomes a shell variable that is not known."""
        known = {**self.variables, **(automatic or {}), **self.given}
        text = text.replace("$$", _DOLLAR)
        for _ in range(20):
            pieces = regex(_INNERMOST).split(text)
            if len(pieces) == 1:
                break
            for at in range(1, len(pieces), 3):
                name, pieces[at + 1] = pieces[at] or pieces[at + 1] or "", ""
                function, _, argument = name.partition(" ")
                if function == "shell":
                    pieces[at] = f"`{argument}`"
                elif function == "wildcard" or name in known:
                    pieces[at] = argument or known[name].replace("$$", _DOLLAR)
                else:
                    pieces[at] = _DOLLAR + (name if name.isidentifier() else "MAKE_VALUE")
            if sum(map(len, pieces)) > _MAX_EXPANDED:
                raise paths.TooLarge("a Makefile's variable is too large to look into")
            text = "".join(pieces)
        return text.replace(_DOLLAR, "$")

    def starts(self, goals: list[str]) -> list[Start]:
        pending = goals or [self.variables.get(".DEFAULT_GOAL", self.goal)]
        found, seen = [], set(pending)
        for target in pending:  # which grows on the way
            patterns = [
                n for n in self.needs if "%" in n and paths.stars_match(n.split("%"), target)
            ]
            for rule in [target] if target in self.recipes else [target, *patterns]:
                needs = [name for name in self.needs.get(rule, []) if "%" not in name]
                pending += [name for name in needs if name not in seen]
                seen.update(needs)
                automatic = {"@": target, "<": " ".join(needs[:1]), "^": " ".join(needs)}
                for path, line, text in self.recipes.get(rule, []):
                    source = regex(r"(?m)^\s*[@+-]+").sub(
                        "", self.expanded(text.replace("\\\n", ""), automatic)
                    )
                    found.append(Start(source, self.cwd, path, line))
        return found


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = arguments_of(form)
    if arguments.has("-n", "--dry-run", "--just-print", "-q", "-h", "--help", "-v", "--version"):
        return []
    texts = [word.text for word in arguments.operands if not word.text.isdigit()]
    given = {name: value for name, equals, value in (t.partition("=") for t in texts) if equals}
    named = [word.text for name, word in arguments.values if name in ("-f", "--file")]
    usual = [name for name in MAKEFILES if system.is_file(f"{form.cwd}/{name}")][:1]
    makefile = _Makefile(form.cwd, given)
    for name in named or usual:
        makefile.read(paths.absolute(form.cwd, name))
    return makefile.starts([text for text in texts if "=" not in text])
