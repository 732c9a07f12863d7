"""Looks for the files that a line's `find` commands would change, at any depth."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.repo.project import NEVER_SOURCE
from hookc_runtime.shell.line import File, Word
from hookc_runtime.shell.programs.files import files_at
from hookc_runtime.shell.programs.find import Find
from hookc_runtime.shell.programs.find_expression import Entry, Expression, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_ENTRIES = 50_000  # for all of one line, the shallowest first
MAX_EXPRESSION = 100  # words
# As with any search through a folder, no file is read by name.
_NOT_OF_A_FOLDER, _NOT_OF_A_FILE = {"reads"}, {"reads", "tree", "wipes"}


class Finder:
    def __init__(self) -> None:
        self._entries_left = MAX_ENTRIES

    def beyond(self, files: list[File]) -> list[File]:
        """What else the stand-ins among these files stand for."""
        searches = {(file.search, file.uses): None for file in files if file.search}
        found = [
            File(
                file.path,
                uses - (_NOT_OF_A_FOLDER if entry.kind == "d" else _NOT_OF_A_FILE),
                file.given,
            )
            for (words, cwd), uses in searches
            if "writes" in uses
            for entry in self.picked_by([*words], cwd)
            for file in files_at(paths.join(cwd, entry.path), "delete")
        ]
        named = {file.path for file in files}
        return [file for file in found if file.path not in named]

    def picked_by(self, words: list[Word], cwd: str) -> Iterator[Entry]:
        find = Find(words)
        texts = [word.text for word in find.expression]
        if len(texts) > MAX_EXPRESSION or not all(word.known for word in find.roots):
            return
        try:
            expression = Expression(texts)
        except Unreadable:
            return
        for root in find.roots:
            yield from self._walk(root.text, cwd, expression)

    def _walk(self, root: str, cwd: str, expression: Expression) -> Iterator[Entry]:
        pending = [(Entry(root, "d"), 0)] if system.is_folder(paths.join(cwd, root)) else []
        for entry, depth in pending:  # which grows on the way
            if depth >= expression.depths["-mindepth"]:
                expression.try_on(entry)
            if entry.is_picked:
                yield entry
            is_skipped = entry.is_pruned or (depth and paths.name(entry.path) in NEVER_SOURCE)
            if entry.kind == "d" and not is_skipped and depth < expression.depths["-maxdepth"]:
                pending += [(inner, depth + 1) for inner in self._entries_in(entry.path, cwd)]

    def _entries_in(self, folder: str, cwd: str) -> list[Entry]:
        if self._entries_left <= 0:
            return []
        try:
            with system.os.scandir(paths.join(cwd, folder)) as listing:
                kinds = [
                    (one.name, "l" if one.is_symlink() else "d" if one.is_dir() else "f")
                    for _, one in zip(range(self._entries_left), listing)
                ]
        except OSError:
            return []
        self._entries_left -= len(kinds)
        return [Entry(f"{folder.removesuffix('/')}/{name}", kind) for name, kind in kinds]
