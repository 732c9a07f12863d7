"""The formatters that a project is set up to format with, as commands for one file.

None of them downloads anything: `npx NAME` would fetch whatever package has that name.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from hookc.adopt.checks import python_runner
from hookc.adopt.tasks import formatting_commands, has, text_of

_SCRIPTS = "*.{js,jsx,mjs,cjs,ts,tsx}"


@frozen
class Formatter:
    language: str
    files: str
    command: str


def formatters_of(root: Path) -> list[Formatter]:
    tasks = formatting_commands(root)
    found = [*_python(root, tasks), *_scripts(root, tasks), *_rust(root), *_go(root, tasks)]
    return found + (
        [Formatter("elixir", "*.{ex,exs}", "mix format")] if has(root, ".formatter.exs") else []
    )


def _python(root: Path, tasks: str) -> Iterator[Formatter]:
    hooks, settings = text_of(root, ".pre-commit-config.yaml"), text_of(root, "pyproject.toml")
    evidence = {
        "ruff format": (
            re.search(r"(?m)^ruff format\b", tasks) or "id: ruff-format" in hooks,
            "[tool.ruff.format]" in settings
            or "[format]" in text_of(root, "ruff.toml", ".ruff.toml"),
        ),
        "black -q": (
            re.search(r"(?m)^black\b", tasks) or "id: black" in hooks,
            "[tool.black]" in settings,
        ),
    }
    for strength in (0, 1):  # what the team runs counts for more than a setting
        for command, found in evidence.items():
            if found[strength]:
                yield Formatter("python", "*.py", python_runner(root, root) + command)
                return


def _scripts(root: Path, tasks: str) -> Iterator[Formatter]:
    local = "yarn " if has(root, ".pnp.*js") else "node_modules/.bin/"
    package, biome = text_of(root, "package.json"), text_of(root, "biome.json", "biome.jsonc")
    is_biome_on = not re.search(r'"formatter":\s*\{[^{}]*"enabled":\s*false', biome)
    if re.search(r"(?m)^prettier\b", tasks):
        command = local + "prettier --write"
    elif re.search(r"(?m)^biome (format|check)\b", tasks) and is_biome_on:
        command = local + "biome format --write --no-errors-on-unmatched"
    elif re.search(r"(?m)^oxfmt\b", tasks):
        command = local + "oxfmt"
    elif re.search(r"(?m)^deno fmt\b", tasks) or '"fmt"' in text_of(
        root, "deno.json", "deno.jsonc"
    ):
        command = "deno fmt -q"
    elif has(root, ".prettierrc*", "prettier.config.*") or re.search(r'"prettier":\s*\{', package):
        command = local + "prettier --write"
    elif re.search(r'"formatter":\s*\{', biome) and is_biome_on:
        command = local + "biome format --write --no-errors-on-unmatched"
    else:
        return
    yield Formatter("js", _SCRIPTS, command)


def _rust(root: Path) -> Iterator[Formatter]:
    if not has(root, "Cargo.toml"):
        return
    manifests = [
        "Cargo.toml",
        *sorted(map(str, (*root.glob("*/Cargo.toml"), *root.glob("crates/*/Cargo.toml")))),
    ]
    edition = re.search(r"""(?m)^edition *= *["'](\d+)""", text_of(root, *manifests))
    if "disable_all_formatting = true" not in text_of(root, "rustfmt.toml", ".rustfmt.toml"):
        yield Formatter("rust", "*.rs", f"rustfmt --edition {edition[1] if edition else 2015}")


def _go(root: Path, tasks: str) -> Iterator[Formatter]:
    if has(root, "go.mod"):
        own = re.search(r"(?m)^(gofumpt|gofmt -s|goimports)\b", tasks)
        yield Formatter("go", "*.go", f"{own[1] if own else 'gofmt'} -w")
