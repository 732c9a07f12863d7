from pathlib import Path

import click

from hookc.build.lowering.compile import Compiled
from hookc.build.lowering.rehearsal import Rehearsal
from hookc.build.targets import Target, likely_project
from hookc.commands.shared import compile_all
from hookc.failure import Failure
from hookc.language.diagnostics import Problems
from hookc.policy.base import commit_named, compiled_at, where_it_left
from hookc.policy.reports import FORMATS
from hookc.policy.verify import changes_since, verify
from hookc.terminal import say
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.project import Project


@click.command("verify")
@click.option("--base", metavar="REF", help="Try REF's rules on all that changed since REF.")
@click.option("--staged", is_flag=True, help="Take the index, not the working tree.")
@click.option("--run", "may_run", is_flag=True, help="Also run `require` and `succeeds`.")
@click.option("--allow", multiple=True, metavar="RULE", help="Report RULE, but do not fail on it.")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text")
def command(
    base: str | None, staged: bool, may_run: bool, allow: tuple[str, ...], form: str
) -> int:
    """Try the Stop rules on a branch or a commit, with no agent."""
    root = likely_project(Path.cwd())
    try:
        prefix = git(str(root), "rev-parse", "--show-prefix").strip("\n")
        start = where_it_left(str(root), base) if base else _before_the_commit(root)
        compiled = (base and _rules_of(root, base)) or _own_rules(root)
        changes = changes_since(root.as_posix(), start, staged)
    except GitError as error:
        raise Failure(f"verify needs a git repository ({error})") from None
    folder = root / compiled.target.folder.relative_to(compiled.target.root)
    verdict = verify(
        Rehearsal(compiled.lowered, folder, Project(root.as_posix())), changes, may_run, set(allow)
    )
    for line in FORMATS[form](verdict, prefix):
        click.echo(line)
    for name, why in verdict.untried.items():
        say((f"Not tried: {name}, since {why}.", "dim"), err=True)
    for name, why in verdict.failed.items():
        say(("error: ", "red"), f"{name} could not be tried: {why}", err=True)
    return int(verdict.blocks)


def _before_the_commit(root: Path) -> str:
    """HEAD, which is empty before the first commit. In a merge, what git itself has merged."""
    try:
        return git(str(root), "rev-parse", "MERGE_HEAD^{commit}", "AUTO_MERGE^{tree}").split()[-1]
    except GitError:
        return git(str(root), "rev-list", "--ignore-missing", "-1", "HEAD").strip()


def _own_rules(root: Path) -> Compiled:
    target = Target("project", root)
    if not target.source.exists():
        raise Failure("there is no hooks.yaml here. Run `hookc init`")
    return compile_all([target])[0]


def _rules_of(root: Path, base: str) -> Compiled | None:
    """None if it has no hooks.yaml, as when this branch brings the first."""
    commit, problems = commit_named(str(root), base), Problems()
    if not git(str(root), "ls-tree", commit, "--", "hooks.yaml"):
        return None
    compiled = compiled_at(str(root), commit, problems)
    for problem in problems.sorted():
        if problem.is_error and problem.code not in ("missing-script", "example"):
            raise Failure(f"the rules of {base} cannot be read: {problem.headline}")
    return compiled
