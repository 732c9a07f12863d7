"""Running git."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.base.spawn import outputs_of

GIT_SECONDS = 120


class GitError(Exception):
    pass


# These would point git at another repository or index, or change what a path means.
_NOT_FOR_GIT = (
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE "
    "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_CEILING_DIRECTORIES GIT_PREFIX GIT_LITERAL_PATHSPECS "
    "GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS HOOKC_PAYLOAD"
).split()


def git_environment() -> dict[str, str]:
    return {name: value for name, value in system.variables().items() if name not in _NOT_FOR_GIT}


def index_in_use() -> dict[str, str]:
    """For one of git's own hooks. During `git commit -a`, git names the index that it commits."""
    return {name: value for name, value in system.variables().items() if name == "GIT_INDEX_FILE"}


def git(
    folder: str, *arguments: str, text: str = "", variables: dict[str, str] | None = None
) -> str:
    """Always on the repository that holds the folder."""
    return _run(folder, [list(arguments)], text, variables or {})[0]


def git_side_by_side(folder: str, *commands: list[str]) -> list[str]:
    """As `git`, for several commands that only read."""
    return _run(folder, list(commands), "", {})


def _run(folder: str, commands: list[list[str]], text: str, variables: dict[str, str]) -> list[str]:
    lines = [["git", "--no-optional-locks", "-C", folder, *arguments] for arguments in commands]
    given = system.as_bytes(text)
    try:
        ended = outputs_of(lines, {**git_environment(), **variables}, given, GIT_SECONDS)
    except OSError as error:
        raise GitError(f"git {commands[0][0]}: {error}") from None
    for arguments, (status, _, errors) in zip(commands, ended):
        if status:
            raise GitError(f"git {arguments[0]}: {errors.decode(errors='replace').strip()}")
    return [output.decode(*system.CODEC) for _, output, _ in ended]
