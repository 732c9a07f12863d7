"""The recipes that a make command runs."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.readers.choices import UNKNOWN, Choices, for_a_shell
from hookc_runtime.shell.readers.make.functions import FILES, UNSET, is_known, stem_of
from hookc_runtime.shell.readers.make.makefile import Makefile, Rule, assignment_in
from hookc_runtime.shell.readers.make.variables import literal
from hookc_runtime.shell.readers.start import Start, assignments_before, quoted, with_variables

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
MAX_STEMS = 30  # a rule for more targets than this is read once more, for an unknown one
MAX_VARIANTS = 2  # of one line, past which those that differ only in settings are merged
_SETTING = r"""(?<=\w=)("[^"]*"|'[^']*'|[^\s;&|]*)"""
# Most of a C project's recipe text, and nothing in it that a rule could be about.
_ONLY_COMPILES = r"(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+|ar) [^;&|`$<>]*$"
_DRY = ("-n", "--dry-run", "--just-print", "--recon", "-q", "--question", "-t", "--touch")
_BUILT_IN = {"RM": "rm -f", "CC": "cc", "CXX": "g++", "AR": "ar", "SHELL": "/bin/sh"}


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    arguments = arguments_of(form)
    if arguments.has("-h", "--help", "-v", "--version"):
        return []
    operands = [word.text if word.known else _unknown(word.text) for word in arguments.operands]
    settings = [text for text in operands if "=" in text]
    goals = [text for text in operands if "=" not in text and not text.isdigit()]
    dry = ["-n"] if arguments.has(*_DRY) else []
    given = {
        **_BUILT_IN,
        **assignments_before(command),
        "HOME": home,
        "CURDIR": form.cwd,
        "PWD": form.cwd,
        "MAKE": f"make {quoted([*dry, *settings])}".strip(),
        "MAKECMDGOALS": " ".join(goals),
    }
    makefile = Makefile(form.cwd, root, _folders(arguments, form.cwd))
    makefile.variables.values = {name: [literal(value)] for name, value in given.items()}
    for setting in filter(None, map(assignment_in, settings)):
        makefile.variables.values[setting.name] = [setting.value]
        makefile.variables.fixed.add(setting.name)
    _read(makefile, arguments, form.cwd, command.input or "")
    run = _Run(makefile, form.cwd)
    run.make([name for name in makefile.names if name in makefile.rules], is_dry=False)
    default = makefile.variables.words("$(.DEFAULT_GOAL)") or makefile.first_targets
    run.make(goals or default, is_dry=bool(dry))
    shells = [run.start(shell.text, shell.file, shell.line) for shell in makefile.shells]
    return shells + run.found


def _unknown(operand: str) -> str:
    """With all from its first unknown part on left open."""
    return regex(r"(?s)[$`].*").sub(UNKNOWN, operand)


def _folders(arguments: Arguments, cwd: str) -> list[str]:
    return [paths.absolute(cwd, text) for text in arguments.texts_of("-I", "--include-dir")]


def _read(makefile: Makefile, arguments: Arguments, cwd: str, given_input: str) -> None:
    for text in arguments.texts_of("-E", "--eval"):
        makefile.read(text, "")
    usual = [name for name in MAKEFILES if system.is_file(f"{cwd}/{name}")][:1]
    for name in arguments.texts_of("-f", "--file", "--makefile") or usual:
        if name == "-":
            makefile.read(given_input, "")
        else:
            makefile.include(name)


class _Run:
    def __init__(self, makefile: Makefile, cwd: str) -> None:
        self.found: list[Start] = []
        self._makefile, self._rules, self._cwd = makefile, makefile.rules, cwd
        self._patterns = [name for name in self._rules if "%" in name]
        self._phony = {name for rule in self._rules.get(".PHONY", []) for name in rule.needs}
        self._uses: dict[Rule, int] = {}
        values = {name: makefile.variables.expanded(f"$({name})")[-1] for name in makefile.exported}
        self._exported = {name: value for name, value in values.items() if is_known(value)}

    def make(self, goals: list[str], is_dry: bool) -> None:
        pending: list[tuple[str, dict[str, Choices]]] = [(goal, {}) for goal in goals]
        seen = set()
        for wanted, inherited in pending:  # which grows on the way
            identity = (wanted, str(inherited))
            if identity in seen:
                continue
            seen.add(identity)
            for target in self._targets_for(wanted.removeprefix("./")):
                own = self._variables_of(target, inherited)
                rules = self._rules_for(target)
                needs = [name for rule, stem in rules for name in self._needs(rule, stem, target)]
                pending += [(name, own) for name in needs]
                for rule, stem in rules:
                    self._add_recipe(rule, target, stem, needs, is_dry)
        self._makefile.variables.local = {}

    def _targets_for(self, name: str) -> list[str]:
        """A name that is not known may be any that fits."""
        if is_known(name):
            return [name]
        pieces = name.replace(FILES, UNKNOWN).split(UNKNOWN)
        fitting = [t for t in self._rules if t[:1] != "." and paths.stars_match(pieces, t)]
        if FILES in name and not any(pieces):
            fitting = [t for t in fitting if system.exists(f"{self._cwd}/{t}")]
        return [name, *[target.replace("%", UNKNOWN) for target in fitting]]

    def _variables_of(self, target: str, inherited: dict[str, Choices]) -> dict[str, Choices]:
        variables = self._makefile.variables
        variables.local = dict(inherited)
        for pattern, assignments in self._makefile.of_targets.items():
            for one in assignments if stem_of(pattern, target) is not None else ():
                if one.name not in variables.fixed or "override" in one.modifiers:
                    value = variables.assigned(one.name, one.operator, one.value, one.is_sure)
                    variables.local[one.name] = value
        return variables.local

    def _rules_for(self, target: str) -> list[tuple[Rule, str]]:
        """Each with what its % stands for."""
        found = [
            (rule, stem_of(rule.pattern, target) or "") for rule in self._rules.get(target, [])
        ]
        if target in self._phony or any(rule.recipe for rule, _ in found):
            return found
        exists = FILES in target or system.exists(paths.join(self._cwd, target))
        for pattern in self._patterns:
            stem = stem_of(pattern, target if "/" in pattern else paths.name(target))
            if stem and not (pattern == "%" and exists):
                found += [(rule, stem) for rule in self._rules[pattern] if rule.recipe]
        return found or [(rule, "") for rule in self._rules.get(".DEFAULT", []) if not exists]

    def _needs(self, rule: Rule, stem: str, target: str) -> list[str]:
        if stem and self._uses.get(rule, 0) > MAX_STEMS:
            return []
        needs = [name.replace("%", stem, 1) for name in rule.needs]
        if ".SECONDEXPANSION" in self._rules:
            variables = self._makefile.variables
            texts = variables.expanded_with(_automatic(target, stem, []), " ".join(needs))
            needs = " ".join(texts).replace(UNSET, "").split()
        return needs

    def _add_recipe(self, rule: Rule, target: str, stem: str, needs: list[str], dry: bool) -> None:
        uses = self._uses[rule] = self._uses.get(rule, 0) + 1
        if uses > MAX_STEMS + 1 or not rule.recipe:
            return
        if uses > MAX_STEMS:
            target = stem = UNKNOWN
        makefile, automatic = self._makefile, _automatic(target, stem, needs)
        one_shell = ".ONESHELL" in self._rules
        whole = "\n".join([line.text for line in rule.recipe])
        for step in rule.recipe[:1] if one_shell else rule.recipe:
            makefile.at = step
            written = whole if one_shell else makefile.at.text
            recurses = "$(MAKE)" in written or "${MAKE}" in written
            texts = makefile.variables.expanded_with(automatic, written.replace("\\\n", ""))
            for text in _merged(texts) if len(texts) > MAX_VARIANTS else texts:
                for line in [text] if one_shell else text.split("\n"):
                    signs = line[: len(line) - len(line.lstrip(" \t@+-" + UNSET))]
                    if regex(_ONLY_COMPILES).match(line, len(signs)):
                        continue
                    if not dry or recurses or "+" in signs:
                        self.found.append(self.start(line, makefile.at.file, makefile.at.line))

    def start(self, text: str, file: str, line: int) -> Start:
        text = regex(f"(?m)^(?:[ \t@+-]|{UNSET}(?!/))+").sub("", text).replace(FILES, UNKNOWN)
        # A variable that is not set is empty, unless a missing file may set it. In a path it is
        # left unknown, since the makefile's author counts on a value there.
        words = regex(r"(\s+)").split(text)
        is_whole = self._makefile.is_whole
        text = "".join(
            [w.replace(UNSET, "" if is_whole and "/" not in w else UNKNOWN) for w in words]
        )
        return Start(with_variables(for_a_shell(text), self._exported), self._cwd, file, line)


def _merged(texts: list[str]) -> list[str]:
    """Lines that differ only in values after NAME= count as one, with those left open."""
    groups: dict[tuple[str, ...], list[list[str]]] = {}
    for text in texts:
        pieces = regex(_SETTING).split(text)  # every second one is a setting's value
        groups.setdefault(tuple(pieces[::2]), []).append(pieces)
    return ["".join(map(_in_common, zip(*group))) for group in groups.values()]


def _in_common(texts: tuple[str, ...]) -> str:
    if len(set(texts)) == 1:
        return texts[0]
    first = {text.lstrip("'\"")[:1] for text in texts}  # enough to tell that it is set
    return (first.pop() if len(first) == 1 and texts[0][:1].isalnum() else "") + UNKNOWN


def _automatic(target: str, stem: str, needs: list[str]) -> dict[str, Choices]:
    every = " ".join(needs)
    texts = {"@": target, "*": stem, "<": "".join(needs[:1]), "^": every, "+": every, "?": every}
    found = {name: [literal(text)] for name, text in texts.items()}
    for name in texts:
        found[name + "D"] = [f"$(patsubst %/,%,$(dir ${name}))"]
        found[name + "F"] = [f"$(notdir ${name})"]
    return found
