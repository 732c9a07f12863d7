"""Reads makefiles into variables and rules."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.choices import UNKNOWN
from hookc_runtime.shell.readers.make.functions import UNSET, is_known
from hookc_runtime.shell.readers.make.variables import (
    Variables,
    literal,
    outside_references,
    split_arguments,
)
from hookc_runtime.shell.readers.start import source_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_NESTING = 20
# Their many variants would multiply every recipe, and no rule is about them.
_COMPILER_FLAGS = ("CFLAGS", "CPPFLAGS", "CXXFLAGS", "LDFLAGS", "ASFLAGS", "LDLIBS")
_MODIFIERS = r"((?:(?:export|override|private|unexport)\s+)*)(?![:+?!]*=)"
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef")


class Text:
    """A piece of a makefile, with its place."""

    def __init__(self, text: str, file: str, line: int) -> None:
        self.text, self.file, self.line = text, file, line


class Rule:
    def __init__(self, needs: list[str], pattern: str) -> None:
        self.needs = needs
        self.pattern = pattern  # of a static pattern rule
        self.recipe: list[Text] = []


class Assignment:
    def __init__(self, modifiers: str, name: str, operator: str, value: str) -> None:
        self.modifiers, self.name, self.operator, self.value = modifiers, name, operator, value
        self.is_sure = True


def assignment_in(line: str) -> Assignment | None:
    modified = regex(_MODIFIERS).match(line)
    modifiers = modified[1] if modified else ""
    line = line[len(modifiers) :]
    at = next(iter(outside_references(line, ":=")), -1)
    operator = regex(r":{0,3}=").match(line, at) if at > 0 else None
    if not operator:
        return None
    at -= line[at - 1] in "+?!"
    value = line[operator.end() :].lstrip()
    return Assignment(modifiers, line[:at].strip(), line[at : operator.end()], value)


class _Conditional:
    """True, False, or None where it cannot be told."""

    def __init__(self, holds: bool | None) -> None:
        self.holds = holds  # of the arm that is being read
        self.earlier: list[bool | None] = []

    def turn_to(self, holds: bool | None) -> None:
        self.earlier.append(self.holds)
        if True in self.earlier:
            holds = False
        self.holds = None if holds and None in self.earlier else holds


class Makefile:
    def __init__(self, cwd: str, root: str, include_folders: list[str]) -> None:
        self.variables = Variables(cwd, root, self._note_shell, self._evaluate)
        self.rules: dict[str, list[Rule]] = {}  # by target or pattern
        self.of_targets: dict[str, list[Assignment]] = {}
        self.first_targets: list[str] = []  # each that may be the default goal
        self.names: list[str] = []  # of the makefiles, which make also brings up to date
        self.exported: list[str] = []
        self.shells: list[Text] = []  # what expansions have run
        self.is_whole = True  # no file that it includes is missing
        self.at = Text("", "", 1)
        self._folders = [cwd, *include_folders]
        self._has_sure_goal = False
        self._conditionals: list[_Conditional] = []
        self._rule: Rule | None = None
        self._open: list[str] = []

    def include(self, name: str) -> None:
        self.names.append(name)
        found = (paths.expand_wildcards(folder, name) for folder in self._folders)
        files = next(filter(None, found), [])
        self.is_whole = self.is_whole and bool(files)
        for path in map(paths.normal, files):
            if path not in self._open:
                shown = literal(paths.within(path, self._folders[0]) or path)
                self._assign(Assignment("", "MAKEFILE_LIST", "+=", shown), is_sure=True)
                self.read(source_of(path), path)

    def read(self, source: str, path: str, first_line: int = 1) -> None:
        if len(self._open) > MAX_NESTING:
            raise paths.TooLarge(f"its makefiles are nested more than {MAX_NESTING} deep")
        outer, depth = self.at, len(self._conditionals)
        self._open.append(path)
        lines = _lines_of(source, path, first_line)
        for self.at in lines:
            self._read_line(self.at.text, lines)
        self._open.pop()
        del self._conditionals[depth:]
        self.at = outer

    def _note_shell(self, command: str) -> None:
        self.shells.append(Text(command, self.at.file, self.at.line))

    def _evaluate(self, source: str) -> None:
        rule, self._rule = self._rule, None
        self.read(source, self.at.file, self.at.line)
        self._rule = rule

    def _holds(self, *outcomes: bool | None) -> bool:
        return any(conditional.holds in outcomes for conditional in self._conditionals)

    def _read_line(self, whole: str, following: Iterator[Text]) -> None:
        prefixes = [text[:1] for text in self.variables.values.get(".RECIPEPREFIX", [""])]
        is_skipped = self._holds(False)
        if self._rule and whole[:1] in [prefix.strip(UNSET) or "\t" for prefix in prefixes]:
            if not is_skipped:
                self._rule.recipe.append(Text(whole[1:], self.at.file, self.at.line))
            return
        unfolded = regex(r"[ \t]*\\\n\s*").sub(" ", whole).lstrip()
        line = _without_comment(unfolded)
        word, rest = [*line.split(None, 1), "", ""][:2]
        if self._follow_conditional(line) or not word:
            return
        if defined := regex(_MODIFIERS + r"define\s+([^=]+?)\s*([:+?!]*=)?\s*$").match(line):
            assignment: Assignment | None = Assignment(
                defined[1], defined[2], defined[3] or "=", _up_to_endef(following)
            )
        else:
            assignment = assignment_in(line)
        if is_skipped:
            return
        self._rule = None
        if assignment:
            self._assign(assignment, is_sure=not self._holds(None))
        elif word in ("include", "-include", "sinclude"):
            for name in self.variables.words(rest):
                self.include(name)
        elif word == "export":
            self.exported += self.variables.words(rest)
        elif word not in ("unexport", "undefine", "vpath"):
            self._read_rule(line, unfolded)

    def _follow_conditional(self, line: str) -> bool:
        found = regex(r"(else\s+)?(ifn?eq|ifn?def|else|endif)(?![\w.-])\s*(?![\s:+?]*=)(.*)")
        if not (parts := found.match(line)):
            return False
        is_else, word, rest = parts.groups()
        if (is_else or word not in _CONDITIONALS) and not self._conditionals:
            return True
        if word == "endif":
            self._conditionals.pop()
        elif is_else or word == "else":
            self._conditionals[-1].turn_to(word == "else" or self._test(word, rest))
        else:
            self._conditionals.append(
                _Conditional(not self._holds(False) and self._test(word, rest))
            )
        return True

    def _test(self, word: str, text: str) -> bool | None:
        if word.endswith("def"):
            values = self.variables.values.get("".join(self.variables.words(text)), [UNSET])
            outcomes = {bool(value) if is_known(value[:1]) else None for value in values}
        else:
            text = text.strip()
            sides = split_arguments(text[1:-1], 2) if text[:1] == "(" else _quoted_in(text)
            left, right = [self.variables.expanded(side.strip()) for side in [*sides, "", ""][:2]]
            outcomes = {a == b if is_known(a + b) else None for a in left for b in right}
        outcome = outcomes.pop() if len(outcomes) == 1 else None
        return outcome if outcome is None else outcome != word.startswith("ifn")

    def _assign(self, assignment: Assignment, is_sure: bool) -> None:
        variables = self.variables
        for name in variables.words(assignment.name):
            value = variables.assigned(name, assignment.operator, assignment.value, is_sure)
            if name in _COMPILER_FLAGS and len(value) > 1:
                value = [UNKNOWN]
            if name not in variables.fixed or "override" in assignment.modifiers:
                variables.values[name] = value
            if "export" in assignment.modifiers.split():
                self.exported.append(name)

    def _read_rule(self, line: str, with_comment: str) -> None:
        colons = outside_references(line, ":")
        if not colons:  # its expansion may have effects, or be a rule
            for text in self.variables.expanded(line):
                if ":" in text and text != line:
                    self.read(literal(text), self.at.file, self.at.line)
            return
        end = next((at for at in outside_references(line, ";") if at > colons[0]), len(line))
        targets = self.variables.words(line[: colons[0]].removesuffix("&"))
        if assignment := assignment_in(line[colons[0] : end].lstrip(": \t")):
            assignment.value += line[end:]
            assignment.is_sure = not self._holds(None)
            for target in targets:
                self.of_targets.setdefault(target, []).append(assignment)
            return
        needs, pattern = line[colons[0] : end].lstrip(":"), ""
        for at in outside_references(needs, ":")[:1]:
            pattern, needs = "".join(self.variables.words(needs[:at])[:1]), needs[at + 1 :]
        self._rule = Rule(self.variables.words(needs.replace("|", " ")), pattern)
        if end < len(line):
            self._rule.recipe.append(Text(with_comment[end + 1 :], self.at.file, self.at.line))
        for target in targets:
            self.rules.setdefault(target.removeprefix("./"), []).append(self._rule)
        goals = [name for name in targets if "%" not in name and (name[0] != "." or "/" in name)]
        if goals and not self._has_sure_goal:
            self.first_targets.append(goals[0])
            self._has_sure_goal = not self._holds(None)


def _lines_of(source: str, path: str, number: int) -> Iterator[Text]:
    for line in regex(r"(?<!\\)\n").split(source):
        yield Text(line, path, number)
        number += line.count("\n") + 1


def _without_comment(line: str) -> str:
    signs = outside_references(line, "#") if "#" in line else []
    end = next((at for at in signs if line[at - 1 : at] != "\\"), len(line))
    return line[:end].replace("\\#", "#")


def _quoted_in(text: str) -> list[str]:
    return [found[0][1:-1] for found in regex("\"[^\"]*\"|'[^']*'").finditer(text)]


def _up_to_endef(lines: Iterator[Text]) -> str:
    body, depth = [], 1
    for line in lines:
        word = line.text.split()[:1]
        depth += (word == ["define"]) - (word == ["endef"])
        if not depth:
            break
        body.append(line.text)
    return "\n".join(body)
