"""`loosens_checks`: a type checker's, a linter's or a git hook's settings now check less."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.matching.line_conditions import Picked, lines_condition
from hookc_runtime.repo.diffs import Change, Found
from hookc_runtime.repo.settings import Setting, settings_in

# Each is matched with the end of a setting's whole name, such as tool.ruff.lint.select.
_CHECKER = (
    r"(?i)mypy|ruff|flake8|pylint|pyright|tsconfig|eslint|biome|golangci|rubocop|lints|clippy"
)
# A check is made while this is on, or listed.
_SWITCHES = (
    r"(?:strict\w*|always[A-Z]\w+|no(?:Implicit|Unchecked|Unused|Fallthrough)\w+|disallow_\w+"
    r"|warn_\w+|check_untyped_defs|no_implicit_\w+|checkJs|enable-all|Enabled)$"
)
_SELECTIONS = r"(?:(?:extend[-_])?select|enable|enable_error_code)$"
# A check is spared while this is on, or listed.
_WAIVERS = r"(?:ignore_errors|allow_untyped_\w+|noCheck|disable-all|skip)$"
_EXCEPTIONS = (
    r"(?:(?:extend[-_])?(?:ignore|exclude)|Exclude|disable(?:_error_code)?|per-file-ignores\b.*)$"
)
_LEVELS = {"off": 0, "0": 0, "allow": 0, "none": 0, "basic": 1, "warn": 1, "1": 1, "warning": 1}
_LEVELS.update({"standard": 2, "error": 2, "2": 2, "deny": 2, "forbid": 2, "strict": 3})
_LEVELLED = r"(?:^|\.)(?:rules\.|lints\.|report[A-Z]|typeCheckingMode)"
_HOOKS = r"pre-commit-config|lefthook"
_HOOK_SCRIPTS = r"/\.?(?:husky|githooks)/[^/]+$"
_SHELL_CHATTER = r"\s*(?:$|#|\. |set |echo |exit |cd |export |if |fi\b|then\b|else\b)"


def find(wanted: bool, picked: Picked) -> list[Found]:
    changes = [one for one in picked.changes.values() if wanted and one.is_known and one.texts[0]]
    # Settings may move from one file to another.
    after = [one for change in changes for one in _settings(change, change.texts[1])]
    has_heir = len(changes) < len(picked.changes) or any(map(_gains_a_selection, changes))
    return [one for c in changes if c.texts[1] or not has_heir for one in _in_file(c, after)]


def _gains_a_selection(change: Change) -> bool:
    before, after = (_settings(change, text) for text in change.texts)
    return bool(_missing(after, before, _SELECTIONS))


def _settings(change: Change, text: str) -> list[Setting]:
    is_own_file = regex(f"{_CHECKER}|{_HOOKS}").search(change.path.rpartition("/")[2])
    found = [one for one in settings_in(text) if not one.name.startswith("formatters.")]
    return found if is_own_file else [one for one in found if regex(_CHECKER).search(one.name)]


def _in_file(change: Change, everywhere: list[Setting]) -> list[Found]:
    if regex(_HOOK_SCRIPTS).search(change.path):
        return _in_script(change)
    before, after = (_settings(change, text) for text in change.texts)
    if "golangci" in change.path and _missing(after, before, "^version$"):  # with other defaults
        return []
    if regex(_HOOKS).search(change.path.rpartition("/")[2]):
        gone, come = _of_hooks(before, after)
    else:
        gone, come = _no_longer_checked(before, everywhere), _newly_spared(before, after)
    found = [Found(change.path, one.number, f"{one} is gone") for one in gone]
    return found + [Found(change.path, one.number, str(one)) for one in come]


def _missing(these: list[Setting], among: list[Setting], names: str) -> list[Setting]:
    known = {(one.key.removeprefix("extend-"), one.value) for one in among}
    fitting = [one for one in these if regex(r"(?:^|\.)" + names).search(one.name)]
    return [one for one in fitting if (one.key.removeprefix("extend-"), one.value) not in known]


def _no_longer_checked(before: list[Setting], after: list[Setting]) -> list[Setting]:
    is_strict = any(one.key == "strict" and one.is_on for one in after)
    off = {one.key for one in after if one.value == "false"}  # `_newly_spared` tells of those
    switches = [
        one for one in _missing(before, after, _SWITCHES) if one.is_on and one.key not in off
    ]
    chosen = [one.value for one in after if regex(_SELECTIONS).match(one.key)]
    # Selecting E covers E501.
    dropped = [
        one
        for one in _missing(before, after, _SELECTIONS)
        if not any(v == "ALL" or one.value.removeprefix(v).isdigit() for v in chosen)
    ]
    return dropped + [one for one in switches if not is_strict]


def _newly_spared(before: list[Setting], after: list[Setting]) -> list[Setting]:
    if not before:  # the checker is new to the project
        return []
    found = [one for one in _missing(after, before, _SWITCHES) if one.value == "false"]
    found += [one for one in _missing(after, before, _WAIVERS) if one.is_on]
    if not _missing(after, before, _SELECTIONS):  # new rules may come with their exceptions
        found += [one for one in _missing(after, before, _EXCEPTIONS) if not _is_a_path(one)]
    levels = {one.name: _LEVELS[one.value] for one in reversed(before) if one.value in _LEVELS}
    levelled = {one.name: one for one in reversed(after) if regex(_LEVELLED).search(one.name)}
    for name, one in levelled.items():
        if one.value in _LEVELS and _LEVELS[one.value] < levels.get(name, 1):
            found.append(one)
    return found


def _is_a_path(setting: Setting) -> bool:
    """Of what no checker should see anyway."""
    output = r"(?:\*\*/|\./)?\.?(?:node_modules|dist|build|venv|vendor|coverage|claude|hookc|git)\b"
    return regex(output).match(setting.value) is not None


def _of_hooks(before: list[Setting], after: list[Setting]) -> tuple[list[Setting], list[Setting]]:
    """A hook may be replaced by another."""
    gone, come = (_missing(a, b, "(?:id|run)$") for a, b in ((before, after), (after, before)))
    spared = [
        one
        for one in _missing(after, before, "(?:skip|stages)$")
        if one.value in ("true", "manual")
    ]
    return [] if come else gone, spared


def _in_script(change: Change) -> list[Found]:
    old, new = (
        [line.strip() for line in lines if not regex(_SHELL_CHATTER).match(line)]
        for lines in (change.old, change.new)
    )
    gone = [f"`{line}` is gone" for line in old if line not in new] if len(new) < len(old) else []
    excuse = regex(r"^exit 0\b|\|\| *(?:true|:|exit 0)\s*$").search
    come = [line for line in change.new if excuse(line) and line not in change.old]
    return [Found(change.path, change.first, text) for text in gone + come]


CONDITION = lines_condition(find)
