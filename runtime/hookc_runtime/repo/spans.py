"""From one version of the files to a later one: which changed, and what they held."""

from __future__ import annotations

from hookc_runtime.repo.diffs import MAX_TEXT, text_of
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import blobs_named, read_blobs
from hookc_runtime.repo.versions import Version, repository_of


def merge_base(root: str, revision: str) -> Version:
    try:
        head = git(root, "merge-base", "--end-of-options", revision, "HEAD").strip()
    except GitError as error:
        raise ValueError(f"`since: {revision}` has no merge base with HEAD ({error})") from None
    return Version(root, {"": head}, {})


class Span:
    """With no start to go by, it begins at HEAD."""

    def __init__(self, start: Version | None, end: Version) -> None:
        self.root, self.start, self.end = end.root, start or end.as_committed(), end
        try:
            self.names = self.start.differences(end)
        except GitError:  # the commit that it began on has gone
            self.start, self.names = end.as_committed(), sorted(end.blobs)

    def new_names(self) -> list[str]:
        """Those that the start does not have."""
        start, known = self.start, set()
        for folder in self.end.heads:
            names = [n for n in self.names if repository_of(n, self.end.heads) == folder]
            objects = {f"{start.head_of(folder) or '-'}:./{n[len(folder) :]}": n for n in names}
            known |= {objects[key] for key in blobs_named(f"{self.root}/{folder}", [*objects])}
        return [name for name in self.names if not start.blobs.get(name, name in known)]

    def committed_texts(self, names: list[str], version: Version) -> dict[str, str | None]:
        """As that end's commit has them. A file that it lacks is empty."""
        asked: dict[str, list[str]] = {}
        for name in names:
            folder = repository_of(name, self.end.heads)
            if folder is not None and version.blobs.get(name) != "":
                asked.setdefault(folder, []).append(name)
        texts: dict[str, str | None] = dict.fromkeys(names, "")
        for folder, own in asked.items():
            head = version.head_of(folder)
            objects = {f"{head}:./{name[len(folder) :]}": name for name in own if head}
            for key, data in read_blobs(f"{self.root}/{folder}", [*objects], MAX_TEXT).items():
                texts[objects[key]] = None if data is None else text_of(data)
        return texts
