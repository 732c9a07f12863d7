"""The recipes that a just command runs, and the backticks on the way."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Command, Form, Word
from hookc_runtime.shell.programs.arguments import Arguments, split_at_operand
from hookc_runtime.shell.readers.choices import (
    UNKNOWN,
    Choices,
    combinations,
    for_a_shell,
    joined,
    output_of,
)
from hookc_runtime.shell.readers.just.expressions import Scope
from hookc_runtime.shell.readers.just.justfile import Justfile, Recipe, justfile_in
from hookc_runtime.shell.readers.start import Start, quoted, with_variables

MAX_CALLS = 2_000
_RUNS_NOTHING = (
    "-n --dry-run -l --list -s --show --summary --variables --groups --dump --json --fmt --init "
    "-e --edit --usage --man --changelog --completions -h --help -V --version"
).split()


def starts(form: Form, command: Command, home: str, root: str) -> list[Start]:
    options, rest = split_at_operand(form.words)
    if options.has(*_RUNS_NOTHING):
        return []
    texts = [word.text if word.known else UNKNOWN for word in rest]
    own = [word.text for word in form.words[: len(form.words) - len(rest)]]
    overrides = {own[at + 1]: own[at + 2] for at in range(len(own) - 2) if own[at] == "--set"}
    while texts and (setting := regex(r"(?s)([\w-]+)=(.*)").match(rest[-len(texts)].text)):
        overrides[setting[1]] = setting[2] if texts[0] != UNKNOWN else UNKNOWN
        del texts[0]
    folder = form.cwd
    if texts and "/" in texts[0]:
        named, _, name = texts[0].rpartition("/")
        folder, texts = paths.absolute(folder, named or "/"), [name] * bool(name) + texts[1:]
    run = _Run(form.cwd, home, root, overrides)
    module = run.module_at(_justfile_for(options, folder, texts, home))
    for given in options.texts_of("-d", "--working-directory"):
        module.cwd = paths.absolute(form.cwd, given)
    if programs := options.texts_of("-c", "--command"):
        run.found.append(Start(quoted(programs + texts), module.cwd))
    elif options.has("--choose"):
        run.call(module, [UNKNOWN])
    elif not options.has("--evaluate"):
        run.call(module, texts)
    run.finish()
    return run.found


def _justfile_for(options: Arguments, folder: str, texts: list[str], home: str) -> str:
    for named in options.texts_of("-f", "--justfile"):
        return paths.absolute(folder, named)
    is_global = options.has("-g", "--global-justfile")
    folders = [home + "/.config/just", home] if is_global else paths.ancestors(folder)
    for path in filter(None, map(justfile_in, folders)):
        justfile = Justfile(path, home)
        if not (texts and justfile.is_set("fallback") and texts[0] not in justfile.recipes):
            return path
    return ""


class _Module:
    def __init__(self, justfile: Justfile) -> None:
        self.justfile = justfile
        self.folder = paths.parent(justfile.path)
        self.cwd = paths.absolute(self.folder, justfile.settings.get("working-directory", "."))
        self.values: dict[str, Choices] = {}


class _Run:
    def __init__(self, cwd: str, home: str, root: str, overrides: dict[str, str]) -> None:
        self.found: list[Start] = []
        self._cwd, self._home, self._root, self._overrides = cwd, home, root, overrides
        self._modules: dict[str, _Module] = {}
        self._pending: list[tuple[_Module, Recipe, list[str]]] = []

    def module_at(self, path: str) -> _Module:
        if path not in self._modules:
            self._modules[path] = _Module(Justfile(path, self._home))
        return self._modules[path]

    def call(self, module: _Module, texts: list[str]) -> None:
        """The recipes that these words name, each with the arguments that it takes."""
        texts = [*texts]
        while True:
            inner, names = self._named(module, texts)
            for name in names:
                recipe = inner.justfile.recipes[name]
                count = (
                    len(texts) if {"*", "+"} & {*recipe.parameters} else len(_parameters(recipe))
                )
                self._want(inner, recipe, texts[:count])
                del texts[: count if len(names) == 1 else 0]
            if not texts:
                return

    def _named(self, module: _Module, texts: list[str]) -> tuple[_Module, list[str]]:
        """Takes one recipe's name, with the modules before it, off the front of the words."""
        while texts:
            justfile, name = module.justfile, texts.pop(0)
            if name == UNKNOWN:
                return module, [*justfile.recipes]
            name, _, deeper = justfile.aliases.get(name, name).partition("::")
            if name not in justfile.modules:
                return module, [name] if name in justfile.recipes else []
            module = self.module_at(justfile.modules[name])
            texts[:0] = [deeper] if deeper else []
        return module, [module.justfile.default()] if module.justfile.recipes else []

    def _want(self, module: _Module, recipe: Recipe, arguments: list[str]) -> None:
        if len(self._pending) > MAX_CALLS:
            raise paths.TooLarge(f"it calls more than {MAX_CALLS:,} recipes")
        if (module, recipe, arguments) not in self._pending:
            self._pending.append((module, recipe, arguments))

    def finish(self) -> None:
        for module, recipe, arguments in self._pending:  # which grows on the way
            self._run(module, recipe, arguments)
        for module in self._modules.values():
            for name in () if module.justfile.is_set("lazy") else module.justfile.variables:
                self._variable(module, name)

    def _variable(self, module: _Module, name: str) -> Choices:
        item = module.justfile.variables.get(name)
        if name in self._overrides:
            return [self._overrides[name]]
        if item is None:
            top = next(iter(self._modules.values()))
            functions = {
                "justfile()": top.justfile.path,
                "justfile_dir()": top.folder,
                "source_dir()": module.folder,
                "invocation_dir()": self._cwd,
                "home_dir()": self._home,
                "just_executable()": "just",
            }
            return [functions.get(name, UNKNOWN)]
        if name not in module.values:
            module.values[name] = [UNKNOWN]  # for one that names itself
            module.values[name] = self._scope(module, item.file, item.line, {}).value(item.tokens)
        return module.values[name]

    def _scope(self, module: _Module, file: str, line: int, own: dict[str, Choices]) -> Scope:
        def run(command: str) -> str:
            self.found.append(Start(for_a_shell(command), module.cwd, file, line))
            return output_of(command, module.cwd, self._root)

        return Scope(lambda name: own.get(name) or self._variable(module, name), run)

    def _run(self, module: _Module, recipe: Recipe, arguments: list[str]) -> None:
        own: dict[str, Choices] = {}
        scope = self._scope(module, recipe.file, recipe.line, own)
        for at, (name, signs, default) in enumerate(_parameters(recipe)):
            given = arguments[at:] if signs.strip("$") else arguments[at : at + 1]
            own[name] = [" ".join(given)] if given or not default else scope.value(default)
        self._want_needs(module, recipe, scope)
        justfile, attributes = module.justfile, recipe.attributes
        cwd = paths.absolute(module.cwd, attributes.get("working-directory", "."))
        cwd = self._cwd if "no-cd" in attributes else cwd
        names = [*own, *justfile.variables] if justfile.is_set("export") else [*justfile.exported]
        names += [name for name, signs, _ in _parameters(recipe) if "$" in signs]
        exported = {name: scope.lookup(name)[0] for name in names if name in recipe.body}
        known = {name: value for name, value in exported.items() if UNKNOWN not in value}
        for line, texts in _sources(recipe, scope):
            for text in texts:
                start = Start(with_variables(for_a_shell(text), known), cwd, recipe.file, line)
                if justfile.is_set("positional-arguments") or "positional-arguments" in attributes:
                    given = [recipe.name, *arguments]
                    start.arguments = [Word(for_a_shell(t), t != UNKNOWN) for t in given]
                self.found.append(start)

    def _want_needs(self, module: _Module, recipe: Recipe, scope: Scope) -> None:
        stack = [token for token in recipe.needs[::-1] if token != "&&"]
        while stack:
            name, arguments = stack.pop(), []
            if name == "(" and stack:
                name = stack.pop()
                while stack and stack[-1] != ")":
                    arguments.append(scope.expression(stack))
            inner, names = self._named(module, [name])
            for texts in combinations(arguments) if names else ():
                self._want(inner, inner.justfile.recipes[names[0]], texts)


def _parameters(recipe: Recipe) -> list[tuple[str, str, list[str]]]:
    """Each one's name, the signs before it, and its default."""
    found: list[tuple[str, str, list[str]]] = []
    signs, depth, before = "", 0, ""
    for token in recipe.parameters:
        if found and (depth or before == "=" or token == "("):
            found[-1][2].append(token)
            depth += (token == "(") - (token == ")")
        elif token in ("$", "*", "+"):
            signs += token
        elif token != "=":
            found.append((token, signs, []))
            signs = ""
        before = token
    return found


def _sources(recipe: Recipe, scope: Scope) -> list[tuple[int, Choices]]:
    """Each line has a shell of its own, unless the recipe is a script."""
    lines = regex(r"(?<!\\)\n").split(recipe.body)
    margin = len(recipe.body.lstrip("\n")) - len(recipe.body.lstrip())
    first = recipe.body.lstrip().partition("\n")[0]
    if first[:2] == "#!" or "script" in recipe.attributes:
        whole = joined([scope.filled(line[margin:]) for line in lines], "\n")
        program = first if first[:2] == "#!" else recipe.attributes["script"] or "sh"
        return [(recipe.line + 1, whole)] if regex(r"sh\b").search(program) else []
    found, number = [], recipe.line + 1
    for line in lines:
        found.append((number, scope.filled(line.lstrip(" \t@-?"))))
        number += line.count("\n") + 1
    return found
