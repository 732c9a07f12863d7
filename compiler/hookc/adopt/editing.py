"""Adds to a hooks.yaml as text, so that its comments and layout stay."""

import re
from typing import Any

import yaml

from hookc.agents.known import DEFAULT
from hookc.build.plan.apply import exclude_personal_files
from hookc.build.targets import Target
from hookc.failure import Failure, read_text
from hookc.language.diagnostics import Invalid, Problems, Source
from hookc.language.model import Json
from hookc.language.nodes import LINE_BREAK, Node, load_nodes
from hookc.writing import write_file


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # In double quotes text stays on one line, so that indenting it cannot change it.
        awkward = not data.isprintable() or re.fullmatch(r"(?i)true|false|null|[-0-9.]+", data)
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if awkward else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _dump(data: object, flow: bool) -> str:
    text = yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        width=2**30,
        default_flow_style=flow,
    )
    return text.removesuffix("...\n")


class Editor:
    def __init__(self, target: Target) -> None:
        self.target, self._shown = target, target.shown(target.source)
        original = read_text(target.source, self._shown) if target.source.exists() else ""
        self._mark = "\ufeff" if original.startswith("\ufeff") else ""
        self._newline = "\r\n" if "\r\n" in original else "\n"
        self._original = original
        self._text = original.removeprefix("\ufeff") if original else "version: 1\n"
        self._root = self._parse(self._text)

    def _parse(self, text: str) -> Node:
        try:
            root = load_nodes(text, Source(self._shown, self.target.source), Problems())
            root.mapping()
        except Invalid as invalid:
            raise Failure(invalid.problem.headline) from None
        return root

    def get(self, key: str) -> Any:
        node = self._root.mapping().get(key)
        return None if node is None or node.is_null else node.data()

    def add_rules(self, rules: Json) -> None:
        if rules:
            self._add("rules", rules)

    def add_pack(self, name: str) -> bool:
        used = self.get("use") or []
        if name in [str(item).lower() for item in (used if isinstance(used, list) else [used])]:
            return False
        self._add("use", [name])
        return True

    def name_agents(self, names: list[str]) -> None:
        given = self.get("agents") or []
        known = [str(name).lower() for name in (given if isinstance(given, list) else [given])]
        missing = [name for name in names if name not in known]
        if missing and (known or tuple(names) != DEFAULT):
            self._add("agents", missing)

    def save(self) -> None:
        text = self._mark + self._text
        if text != self._original:
            if self.target.scope == "local":
                exclude_personal_files(self.target.root)
            write_file(self.target.source, text.encode())

    def _add(self, key: str, new: Json | list[str]) -> None:
        old = self.get(key)
        if isinstance(new, list):
            expected: Any = [*(old if isinstance(old, list) else [old] if old else []), *new]
        else:
            expected = {**old, **new} if isinstance(old, dict) else new
        before = {name: self.get(name) for name in self._root.mapping()}
        text = self._with(key, new)
        self._root = self._parse(text)
        if {name: self.get(name) for name in self._root.mapping()} != {**before, key: expected}:
            raise Failure(
                f"{self._shown}: `{key}` is laid out in a way that hookc cannot add to. "
                f"Add by hand:\n{_dump({key: new}, False)}"
            )
        self._text = text

    def _with(self, key: str, new: Json | list[str]) -> str:
        text, node = self._text, self._root.mapping().get(key)
        starts = [0, *(found.end() for found in LINE_BREAK.finditer(text))]
        starts.append(len(text))
        inline = _dump(new, True).strip()

        def block(at: int, lines: str, indent: int) -> str:
            gap = "" if at == 0 or text[at - 1] in "\r\n" else self._newline
            indented = "".join(
                " " * indent * bool(line) + line + self._newline for line in lines.split("\n")[:-1]
            )
            return text[:at] + gap + indented + text[at:]

        if node is None and not self._root.flow:
            lines = (
                f"\n{key}: {inline}\n" if isinstance(new, list) else "\n" + _dump({key: new}, False)
            )
            return block(len(text), lines, self._root.at.column - 1)
        if node is None:
            node, inline = self._root, _dump({key: new}, True).strip()
        start = starts[node.at.line - 1] + node.at.column - 1
        end = starts[node.end[0]] + node.end[1]
        next_line = end if node.end[1] == 0 else starts[min(node.end[0] + 1, len(starts) - 1)]
        if (node.is_null or node.value == {}) and isinstance(new, dict) and not self._root.flow:
            kept = len(text[:start].rstrip(" "))
            text = text[:kept] + text[end:]
            return block(next_line - (end - kept), _dump(new, False), self._root.at.column + 1)
        if node.is_null or not node.value:
            return f"{text[:start].rstrip(' ')} {inline}{text[end:]}"
        if isinstance(node.value, str):
            return f"{text[:start]}[{text[start:end]}, {inline[1:]}{text[end:]}"
        if node.flow:
            last = (node.value if isinstance(node.value, list) else list(node.value.values()))[-1]
            at = starts[last.end[0]] + last.end[1]
            return f"{text[:at]}, {inline[1:-1]}{text[at:]}"
        indent = min(at.column for at in node.keys.values()) if node.keys else node.at.column
        if isinstance(new, dict):
            lines = "".join("\n" + _dump({name: rule}, False) for name, rule in new.items())
            return block(next_line, lines, indent - 1)
        return block(next_line, _dump(new, False), indent - 1)
