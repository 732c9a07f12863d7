"""The packages of a workspace, and those that a filter picks."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.readers.packages.manifest import Package
from hookc_runtime.shell.readers.start import source_of


class Workspace:
    """The nearest one around the package. A package that is in none is its root."""

    def __init__(self, package: Package) -> None:
        self.root, self.patterns = package, []
        for folder in paths.ancestors(package.folder):
            root = Package(folder.rstrip("/") + "/package.json")
            if patterns := _patterns_of(root):
                self.root, self.patterns = root, patterns
                break

    def members(self) -> list[Package]:
        found: dict[str, None] = {}
        for pattern in sorted(self.patterns, key=lambda pattern: pattern[:1] == "!"):
            manifests = pattern.lstrip("!") + "/package.json"
            for path in paths.expand_glob(self.root.folder, manifests, skipping=("node_modules",)):
                if pattern[:1] == "!":
                    found.pop(paths.normal(path), None)
                else:
                    found[paths.normal(path)] = None
        return [Package(path) for path in found]

    def picked(self, filters: list[str], cwd: str) -> list[Package]:
        """By name or by folder. All, where a filter says more than that or finds nothing."""
        members, found = self.members(), []
        for text in filters:
            if text[:1] != "!":
                named = [one for one in (*members, self.root) if self._picks(text, one, cwd)]
                outside = paths.absolute(cwd, text) + "/package.json"
                found += named or ([Package(outside)] if system.is_file(outside) else members)
        left_out = [text[1:] for text in filters if text[:1] == "!"]
        return [
            one for one in found or members if not any(self._picks(t, one, cwd) for t in left_out)
        ]

    def _picks(self, text: str, package: Package, cwd: str) -> bool:
        names = (package.name, package.name.rpartition("/")[2])
        if package.name and any(paths.stars_match(text.split("*"), name) for name in names):
            return True
        folders = [paths.absolute(base, text.strip("{}")) for base in (cwd, self.root.folder)]
        return any(paths.stars_match(folder.split("*"), package.folder) for folder in folders)


def _patterns_of(root: Package) -> list[str]:
    given = root.data.get("workspaces")
    listed = given.get("packages") if isinstance(given, dict) else given
    patterns = [str(pattern) for pattern in listed] if isinstance(listed, list) else []
    text = source_of(root.folder + "/pnpm-workspace.yaml")
    if found := regex(r"""(?m)^["']?packages["']?:(.*(?:\n(?:[\s#\]-].*)?$)*)""").search(text):
        items = regex(r"""#.*|"([^"]*)"|'([^']*)'|([^\s,\[\]]+)""").findall(found[1])
        patterns += ["".join(item) for item in items if "".join(item) not in ("", "-")]
    return patterns
