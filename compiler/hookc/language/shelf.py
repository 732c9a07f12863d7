"""Packs from git as a project holds them: hooks.lock, and a copy of each in hooks.packs/."""

import hashlib
import re
from pathlib import Path

from attrs import define, field, frozen

from hookc.failure import Failure
from hookc.json_text import read_json
from hookc.language.diagnostics import Invalid, Pack, Position, Source
from hookc.language.model import Json
from hookc.language.nodes import Node

FORMAT = 1
LOCK, COPIES = "hooks.lock", "hooks.packs"
_LITTER = {"__pycache__", ".DS_Store"}


@frozen
class GitUse:
    name: str
    url: str
    ref: str
    path: str
    at: Position = field(eq=False)


def read_git_use(given: dict[str, Node]) -> GitUse:
    url = given["git"].text()
    name = re.split(r"[/:\\]", url.rstrip("/").removesuffix(".git").rstrip("/"))[-1]
    checks = {
        "git": (
            url,
            r"(?!\w+://[^/@]*:[^/@]*@|\w+::)[^-\0\n][^\0\n]*",
            "a repository's address, with no password in it",
        ),
        "ref": ("HEAD", r"(?!.*\.\.)\w[\w./+@-]*", "a branch, a tag or a commit"),
        "path": (
            "hooks.yaml",
            r"(?!(.*/)?\.\.(/|$))[^/~\\:\0][^\\:\0]*",
            "a path inside the repository",
        ),
        "as": (name, r"\w[\w.-]{0,60}", "a short name for the pack. Give one as `as`"),
    }
    values = {}
    for key, (default, shape, what) in checks.items():
        values[key] = given[key].text() if key in given else default
        if not re.fullmatch(shape, values[key]):
            raise Invalid(given.get(key, given["git"]).at, f"expected {what}", "bad-value")
    return GitUse(values["as"], url, values["ref"], values["path"], given["git"].at)


def files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path for path in found if _LITTER.isdisjoint(path.relative_to(folder).parts))


def hash_of(folder: Path) -> str:
    """Line endings do not count, since git may convert them."""
    whole = hashlib.sha256()
    for name, path in sorted((p.relative_to(folder).as_posix(), p) for p in files_in(folder)):
        data = b"\0link" if path.is_symlink() else path.read_bytes().replace(b"\r\n", b"\n")
        whole.update(name.encode(errors="replace") + b"\0" + hashlib.sha256(data).digest())
    return "sha256:" + whole.hexdigest()


@define
class Shelf:
    root: Path  # which holds the lock and the copies
    uses: dict[str, GitUse] = field(factory=dict)  # all that were asked for
    commits: dict[str, str] = field(factory=dict)
    is_lenient: bool = False  # a lock with merge markers is taken for an empty one

    def locked(self) -> Json:
        path = self.root / LOCK
        if path.is_file() and re.search(rb"(?m)^<{7} ", path.read_bytes()):
            if self.is_lenient:
                return {}
            raise Failure(f"{LOCK} has merge markers. Run `hookc update` to write it again")
        data = read_json(self.root / LOCK, LOCK) or {"format": FORMAT, "packs": {}}
        packs = data.get("packs") if isinstance(data, dict) else None
        if not isinstance(packs, dict) or not all(isinstance(v, dict) for v in packs.values()):
            raise Failure(f"{LOCK} is damaged. Delete it, and run `hookc update`")
        if data.get("format") != FORMAT:
            raise Failure(f"{LOCK} has format {data.get('format')}. Upgrade hookc")
        return packs

    def source_of(self, use: GitUse, base: str) -> Source:
        known = self.uses.setdefault(use.name, use)
        if (known.url, known.ref) != (use.url, use.ref):
            raise Invalid(
                use.at, f"another pack is called `{use.name}` too. Give one an `as`", "bad-name"
            )
        entry, folder = self.locked().get(use.name, {}), self.root / COPIES / use.name
        fix = f"Run `hookc update {use.name}`"
        if (entry.get("git"), entry.get("ref")) != (use.url, use.ref):
            raise Invalid(
                use.at, f"{LOCK} does not have `{use.name}` at {use.ref}. {fix}", "not-locked"
            )
        if hash_of(folder) != entry.get("hash"):
            message = f"the copy in {COPIES}/{use.name} does not match {LOCK}. "
            message += f"Restore it from git, or run `hookc update {use.name}`"
            raise Invalid(use.at, message, "lock-mismatch")
        if not (folder / use.path).is_file():
            raise Invalid(
                use.at, f"`{use.name}` has no file `{use.path}` at {use.ref}", "missing-file"
            )
        self.commits[use.name] = str(entry.get("commit"))
        pack = Pack(use.name, f"{use.url} at {use.ref}", folder)
        return Source(f"{COPIES}/{use.name}/{use.path}", folder / use.path, base, pack)
