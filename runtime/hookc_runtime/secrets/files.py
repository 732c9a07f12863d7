"""Finds the secret files of a project and of its user, and the files that give defaults."""

from __future__ import annotations

import time

from hookc_runtime.base import paths, state, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.project import NEVER_SOURCE
from hookc_runtime.secrets.places import DEFAULTS, GIT_CONFIG, globs_at_home, secret_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    # By folder: its time, its folders' names, and the names of its files that are of interest.
    Listings = dict[str, tuple[int, list[str], list[str]]]

MAX_FOLDERS = 200_000
_WATCHED = 5_000  # the shallowest folders, which are looked at each time
_DEEP_SECONDS = 60  # between two looks at the others
_SKIPPED = frozenset((*NEVER_SOURCE, "target", "vendor", "site-packages", ".next", ".terraform"))
_SETTLED = 2 * 10**9  # nanoseconds after which a folder's time tells its next change


def of_user(home: str) -> list[str]:
    tops = system.names_in(home)
    found = [f"{home}/{name}" for name in filter(regex(secret_names()).match, tops)]
    for glob in globs_at_home():
        if glob.partition("/")[0] in tops:
            found += paths.expand_wildcards(home, glob) if "*" in glob else [f"{home}/{glob}"]
    return [paths.join(home, path) for path in found if not path.endswith(".pub")]


def in_folder(folder: str) -> list[str]:
    return [f"{folder}/{name}" for name in (*_listing(folder)[1], GIT_CONFIG)]


def in_project(root: str, may_store: bool) -> tuple[list[str], bool]:
    """The files, and whether it has more folders than were searched. Only names are stored."""
    record = f"secret-files/{system.short_hash(root)}"
    files, unseen = _walk([root], _WATCHED, record + "-near", may_store)
    if not unseen:
        return [*files, f"{root}/{GIT_CONFIG}"], False
    then, deep, has_more = state.load(record + "-found", list) or (0, [], False)
    if not 0 <= time.time() - then < _DEEP_SECONDS:
        deep, unseen = _walk(unseen, MAX_FOLDERS - _WATCHED, record + "-deep", may_store)
        has_more = bool(unseen)
        if may_store:
            state.save(record + "-found", [time.time(), deep, has_more])
    return [*files, *deep, f"{root}/{GIT_CONFIG}"], has_more


def _walk(tops: list[str], most: int, record: str, may_store: bool) -> tuple[list[str], list[str]]:
    """Returns the files, and the folders that it did not come to.

    A folder is listed again only once it has changed.
    """
    before: Listings = state.load(record, dict) or {}
    now: Listings = {}
    folders, recent, is_changed = [*tops], time.time_ns() - _SETTLED, False
    for number, folder in enumerate(folders):  # it grows on the way
        if number == most:
            break
        try:
            changed = system.os.stat(folder).st_mtime_ns
        except OSError:
            continue
        listing = before.get(folder)
        if not listing or listing[0] != changed:
            listing = (changed if changed < recent else 0, *_listing(folder))
            is_changed = is_changed or [*listing] != [*before.get(folder, ())]
        now[folder] = listing
        folders += [f"{folder}/{name}" for name in listing[1]]
    if may_store and is_changed:
        state.save(record, now)
    files = [f"{folder}/{name}" for folder, listing in now.items() for name in listing[2]]
    return files, folders[most:]


def _listing(folder: str) -> tuple[list[str], list[str]]:
    try:
        with system.os.scandir(folder) as entries:
            kinds = sorted([(one.name, one.is_dir(follow_symlinks=False)) for one in entries])
    except OSError:
        return [], []
    is_secret, gives_defaults = regex(secret_names()).match, regex(DEFAULTS).fullmatch
    files = [name for name, is_folder in kinds if not is_folder]
    return (
        [name for name, is_folder in kinds if is_folder and name not in _SKIPPED],
        [name for name in files if is_secret(name) or gives_defaults(name)],
    )
