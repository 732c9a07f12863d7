"""Where the project is, which of its worktrees holds a path, and which branch is out there."""

from __future__ import annotations

from hookc_runtime.base import paths, system

# Passed over where git is not asked what is ignored.
NEVER_SOURCE = (
    ".git .hg .svn node_modules .venv venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox "
    ".nox .vite .gradle .hypothesis .DS_Store .coverage"
).split()
# Where git ignores them, these folders hold what a tool fetches or works out again.
DEPENDENCIES = (
    *NEVER_SOURCE[3:],
    *".next .nuxt .svelte-kit .turbo .parcel-cache bower_components Pods DerivedData".split(),
)
# These mostly hold what a build makes, but the name does not prove it.
BUILD_FOLDERS = "build dist out target obj coverage htmlcov _build .cache .terraform".split()
MADE_AGAIN = (*DEPENDENCIES, *BUILD_FOLDERS)


class Checkout:
    def __init__(self, top: str) -> None:
        self.top = top
        self.git_dir = self.shared_dir = top + "/.git"
        pointer = system.read_text(self.git_dir)
        if pointer.startswith("gitdir:"):
            self.git_dir = paths.absolute(top, pointer[7:].strip())
            shared = system.read_text(self.git_dir + "/commondir").strip()
            self.shared_dir = paths.absolute(self.git_dir, shared or ".")

    def branch(self) -> str:
        """ "" when HEAD is detached."""
        head = system.read_text(self.git_dir + "/HEAD").strip()
        if head.endswith("/.invalid"):  # the reftable format keeps HEAD elsewhere
            from hookc_runtime.repo.git import git

            return git(self.top, "branch", "--show-current").strip()
        return head[16:] if head.startswith("ref: refs/heads/") else ""

    def remote(self) -> str:
        """The address of origin, or else of the first remote, less any credentials."""
        found: dict[str, str] = {}
        section = ""
        for line in system.read_text(self.shared_dir + "/config").splitlines():
            key, _, value = line.strip().partition("=")
            section = key if key[:1] == "[" else section
            if section[:8] == "[remote " and key.strip() == "url":
                found.setdefault(section, value.strip().strip('"'))
        address = found.get('[remote "origin"]') or next(iter(found.values()), "")
        scheme, slashes, rest = address.partition("?")[0].rpartition("://")
        is_local = not slashes and ":" not in rest.partition("/")[0]
        return scheme + slashes + (rest if is_local or rest[:1] == "/" else rest.rpartition("@")[2])

    def has_ref(self, name: str) -> bool:
        """A branch or tag, or a branch of origin."""
        refs = [f"refs/{kind}/{name}" for kind in ("heads", "tags", "remotes", "remotes/origin")]
        if system.is_folder(self.shared_dir + "/reftable"):  # it has no files to read
            from hookc_runtime.repo.git import GitError, git

            try:
                listed = git(self.top, "for-each-ref", "--format=%(refname)", *refs)
            except GitError:
                return False
            return not set(refs).isdisjoint(listed.splitlines())
        packed = system.read_text(self.shared_dir + "/packed-refs")
        return any(
            f" {ref}\n" in packed or system.read_text(f"{self.shared_dir}/{ref}") for ref in refs
        )


class Project:
    def __init__(self, root: str, home: str = "") -> None:
        self.root = root
        self.home = home or paths.home()
        self._checkouts: dict[str, Checkout | None] = {"/": None}
        self._spellings: dict[str, list[str]] = {}
        self._roots: dict[str, str] = {}

    def checkout_of(self, path: str) -> Checkout | None:
        passed = []
        path = path if len(path) <= 4096 else paths.parent(path[:4096])
        while path not in self._checkouts:
            if system.exists(path + "/.git"):
                self._checkouts[path] = Checkout(path)
                break
            passed.append(path)
            path = paths.parent(path)
        self._checkouts.update(dict.fromkeys(passed, self._checkouts[path]))
        return self._checkouts[path]

    def root_for(self, path: str) -> str:
        """The project's root or, for a path in another worktree of it, the same folder there."""
        own, there = self.checkout_of(self.root), self.checkout_of(path)
        if own is None or there is None or own is there:
            return self.root
        if there.top not in self._roots:
            same = paths.resolved(own.shared_dir) == paths.resolved(there.shared_dir)
            other = same and paths.resolved(own.top) != paths.resolved(there.top)
            inside = paths.within(self.root, own.top) or "."
            self._roots[there.top] = paths.absolute(there.top, inside) if other else self.root
        return self._roots[there.top]

    def holds(self, path: str) -> bool:
        """Whether the path is in the project, in any of its worktrees."""
        root = self.root_for(path)
        return root != self.root or self.within(path, root) is not None

    def is_other_repository(self, path: str) -> bool:
        own, there = self.checkout_of(self.root), self.checkout_of(path)
        if there is None or own is None:
            return there is not None and not self.holds(path)
        return paths.resolved(own.shared_dir) != paths.resolved(there.shared_dir)

    def folder(self, name: str, near: str) -> str:
        """A folder named in the rules: relative to the root for `near`, or under `~/`."""
        if name[:2] == "~/":
            return paths.absolute(self.home, name[2:])
        root = self.root_for(near)
        return paths.absolute(root, name) if name else root

    def spellings(self, folder: str) -> list[str]:
        """The folder as given and as resolved."""
        if folder not in self._spellings:
            self._spellings[folder] = list(dict.fromkeys((folder, paths.resolved(folder))))
        return self._spellings[folder]

    def within(self, path: str, folder: str) -> str | None:
        for spelling in self.spellings(folder):
            inside = paths.within(path, spelling)
            if inside is not None:
                return inside
        return None


def is_tracked(folder: str, path: str) -> bool:
    """Whether git holds this path, anything beneath it, or a link on the way to it.

    If git cannot tell, as in a repository that it refuses, it counts as tracked.
    """
    from hookc_runtime.repo.git import GitError, git

    try:
        tracked = git(folder, "ls-files", "-z", "--", ":(icase)" + path.partition("/")[0])
    except GitError:
        return Project(folder).checkout_of(folder) is not None
    names = [name + "/" for name in tracked.lower().split("\0") if name]
    return any(name.startswith(path + "/") or (path + "/").startswith(name) for name in names)


def is_as_committed(path: str) -> bool:
    """Whether it is one file, which git has just as it is."""
    from hookc_runtime.repo.git import GitError, git

    if not system.is_file(path):
        return False
    try:
        committed = git(paths.parent(path), "rev-parse", "--verify", "HEAD:./" + paths.name(path))
        return committed == git(paths.parent(path), "hash-object", "--", path)
    except GitError:
        return False
