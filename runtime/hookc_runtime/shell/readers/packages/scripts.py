"""The scripts that a package manager's command runs."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form, Word
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.readers.packages.manifest import Package
from hookc_runtime.shell.readers.packages.verbs import (
    BUN_RUNS,
    INSTALLING,
    LIFE_CYCLE,
    MEANING,
    NPM_SCRIPTS,
    OWN_VERBS,
    RUN,
)
from hookc_runtime.shell.readers.packages.workspaces import Workspace
from hookc_runtime.shell.readers.start import Start, nearest, quoted

_SHORTHAND = r"(?:npm|pnpm|yarn|bun|node):(.+)"


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    package = Package(nearest(form.cwd, "package.json"))
    if form.program not in MEANING:
        return _of_a_runner(form, package)
    request = _Request(form)
    if request.options.has("-h", "--help", "-v", "--version"):
        return []
    packages = request.packages(package)
    if request.verb == "run":
        found = _of_a_script(request, packages)
    elif request.options.has("--ignore-scripts", "-g", "--global"):
        return []
    else:
        found = _of_the_life_cycle(request, packages)
    if found and form.program == "pnpm" and request.verb in ("run", "restart"):
        # From version 11 on it installs first, if that has not been done.
        if not system.exists(Workspace(package).root.folder + "/node_modules"):
            found.append(Start("pnpm install", form.cwd))
    return found


class _Request:
    """`verb` is `run` for a script, whose name then starts `operands`."""

    def __init__(self, form: Form) -> None:
        self.form, self.manager = form, form.program
        self.operands = [*arguments_of(form).operands]
        self._filters: list[str] = []
        self._is_everywhere = False
        self.name = ""  # of the script, if it is called by a short one
        self.verb = self._take_verb()
        # npm takes options wherever they stand. The others leave those after a script to it.
        end = len(form.words)
        if self.verb == "run" and self.operands and self.manager != "npm":
            end = form.words.index(self.operands[0])
        self.options = Arguments(form.words[:end])
        passed = self.operands[1:] if self.manager == "npm" else form.words[end + 1 :]
        self.passed_on = [word.text for word in passed if word.text != "--"]

    def _take(self, *texts: str) -> bool:
        is_next = bool(self.operands) and self.operands[0].text in texts
        del self.operands[:is_next]
        return is_next

    def _take_verb(self) -> str:
        if self.manager == "yarn" and self._take("workspace"):
            self._filters = [word.text for word in self.operands[:1]]
            del self.operands[:1]
        elif self._take("workspaces", "recursive", "multi"):
            self._is_everywhere = True
            self._take("foreach")
        elif self.manager == "bun" and self._take("pm"):
            return self.operands.pop(0).text if self.operands else ""
        if self._take(*RUN):
            return "run"
        given = self.operands[0].text if self.operands else ""
        verb = MEANING[self.manager].get(given, given)
        if self.manager == "npm":
            is_own = verb not in NPM_SCRIPTS
        else:
            is_filtered = self.manager == "bun" and arguments_of(self.form).has("-F", "--filter")
            is_own = verb in OWN_VERBS[self.manager] and not (is_filtered and verb in BUN_RUNS)
        if is_own or not verb:
            del self.operands[:1]
            return verb
        self.name = verb
        return "run"

    def packages(self, package: Package) -> list[Package]:
        options = self.options
        filters = self._filters + options.texts_of("-w", "--workspace", "-F", "--filter")
        is_everywhere = self._is_everywhere or options.has(
            "-r", "--recursive", "--workspaces", "-ws"
        )
        if filters:
            return Workspace(package).picked(filters, self.form.cwd)
        if options.has("-w", "--workspace-root", "-T", "--top-level"):
            return [Workspace(package).root]
        if is_everywhere or self.verb in INSTALLING:
            workspace = Workspace(package)
            members = workspace.members()
            has_root = self.verb in INSTALLING or options.has("--include-workspace-root", "-A")
            return [workspace.root, package, *members] if has_root or not members else members
        return [package]


def _of_a_script(request: _Request, packages: list[Package]) -> list[Start]:
    if not request.operands:
        return []
    word, passed_on = request.operands[0], quoted(request.passed_on)
    found = [
        start
        for package in packages
        for name in _names_for(word, request, package)
        for start in (
            [package.start(name, passed_on)]
            if request.options.has("--ignore-scripts")
            else package.run(name, passed_on)
        )
    ]
    if found or request.manager == "npm":
        return found
    # The others then run a package's program, or a file.
    return [Start(f"{quoted([word.text])} {passed_on}", request.form.cwd)]


def _names_for(word: Word, request: _Request, package: Package) -> list[str]:
    """A name that is not known may be any that starts as it does."""
    name = request.name or word.text
    if not word.known:
        return [one for one in package.scripts if one.startswith(name.partition("$")[0])]
    if request.manager == "pnpm" and len(name) > 2 and name[0] == name[-1] == "/":
        import re

        try:
            return [one for one in package.scripts if re.search(name[1:-1], one)]
        except re.error:
            return [*package.scripts]  # JavaScript may read it
    return [name] if name in package.scripts else []


def _of_the_life_cycle(request: _Request, packages: list[Package]) -> list[Start]:
    verb, names = request.verb, LIFE_CYCLE.get(request.verb, "").split()
    if verb == "version" and not request.operands and request.manager != "yarn":
        return []  # it only prints
    if verb == "install" and request.operands and request.manager == "npm":
        names = [name for name in names if name.endswith("dependencies")]
    if (
        verb == "restart"
        and request.manager == "npm"
        and all("restart" in p.scripts for p in packages)
    ):
        names = [name for name in names if name.endswith("restart")]
    return [start for package in packages for start in package.starts(names)]


def _of_a_runner(form: Form, package: Package) -> list[Start]:
    """`node --run`, `concurrently` and npm-run-all take scripts' names, with wildcards."""
    arguments = arguments_of(form)
    names = [word.text for word in arguments.operands]
    if form.program == "node":
        names = arguments.texts_of("--run")
    elif form.program == "concurrently":
        names = [found[1] for name in names if (found := regex(_SHORTHAND).match(name))]
    patterns = [name.partition(" ")[0].split("*") for name in names]
    own = [s for s in package.scripts if any(paths.stars_match(p, s) for p in patterns)]
    return [start for name in own for start in package.run(name)]
