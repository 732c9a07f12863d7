"""What most verbs share: the --scope option, and compiling with problems reported."""

import os
from pathlib import Path

import click

from hookc.agents.known import PROFILES
from hookc.build.lowering.compile import Compiled, Stacks, compile_scope
from hookc.build.plan.changes import Plan, plan_for
from hookc.build.plan.staging import ignored, unstaged
from hookc.build.targets import (
    SCOPES,
    Target,
    find_project,
    likely_project,
    require_project,
    user_target,
)
from hookc.failure import Failure
from hookc.language.diagnostics import Problems
from hookc.terminal import count, listing, say
from hookc_runtime.repo.project import is_tracked

scope_option = click.option(
    "--scope", type=click.Choice(SCOPES, case_sensitive=False), help="Whose rules."
)

agent_choice = click.Choice(list(PROFILES), case_sensitive=False)


def targets_for(scope: str | None, need_source: bool = True) -> list[Target]:
    """With no scope: the project, and its local file if there is or was one."""
    if scope == "user":
        targets = [user_target()]
    else:
        root = require_project(Path.cwd())
        targets = [Target(name, root) for name in ([scope] if scope else ["project", "local"])]
    present = [target for target in targets if target.source.exists() or target.folder.exists()]
    for target in present or targets:
        # Deleting the local file is the way to drop it. A missing hooks.yaml is more likely a slip.
        dropped = target.scope == "local" and target.folder.exists()
        if need_source and not target.source.exists() and not dropped:
            flag = target.flag
            raise Failure(
                f"there is no {target.shown(target.source)}. Run `hookc init{flag}` to write one"
                + (f", or `hookc remove{flag}` to take the hooks out" if present else "")
            )
    return present


def targets_in_force(scope: str | None) -> list[Target]:
    """With no scope: all that hold here, the user's included."""
    user = user_target()
    if scope or not user.source.exists():
        return targets_for(scope)
    return [user, *(targets_for(None) if find_project(Path.cwd()) else [])]


def target_to_edit(scope: str | None) -> Target:
    """For verbs that may write a scope's first file."""
    if scope == "user":
        return user_target()
    root = likely_project(Path.cwd())
    if root in (Path.home(), user_target().root):
        require_project(root)
    return Target(scope or "project", root)


def report(problems: Problems) -> None:
    """Prints all problems, and fails if any is an error."""
    found = problems.sorted()
    for problem in found:
        say((problem.headline, "red" if problem.is_error else "yellow"), err=True)
        for line in problem.excerpt:
            say(line, err=True)
    if problems.errors:
        raise Failure(
            f"{count(sum(p.is_error for p in found), 'problem')} to fix. Nothing was changed."
        )


def compile_all(targets: list[Target], strict: bool = False) -> list[Compiled]:
    problems, stacks = Problems(), Stacks()
    scopes = [compile_scope(target, problems, stacks=stacks) for target in targets]
    report(problems)
    if strict and problems.warnings:
        raise Failure(f"{count(problems.warnings, 'warning')}, and --strict allows none")
    for scope in scopes:
        source = scope.target.source
        if scope.stack.replaces.get("user") and is_tracked(os.fspath(source.parent), source.name):
            raise Failure(
                f"{source.name} is committed, or git cannot tell (see `git status`), so it may not "
                "change your user rules"
            )
    return scopes


def plans_for(scopes: list[Compiled], force: bool = False) -> list[Plan]:
    return [plan_for(one, force) for one in scopes]


def is_applied(scopes: list[Compiled]) -> bool:
    """For verbs that show the rules as written. Says so if the hooks in force are not those."""
    flags = []
    for scope in scopes:
        try:
            differs = bool(plan_for(scope).files)
        except Failure:
            differs = True
        if differs:
            flags.append(scope.target.flag if scope.target.scope == "user" else "")
    user = user_target()
    if not user.source.exists() and (user.folder / "rules.json").exists():
        say(
            ("warning: your applied user hooks differ: their hooks.yaml is gone", "yellow"),
            err=True,
        )
        return False
    for flag in dict.fromkeys(flags):
        text = f"the applied hooks differ from the rules shown here. See `hookc plan{flag}`"
        say((f"warning: {text}", "yellow"), err=True)
    return not flags


def warn_if_ignored(plans: list[Plan], strict: bool = False) -> None:
    names = [name for plan in plans if plan.target.scope == "project" for name in ignored(plan)]
    if names:
        text = (
            "warning: git ignores these generated files, so teammates get no hooks. "
            f"`git check-ignore -v FILE` shows the line to change:{listing(names, 5)}"
        )
        say((text, "yellow"), err=True)
        if strict:
            raise Failure("1 warning, and --strict allows none")


def require_staged(scopes: list[Compiled], plans: list[Plan]) -> None:
    for scope, plan in zip(scopes, plans, strict=True):
        names = unstaged(plan, scope.stack.files) if scope.target.scope == "project" else []
        if names:
            listed = listing(names, 10)
            raise Failure(f"this commit would leave these behind. `git add` them:{listed}")
