"""A project's tools that no marker keeps off hookc's files, and the line that each needs."""

import re
from collections.abc import Iterator
from pathlib import Path

from hookc.adopt.tasks import text_of

_PRETTIER = (".prettierrc*", "prettier.config.*", "package.json")
_CHECKS = (".github/workflows/*", "Makefile", ".pre-commit-config.yaml")


def _text(root: Path, *globs: str) -> str:
    return text_of(root, *[str(path) for glob in globs for path in sorted(root.glob(glob))])


def prefers_single_quotes(root: Path) -> bool:
    return bool(re.search(r"""singleQuote["']?\s*[:=]\s*true""", _text(root, *_PRETTIER)))


def exclusions(root: Path, generated: list[Path]) -> Iterator[str]:
    """For the folders at the root that hold those files, and for hooks.yaml."""
    inside = [path.relative_to(root) for path in generated if path.is_relative_to(root)]
    folders = sorted({"/".join(p.parts[: 1 + (p.parts[0] == ".github")]) for p in inside})
    names = [*folders, "hooks.yaml"]
    for tool, place, line, settings in _tools(root, folders, names):
        if folders and folders[0] not in settings:
            yield f"For {tool}, add {place}:\n    " + line.replace("\n", "\n    ")


def _tools(root: Path, folders: list[str], names: list[str]) -> Iterator[tuple[str, str, str, str]]:
    """Each with where the line goes, the line, and the text that would already have it."""
    package, project, cargo = (
        _text(root, n) for n in ("package.json", "pyproject.toml", "Cargo.toml")
    )
    lines, quoted = "\n".join(f"/{n}" for n in names), ", ".join(f'"/{n}"' for n in names)
    if package and not re.search(r'"files"\s*:|"private"\s*:\s*true', package):
        has_own = (root / ".npmignore").exists() or not (root / ".gitignore").exists()
        place = "to .npmignore" if has_own else "to a new .npmignore, after .gitignore's lines"
        yield "npm pack", place, lines, _text(root, ".npmignore")
    if "prettier" in package and _indents_otherwise(root):
        yield "Prettier", "to .prettierignore", lines, _text(root, ".prettierignore")
    eslint = _text(root, "eslint.config.*")
    if re.search(r"projectService|\bproject:|noInlineConfig|reportUnusedDisableDirectives", eslint):
        line = "{ ignores: [" + ", ".join(f'"{one}/"' for one in folders) + "] },"
        yield "ESLint", "to eslint.config", line, eslint
    if biome := _text(root, "biome.json*"):
        yield "Biome", "to files.includes", ", ".join(f'"!{one}"' for one in folders), biome
    if "[package]" in cargo and not re.search(r"(?m)^include\b", cargo):
        yield "cargo package", "to [package] in Cargo.toml", f"exclude = [{quoted}]", cargo
    if "hatchling" in project and "targets.sdist" not in project:
        line = f"[tool.hatch.build.targets.sdist]\nexclude = [{quoted}]"
        yield "the sdist", "to pyproject.toml", line, project
    if re.search(r"setuptools[-_]scm", project + _text(root, "setup.py")):
        line = "\n".join([*[f"prune {one}" for one in folders], "exclude hooks.yaml"])
        yield "the sdist", "to MANIFEST.in", line, _text(root, "MANIFEST.in")
    if re.search(r"git.{1,4}ls-files", gemspec := _text(root, "*.gemspec")):
        yield "the gem", "to the gemspec's files", f".grep_v(%r{{^({'|'.join(names)})}})", gemspec
    if (root / "composer.json").exists():
        line = "\n".join(f"/{name} export-ignore" for name in names)
        yield "Composer's archive", "to .gitattributes", line, _text(root, ".gitattributes")
    if "addlicense" in (checks := _text(root, *_CHECKS)):
        yield (
            "addlicense",
            "your header to hooks.yaml, or to its command",
            "-ignore hooks.yaml",
            checks,
        )


def _indents_otherwise(root: Path) -> bool:
    """Than hookc does in the agents' settings."""
    others = r"""useTabs["']?\s*[:=]\s*true|tabWidth["']?\s*[:=]\s*[^2\s]"""
    others += r"|indent_style\s*=\s*tab|indent_size\s*=\s*[^2\s]"
    return bool(re.search(others, _text(root, *_PRETTIER, ".editorconfig")))
