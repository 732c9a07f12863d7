"""One hook's view of the files. Each worktree is read once, unless a command has run since."""

from __future__ import annotations

from hookc_runtime.repo.survey import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.records.journal.journal import Journal
    from hookc_runtime.records.journal.ledger import OpenCall
    from hookc_runtime.records.journal.look import Look
    from hookc_runtime.repo.versions import Version


class Observer:
    def __init__(
        self, journal: Journal, named: list[str] | None, may_record: Callable[[str], bool]
    ) -> None:
        """`named` has the paths that a tool call writes. At a turn's ends it is None."""
        self.journal, self._named, self._may_record = journal, named, may_record
        self.looks: dict[str, Look] = {}  # the latest of each worktree
        self.call: OpenCall | None = None  # once the journal knows of it
        self.has_failed = False  # a look could not be recorded
        self._surveys: dict[str, Survey] = {}
        self._versions: dict[str, Version] = {}

    def forget(self) -> None:
        """The files may have changed."""
        self._surveys, self._versions = {}, {}

    def look(self, root: str, ending: OpenCall | None = None, with_version: bool = False) -> Look:
        """Raises OSError if the state folder cannot be written."""
        if root not in self._surveys or root not in self.looks:
            with self.journal:
                closely = self._to_look_at(root, ending)
                look = self.looks[root] = self.journal.look(root, closely, ending, with_version)
            self._surveys[root] = look.survey
            if look.version:
                self._versions[root] = look.version
        return self.looks[root]

    def _to_look_at(self, root: str, ending: OpenCall | None) -> list[str]:
        if self._named is not None:
            return [*self._named, *(ending.paths if ending else ())]
        return [root] if self.journal.own_limits and root not in self.looks else []

    def survey(self, root: str, with_version: bool = False) -> Survey:
        """It needs no state folder."""
        if root not in self._surveys and self._may_record(root):
            try:
                self.look(root, with_version=with_version)
            except OSError:
                self.has_failed = True
        if root not in self._surveys:
            self._surveys[root] = Survey(root)
        return self._surveys[root]

    def version(self, root: str) -> Version:
        survey = self.survey(root, with_version=True)
        if root not in self._versions:
            self._versions[root] = survey.version()
        return self._versions[root]

    def start(self, root: str) -> Version:
        """As `version`, with the copies of those files whose lines a rule may ask about."""
        version, files = self.version(root), self.survey(root).files
        names = [name for name in version.blobs if files[name].copy]
        version.copies = {n: files[n] for n in names if self.journal.is_wanted(f"{root}/{n}")}
        return version
