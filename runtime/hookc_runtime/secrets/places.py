"""The files whose values are secrets: the user's, and the project's."""

from __future__ import annotations

import time

from hookc_runtime.base import state, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.project import NEVER_SOURCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_FOLDERS = 5_000  # of a project, the shallowest first

_AT_HOME = (
    ".env .netrc .pgpass .git-credentials .vault-token .npmrc .pypirc .aws/credentials "
    ".config/gh/hosts.yml .config/gcloud/application_default_credentials.json .docker/config.json "
    ".kube/config .cargo/credentials.toml .gem/credentials .terraform.d/credentials.tfrc.json "
    ".claude/.credentials.json .codex/auth.json .gemini/.env .gemini/oauth_creds.json "
    ".cache/huggingface/token .ssh/id_rsa .ssh/id_ed25519 .ssh/id_ecdsa"
).split()
_SECRET_FILE = (
    r"(?i)(?!.*(?:example|sample|template|\.dist$|\.defaults$|\.schema$|\.pub$|\.[jt]s$))"
    r"(?:\.env(?:rc|\..*)?|.*\.(?:env|pem|key|ppk|tfvars)|id_(?:rsa|dsa|ecdsa|ed25519).*"
    r"|\.(?:netrc|pypirc|npmrc|pgpass|git-credentials|vault-token|dev\.vars)|credentials"
    r"|(?:service-account.*|.*credentials.*)\.json|secrets\.(?:json|ya?ml|toml))$"
)
_SKIPPED = frozenset((*NEVER_SOURCE, "target", "vendor", "site-packages", ".next", ".terraform"))
_SETTLED = 2 * 10**9  # nanoseconds after which a folder's time tells its next change


def of_user(home: str) -> list[str]:
    return [f"{home}/{name}" for name in _AT_HOME]


def in_folder(folder: str) -> list[str]:
    return [f"{folder}/{name}" for name in filter(regex(_SECRET_FILE).match, _names(folder))]


def in_project(root: str, may_store: bool) -> list[str]:
    """A folder is listed again only once it has changed. Only names are stored."""
    record = f"secret-files/{system.short_hash(root)}.json"
    before: dict[str, Any] = state.load(record, dict) or {}
    now: dict[str, Any] = {}
    folders, recent = [root], time.time_ns() - _SETTLED
    for folder in folders:  # it grows on the way
        try:
            changed = system.os.stat(folder).st_mtime_ns
        except OSError:
            continue
        listing = before.get(folder)
        if not listing or listing[0] != changed:
            listing = [changed if changed < recent else 0, *_listing(folder)]
        now[folder] = listing
        folders += [f"{folder}/{name}" for name in listing[1][: MAX_FOLDERS - len(folders)]]
    if may_store and now != before:
        state.save(record, now)
    return [f"{folder}/{name}" for folder, listing in now.items() for name in listing[2]]


def _names(folder: str) -> list[str]:
    return [name for name in system.names_in(folder) if name not in _SKIPPED]


def _listing(folder: str) -> tuple[list[str], list[str]]:
    """The names of its folders, and of its secret files."""
    try:
        with system.os.scandir(folder) as entries:
            kinds = sorted([(one.name, one.is_dir(follow_symlinks=False)) for one in entries])
    except OSError:
        return [], []
    return (
        [name for name, is_folder in kinds if is_folder and name not in _SKIPPED],
        [name for name, is_folder in kinds if not is_folder and regex(_SECRET_FILE).match(name)],
    )
