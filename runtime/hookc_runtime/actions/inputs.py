"""The files that a `require` rule's pass depends on."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.globs import parsed
from hookc_runtime.matching.facts import CHANGED
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.records import passes
from hookc_runtime.repo import fingerprint
from hookc_runtime.shell.line import File

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.step import Step
    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.model.options import Require


class Inputs:
    def __init__(self, step: Step[Require]) -> None:
        self._step, self._root = step, step.root

    def now(self) -> Json:
        return self._step.facts.fingerprint(self._root)

    def among(self, names: list[str]) -> list[str]:
        """Those that are inputs. A report is none, even if git does not ignore it."""
        step, patterns = self._step, self._step.options.get("inputs")
        if "report" in step.options:
            report = parsed("**/" + paths.normal(step.options["report"]).lstrip("/"))
            names = [name for name in names if not report.matches(name.split("/"), lambda: True)]
        if not patterns:
            return names
        project, base = step.facts.project, step.hit.rule.get("folder", "")
        files = {name: File(f"{self._root}/{name}", CHANGED) for name in names}
        return [name for name in names if path_matches(patterns, files[name], project, base, False)]

    def changed_since(self, before: Json) -> list[str]:
        return self.among(fingerprint.differences(before, self.now()))

    def are_as_recorded(self, name: str) -> bool:
        """Whether that record exists, and no input has changed since its run began."""
        changed = passes.changed_since(name, self._root, self.now)
        return changed is not None and not self.among(changed)
