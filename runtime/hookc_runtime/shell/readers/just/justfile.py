"""Reads a justfile, and those that it imports, into recipes and variables."""

from __future__ import annotations

import sys

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.just.expressions import TOKEN, text_of
from hookc_runtime.shell.readers.start import source_of

_SYSTEMS = {"unix", "linux", "macos", "windows", "openbsd", "freebsd", "netbsd", "dragonfly"}
_HERE = {"win32": {"windows"}, "darwin": {"unix", "macos"}, "linux": {"unix", "linux"}}


class Item:
    """A variable's expression, or a recipe's first line, with its place."""

    def __init__(self, tokens: list[str], file: str, line: int) -> None:
        self.tokens, self.file, self.line = tokens, file, line


class Recipe:
    def __init__(self, head: Item, attributes: dict[str, str], body: str) -> None:
        tokens = head.tokens[head.tokens[0] == "@" :]
        colon = tokens.index(":")
        self.name, self.parameters, self.needs = tokens[0], tokens[1:colon], tokens[colon + 1 :]
        self.file, self.line, self.attributes, self.body = head.file, head.line, attributes, body


def justfile_in(folder: str, *others: str) -> str:
    names = [n for n in system.names_in(folder) if n.lower() in ("justfile", ".justfile", *others)]
    return f"{folder.rstrip('/')}/{names[-1]}" if names else ""


class Justfile:
    def __init__(self, path: str, home: str) -> None:
        self.path, self._home = path, home
        self.recipes: dict[str, Recipe] = {}
        self.variables: dict[str, Item] = {}
        self.exported: set[str] = set()
        self.settings: dict[str, str] = {}
        self.aliases: dict[str, str] = {}
        self.modules: dict[str, str] = {}  # the file of each
        files = [path]
        for file in files:  # which grows on the way
            files += [name for name in self._read(file) if name not in files]

    def default(self) -> str:
        marked = [name for name, recipe in self.recipes.items() if "default" in recipe.attributes]
        return next(iter(marked or self.recipes), "")

    def is_set(self, name: str) -> bool:
        return self.settings.get(name, "false") != "false"

    def _read(self, path: str) -> list[str]:
        """Returns the files that it imports. Theirs yield to what is defined here."""
        source, at, line = source_of(path), 0, 1
        attributes: dict[str, str] = {}
        imports, known = [], {*self.recipes}
        while at < len(source):
            tokens, end = _item_at(source, at)
            item = Item(tokens, path, line)
            if tokens[:1] == ["["]:
                attributes.update(_attributes_in(tokens))
            elif tokens:
                systems = _SYSTEMS.intersection(attributes)
                is_for_here = not systems or systems & _HERE.get(sys.platform, {"unix"})
                if ":" in tokens and ":=" not in tokens:
                    body = regex(r"(?:[ \t][^\n]*\n?|\n)*").match(source, end)
                    recipe = Recipe(item, attributes, body[0] if body else "")
                    end += len(recipe.body)
                    if is_for_here and recipe.name not in known:
                        self.recipes[recipe.name] = recipe
                elif tokens[0] == "import":
                    imports.append(self._path_of(tokens[-1], path))
                elif is_for_here:
                    self._define(item)
                attributes = {}
            at, line = end, line + source.count("\n", at, end)
        return imports

    def _path_of(self, token: str, beside: str) -> str:
        text = text_of(token) if token[-1] in "'\"" else token
        return paths.absolute(
            paths.parent(beside), self._home + text[1:] if text[:2] == "~/" else text
        )

    def _define(self, item: Item) -> None:
        tokens = [token for token in item.tokens if token != "?"]
        split = tokens.index(":=") if ":=" in tokens else len(tokens)
        head, value = tokens[:split], tokens[split + 1 :]
        if head[:1] == ["mod"] and len(head) > 1:
            self.modules[head[1]] = _module_at(self._path_of(head[-1], item.file))
        elif head[:1] == ["set"] and len(head) == 2:
            is_text = len(value) == 1 and value[0][-1] in "'\""
            self.settings[head[1]] = text_of(value[0]) if is_text else " ".join(value) or "true"
        elif head[:1] == ["alias"] and len(head) == 2:
            self.aliases[head[1]] = "".join(value)
        elif head and value:
            self.variables.setdefault(head[-1], Item(value, item.file, item.line))
            if "export" in head[:-1]:
                self.exported.add(head[-1])


def _module_at(path: str) -> str:
    files = [name for name in (path, path + ".just") if system.is_file(name)]
    return files[0] if files else justfile_in(path, "mod.just")


def _item_at(source: str, start: int) -> tuple[list[str], int]:
    """The tokens up to the end of the line, or of the brackets that open in it."""
    tokens: list[str] = []
    depth = 0
    for found in regex(TOKEN).finditer(source, start):
        token = found[0]
        if token == "\n" and depth <= 0:
            return tokens, found.end()
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token[0] not in "#\n\\":
            tokens.append(token)
    return tokens, len(source)


def _attributes_in(tokens: list[str]) -> dict[str, str]:
    """Each with its first argument."""
    found: dict[str, str] = {}
    name = ""
    for before, token in zip(tokens, tokens[1:]):
        if token[-1] in "'\"":
            found[name] = found.get(name) or text_of(token)
        elif before in ("[", ","):
            name = token
            found[name] = ""
    return found
