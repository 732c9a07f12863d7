"""The files that a check's outcome depends on."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.globs import parsed
from hookc_runtime.matching.facts import CHANGED
from hookc_runtime.matching.path_patterns import path_matches
from hookc_runtime.records import passes
from hookc_runtime.repo.project import NEVER_SOURCE
from hookc_runtime.repo.versions import Version
from hookc_runtime.shell.line import File

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.actions.step import Step
    from hookc_runtime.model.options import Require

_CACHES = frozenset(NEVER_SOURCE)


class Inputs:
    """With `in` and no `inputs`, a package depends on its own files and on those of no package."""

    def __init__(self, step: Step[Require]) -> None:
        self._step, self._root = step, step.root
        self._top = step.facts.folder_for(step.hit)
        is_package = "in" in step.options and "inputs" not in step.options
        self._packages = (step.folder, self._top) if is_package and step.folder != self._top else ()

    def now(self) -> Version:
        return self._narrowed(self._step.observer.version(self._root))

    def _package_of(self, name: str) -> str:
        return self._step.package_of(f"{self._root}/{name}", self._top)

    def _narrowed(self, whole: Version) -> Version:
        """Without other packages' files. They are sorted once for all, so that many cost little."""
        if not self._packages:
            return whole
        found, key = self._step.facts.found, ("by package", self._step.name, id(whole))
        if key not in found:
            found[key] = whole, {}
            for name, blob in whole.blobs.items():
                found[key][1].setdefault(self._package_of(name), {})[name] = blob
        own = [found[key][1].get(package, {}) for package in self._packages]
        return Version(whole.root, whole.heads, {**own[0], **own[1]})

    def among(self, names: list[str]) -> list[str]:
        """Those that are inputs. A report or a cache is none, even if git does not ignore it."""
        step, patterns = self._step, self._step.options.get("inputs")
        names = [name for name in names if _CACHES.isdisjoint(name.split("/"))]
        if "report" in step.options:
            report = parsed("**/" + paths.normal(step.options["report"]).lstrip("/"))
            names = [name for name in names if not report.matches(name.split("/"), lambda: True)]
        if self._packages:
            return [name for name in names if self._package_of(name) in self._packages]
        if not patterns:
            return names
        project, base = step.facts.project, step.hit.rule.get("folder", "")
        files = {name: File(f"{self._root}/{name}", CHANGED) for name in names}
        return [name for name in names if path_matches(patterns, files[name], project, base, False)]

    def changed_since(self, before: Version) -> list[str]:
        return self.among(self._narrowed(before).differences(self.now()))

    def are_as_recorded(self, name: str) -> bool:
        """Whether that record exists, and no input has changed since its run began."""
        changed = passes.changed_since(name, self._root, self.now)
        return changed is not None and not self.among(changed)
