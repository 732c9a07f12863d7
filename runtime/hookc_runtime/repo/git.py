"""Running git."""

from __future__ import annotations

import os
import subprocess

from hookc_runtime.base.process import environment

GIT_SECONDS = 120


class GitError(Exception):
    pass


# These would point git at another repository or index, or change what a path means.
_NOT_FOR_GIT = (
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE "
    "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_CEILING_DIRECTORIES GIT_PREFIX GIT_LITERAL_PATHSPECS "
    "GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS"
).split()


def git_environment() -> dict[str, str]:
    return {name: value for name, value in environment().items() if name not in _NOT_FOR_GIT}


def git(
    folder: str, *arguments: str, text: str = "", variables: dict[str, str] | None = None
) -> str:
    """Always on the repository that holds the folder."""
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", *arguments],
            cwd=folder,
            env={**git_environment(), **(variables or {})},
            input=os.fsencode(text),
            capture_output=True,
            timeout=GIT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(f"git {arguments[0]}: {error}") from None
    if done.returncode:
        raise GitError(f"git {arguments[0]}: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout)


def git_side_by_side(folder: str, *commands: list[str]) -> list[str]:
    """As `git`, for several commands that only read."""
    pipe, env = subprocess.PIPE, git_environment()
    started: list[subprocess.Popen[bytes]] = []
    try:
        for arguments in commands:
            argv = ["git", "--no-optional-locks", *arguments]
            started.append(subprocess.Popen(argv, cwd=folder, env=env, stdout=pipe, stderr=pipe))
        said = [process.communicate(timeout=GIT_SECONDS) for process in started]
    except (OSError, subprocess.TimeoutExpired) as error:
        for process in started:
            process.kill()
        raise GitError(f"git: {error}") from None
    for process, (_, errors) in zip(started, said):
        if process.returncode:
            raise GitError(f"git: {errors.decode(errors='replace').strip()}")
    return [os.fsdecode(output) for output, _ in said]
