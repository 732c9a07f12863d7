from pathlib import Path

import click

from hookc.adopt.editing import Editor
from hookc.adopt.importing import import_settings, start_import
from hookc.adopt.other_tools import import_nownabe, import_pact
from hookc.build.targets import likely_project
from hookc.commands.findings import show_findings
from hookc.commands.shared import report, scope_option, target_to_edit
from hookc.language.diagnostics import Problems
from hookc.terminal import count, say


@click.command("import")
@scope_option
def command(scope: str | None) -> None:
    """Turn existing hooks, and other tools' settings, into rules."""
    added = False
    replaced: list[str] = []
    for name in [scope] if scope else ["project", "local"]:
        target, problems = target_to_edit(name), Problems()
        found = start_import(target, problems)
        if problems.errors:
            report(problems)
        found.replaces = replaced
        import_nownabe(found)
        import_pact(found)
        import_settings(found, likely_project(Path.cwd()))
        if found.rules or found.packs:
            editor, added = Editor(target), True
            editor.name_agents(found.agents)
            for pack in found.packs:
                editor.add_pack(pack)
            editor.add_rules(found.rules)
            editor.save()
            say(
                (
                    f"Added {count(len(found.rules), 'rule')} to {target.shown(target.source)}",
                    "bold",
                )
            )
            for rule in (*found.packs, *found.rules):
                say((f"  + {rule}", "green"))
        for note in found.notes:
            say(note)
        show_findings(found.findings)
    flag = " --scope user" if scope == "user" else ""
    say(
        f"Next: `hookc plan{flag}`, then `hookc apply{flag}`."
        if added
        else "Nothing new to import."
    )
