"""A stand-in for the facts, where an example, a replay or `verify` says how things are."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import define, field

from hookc_runtime.matching.facts import CHANGED, Facts
from hookc_runtime.model.call import Call
from hookc_runtime.repo.diffs import Change
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.line import Command, File

Value = TypeVar("Value")


@define
class Supposition:
    """What is None is looked up as ever. Files go by their names from the root."""

    answers: dict[str, object] = field(factory=dict)  # by condition: how it is
    branch: str | None = None
    env: dict[str, str] | None = None
    changed: list[str] | None = None
    deleted: list[str] = field(factory=list)  # of those
    created: list[str] = field(factory=list)
    staged: list[str] | None = None
    texts: Callable[[str], tuple[str | None, str | None]] | None = None  # a path's, before and now


class _Changes:
    def __init__(self, supposed: Supposition, root: str) -> None:
        self._supposed, self._made = supposed, {f"{root}/{name}" for name in supposed.created}
        self.files = [File(f"{root}/{name}", CHANGED) for name in supposed.changed or ()]
        self.paths = {file.path for file in self.files}

    def is_new(self, path: str) -> bool:
        return path in self._made

    def texts(self, places: list[str]) -> list[Change]:
        texts = self._supposed.texts or (lambda _: ("", ""))
        return [Change(path, *texts(path)) for path in places]


class Supposed(Facts):
    def __init__(self, call: Call, project: Project, scope: str, supposed: Supposition) -> None:
        super().__init__(call, project, scope)
        self.supposed = supposed

    def of_another(self, call: Call) -> Facts:
        return Supposed(call, self.project, self.scope, self.supposed)

    def answer_to(self, key: str, given: object) -> bool | None:
        answer = self.supposed.answers.get(key)
        if answer is None:
            return None
        return answer == given if isinstance(given, bool | str) else bool(answer)

    def look_up(self, name: object, work: Callable[[], Value]) -> Value:
        kind, supposed = name[0] if isinstance(name, tuple) else name, self.supposed
        found: Any
        if kind == "changes" and supposed.changed is not None:
            found = super().look_up("supposed changes", lambda: _Changes(supposed, self.root))
        elif kind == "staged" and supposed.staged is not None:
            found = [f"{self.root}/{one}" for one in supposed.staged], []
        elif kind == "others live":
            found = set()
        else:
            found = super().look_up(name, work)
        value: Value = found
        return value

    def env(self, name: str) -> str | None:
        return super().env(name) if self.supposed.env is None else self.supposed.env.get(name)

    def branches(self, command: Command | None, file: File | None = None) -> list[str]:
        branch = self.supposed.branch
        return super().branches(command, file) if branch is None else [branch]

    def text_before(self, path: str) -> str | None:
        return self.supposed.texts(path)[0] if self.supposed.texts else super().text_before(path)

    def text_now(self, path: str) -> str | None:
        return self.supposed.texts(path)[1] if self.supposed.texts else super().text_now(path)

    def is_gone(self, file: File) -> bool:
        if "changed" in file.uses and self.supposed.changed is not None:
            return file.path.removeprefix(self.root + "/") in self.supposed.deleted
        return super().is_gone(file)
