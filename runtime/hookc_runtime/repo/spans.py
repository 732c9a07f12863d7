"""From one fingerprint to the files as they are now: which changed, and what they held."""

from __future__ import annotations

from hookc_runtime.base import paths, state, system
from hookc_runtime.repo import fingerprint
from hookc_runtime.repo.diffs import MAX_TEXT, Change, text_at, text_of
from hookc_runtime.repo.git import GitError, git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hookc_runtime.base.jsonio import Json

    StartOf = Callable[[str, str | None], str | None]

_TEXTS = "hookc-texts"  # by blob id: what git does not have of a turn's start
_KEPT_SECONDS = 7 * 86400


def keep_texts(start: Json, is_wanted: Callable[[str], bool]) -> None:
    """Copies each uncommitted file whose path is wanted."""
    for name, blob in start["differs"].items():
        path, copy = f"{start['root']}/{name}", f"{_TEXTS}/{blob}"
        if name in start.get("inner", ()):
            keep_texts(start["inner"][name], is_wanted)
        elif blob and is_wanted(path):
            try:
                system.os.utime(state.path_of(copy))
            except OSError:
                text = text_at(path)
                state.write(copy, b"\0" if text is None else text.encode())
    state.expire(_TEXTS, _KEPT_SECONDS)


def merge_base(root: str, revision: str) -> Json:
    try:
        head = git(root, "merge-base", "--end-of-options", revision, "HEAD").strip()
    except GitError as error:
        raise ValueError(f"`since: {revision}` has no merge base with HEAD ({error})") from None
    return {"root": root, "head": head, "differs": {}}


class Span:
    """With no start to go by, it begins at HEAD."""

    def __init__(self, start: Json | None, now: Json) -> None:
        self.root, self.start = now["root"], start or {**now, "differs": {}}
        self._now = now
        try:
            self.names = fingerprint.differences(self.start, now)
        except GitError:  # the commit that it began on has gone
            self.start, self.names = {**now, "differs": {}}, sorted(now["differs"])

    def changes(self, names: list[str], start_of: StartOf) -> list[Change]:
        """`start_of` may give a file another text to start from."""
        found: list[Change] = []
        folders = {folder for name in names for folder in paths.ancestors("/" + name)[1:]}
        for module in [name for name in self.names if "/" + name in folders]:
            inside = [name[len(module) + 1 :] for name in names if name.startswith(module + "/")]
            if inside and system.exists(f"{self.root}/{module}/.git"):
                ends = [fingerprint.inner_of(end, module) for end in (self.start, self._now)]
                found += Span(*ends).changes(inside, start_of)
                names = [name for name in names if not name.startswith(module + "/")]
        return self._own_changes(names, start_of) + found

    def _own_changes(self, names: list[str], start_of: StartOf) -> list[Change]:
        before: dict[str, str | None] = {}
        for name in names:
            blob = self.start["differs"].get(name)
            copy = state.path_of(f"{_TEXTS}/{blob}")
            if blob == "" or (blob and system.exists(copy)):
                before[name] = text_at(copy) if blob else ""
        before.update(self._committed([n for n in names if n not in before and "\n" not in n]))
        places = [f"{self.root}/{name}" for name in names]
        return [
            Change(p, start_of(p, before.get(n, "")), text_at(p)) for n, p in zip(names, places)
        ]

    def _committed(self, names: list[str]) -> dict[str, str | None]:
        if not names or not self.start["head"]:
            return {}
        asked = "".join([f"{self.start['head']}:./{name}\n" for name in names])
        rows = git(self.root, "cat-file", "--batch-check", text=asked).split("\n")
        blobs = {n: r.split() for n, r in zip(names, rows) if not r.endswith(" missing")}
        texts: dict[str, str | None] = dict.fromkeys(blobs)
        blobs = {n: b for n, b in blobs.items() if b[1] == "blob" and int(b[2]) <= MAX_TEXT}
        asked = "".join([blob[0] + "\n" for blob in blobs.values()])
        data, at = system.as_bytes(git(self.root, "cat-file", "--batch", text=asked)), 0
        for name, (_, _, size) in blobs.items():
            at = data.index(b"\n", at) + 1
            texts[name] = text_of(data[at : at + int(size)])
            at += int(size) + 1
        return texts
