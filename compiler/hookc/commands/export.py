import shlex
from pathlib import Path

import click

from hookc.adopt.plugin import write_plugin_manifest
from hookc.build.lowering.compile import compile_scope
from hookc.build.plan.apply import apply_plan, refuse_unsafe
from hookc.build.plan.changes import make_plan
from hookc.build.plan.emit import emit
from hookc.build.targets import Target
from hookc.commands.shared import report, scope_option, targets_for
from hookc.language.diagnostics import Problems
from hookc.terminal import count, say


@click.command("export")
@click.option("--plugin", "folder_name", required=True, metavar="DIR", help="Where to write it.")
@scope_option
@click.option("--name", help="The plugin's name. By default, the folder's.")
@click.option("--plugin-version", metavar="VERSION", help="The plugin's version.")
@click.option("--force", is_flag=True, help="Replace hand-edited files.")
def command(
    folder_name: str, scope: str | None, name: str | None, plugin_version: str | None, force: bool
) -> None:
    """Write the rules as a self-contained Claude Code plugin."""
    plugin, problems = Target("plugin", Path(folder_name).resolve()), Problems()
    compiled = compile_scope(targets_for(scope or "project")[0], problems, into=plugin)
    for rule in compiled.rules:
        if "CLAUDE_PROJECT_DIR" in str(getattr(rule.action, "handler", "")):
            message = "the plugin will look for this in each project. `script` takes a file along"
            problems.warn(rule.action_at, message, "not-bundled")
    report(problems)
    plan = make_plan(plugin, emit(compiled), force)
    if not force:
        refuse_unsafe(plan)
    apply_plan(plan)
    name = write_plugin_manifest(compiled, name, plugin_version)
    say(f"Wrote the plugin {name}, with {count(len(compiled.rules), 'rule')}.")
    say(f"Try it: claude --plugin-dir {shlex.quote(folder_name)}")
