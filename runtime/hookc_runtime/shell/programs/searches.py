"""The files that a search through a folder opens. Guards go by names; an approval must look."""

from __future__ import annotations

import os

from hookc_runtime.base import paths, system
from hookc_runtime.repo.project import Project
from hookc_runtime.shell.line import File, Form, Word
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.programs.files import USES, files_named
from hookc_runtime.shell.syntax.braces import spellings_of

MAX_SEARCHED = 50_000
# A type also picks hidden files, and `sh` has .env among its names. These have only endings.
_SOURCE_TYPES = set("py js ts rust go java kotlin c cpp cs php swift md html css sql".split())


class Unlisted(Exception):
    """What the search would open cannot be told."""


def searched_by(form: Form) -> list[File]:
    arguments = arguments_of(form)
    named = arguments.with_role("read")
    if form.program != "diff":
        recursive = arguments.has("-r", "-R", "--recursive", "--dereference-recursive")
        if arguments.has("--files", "--type-list") or not (recursive or form.program == "rg"):
            return []
        named = [word for word in named if word in arguments.operands] or [Word(".")]
    places = {file.path for word in named for file in files_named("read", word, form.cwd)}
    follows = form.program == "diff" or arguments.has("-R", "--dereference-recursive")
    found = []
    for folder in filter(system.is_folder, places):
        for path in _picked(_beneath(folder, form, arguments), form, arguments):
            found.append(File(path, USES["read"]))
            if follows and system.link_target(path):
                if system.is_folder(path):
                    raise Unlisted(f"it follows the link {path}")
                found.append(File(paths.resolved(path), USES["read"], path))
    return found


def _beneath(folder: str, form: Form, arguments: Arguments) -> list[str]:
    globs = [word.text for word in arguments.with_role("filter") if word.text[:1] != "!"]
    everything = globs or arguments.has("-u", "--unrestricted", "--no-ignore", "--no-ignore-vcs")
    if form.program != "rg":
        return _walk(folder, [w.text for name, w in arguments.values if name == "--exclude-dir"])
    # A glob overrides what is ignored or hidden, but only for the names that it matches.
    names = _not_ignored(folder) if not everything else None
    hides = not arguments.has("-.", "--hidden", "-u", "--unrestricted")
    found = _walk(folder, [".git"] if hides else []) if names is None else names
    types = {word.text for name, word in arguments.values if name in ("-t", "--type")}
    shows_hidden = not hides or globs or not types <= _SOURCE_TYPES
    return [p for p in found if shows_hidden or "/." not in p[len(folder) :]]


def _not_ignored(folder: str) -> list[str] | None:
    from hookc_runtime.repo.git import GitError, git

    checkout = Project(folder).checkout_of(folder)
    if checkout is None or any(
        system.exists(f"{checkout.top}/{n}") for n in (".ignore", ".rgignore")
    ):
        return None
    try:
        names = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    except GitError:
        return None
    listed = [f"{folder}/{name}".rstrip("/") for name in names.split("\0") if name]
    inner = [path for path in listed if "." not in paths.name(path) and system.is_folder(path)]
    # A folder that is named is searched even if git ignores it, and so is a submodule.
    return [*listed, *(path for one in inner for path in _walk(one, [".git"]))] or None


def _walk(folder: str, skipped: list[str]) -> list[str]:
    found: list[str] = []
    for above, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in skipped]
        links = [name for name in folders if os.path.islink(f"{above}/{name}")]
        found += [f"{above}/{name}".replace(os.sep, "/") for name in names + links]
        if len(found) > MAX_SEARCHED:
            raise Unlisted(f"it searches more than {MAX_SEARCHED:,} files")
    return found


def _picked(found: list[str], form: Form, arguments: Arguments) -> list[str]:
    """Less the files that its options surely leave out."""
    wanted = [word.text for word in arguments.with_role("filter") if word.text[:1] != "!"]
    left_out = [word.text for name, word in arguments.values if name == "--exclude"]
    if form.program == "rg":
        wanted = [paths.name(one) for glob in wanted for one in spellings_of(glob)]
    if arguments.has("--iglob") or any("\\" in glob for glob in wanted) or (wanted and left_out):
        return found  # with both, their order decides

    def fits(globs: list[str], path: str) -> bool:
        name = paths.name(path)
        return any(paths.name_matches(glob, name) for glob in globs)

    sure = [glob for glob in left_out if "[" not in glob]
    return [p for p in found if (not wanted or fits(wanted, p)) and not fits(sure, p)]
