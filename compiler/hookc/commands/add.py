from pathlib import Path

import click

from hookc.adopt.editing import Editor
from hookc.adopt.scaffolds import SCAFFOLDS, Scaffold, scaffold_named, script_text
from hookc.adopt.skill import skill_files, skill_folders
from hookc.agents.claude_code.events import EVENTS
from hookc.build.lowering.compile import Stacks, agents_of
from hookc.build.targets import Target
from hookc.commands.shared import scope_option, target_to_edit
from hookc.failure import Failure
from hookc.language.diagnostics import Problems, nearest
from hookc.language.files import pack_names
from hookc.terminal import say, table
from hookc.writing import write_file


@click.command("add")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@scope_option
@click.option("--list", "listing", is_flag=True, help="List the names.")
@click.option("--all", "everything", is_flag=True, help="Add every named script.")
@click.option("--python", is_flag=True, help="Write Python scripts, not shell scripts.")
def command(
    names: tuple[str, ...], scope: str | None, listing: bool, everything: bool, python: bool
) -> None:
    """Add a starter script with its rule, a pack, or the skill that writes rules."""
    if listing:
        table(
            ("NAME", "EVENT", "MATCHER", "RUNS"),
            ((s.name, s.event.name, s.matcher, s.when) for s in SCAFFOLDS.values()),
        )
        say(f"\nAny event's name works too. Packs: {', '.join(pack_names())}.")
        say("`skill` lets your agent turn CLAUDE.md into rules.")
        return
    if not names and not everything:
        raise Failure("say what to add. `hookc add --list` shows the names")
    names = (*names, *(SCAFFOLDS if everything else ()))
    wanted = [_meant_by(name) for name in names if name != "skill"]
    target = target_to_edit(scope)
    if "skill" in names:
        _add_skill(target)
    if not wanted:
        return
    editor = Editor(target)
    for item in wanted:
        if isinstance(item, Scaffold):
            _add_script(item, target, editor, python)
        else:
            say(
                f"Added the pack {item}."
                if editor.add_pack(item)
                else f"The pack {item} is in use already."
            )
        editor.save()
    say(f"Next: hookc apply{target.flag}")


def _meant_by(name: str) -> Scaffold | str:
    pack = name.lower().replace("_", "-")
    found = pack if pack in pack_names() else scaffold_named(name)
    if found is None:
        hint = nearest(name, [*SCAFFOLDS, *pack_names(), *EVENTS]) or ". See `hookc add --list`"
        raise Failure(f"there is no script, event or pack `{name}`{hint}")
    if isinstance(found, Scaffold) and "script" not in found.event.actions:
        raise Failure(
            f"a {found.event.name} hook replaces git's own behaviour: write it as a `native` rule"
        )
    return found


def _add_skill(target: Target) -> None:
    """The reference is renewed. Instructions that the team has changed are kept."""
    problems = Problems()
    for folder in skill_folders(target, agents_of(Stacks().of(target, problems), problems)):
        for name, text in skill_files().items():
            path = folder / name
            if name == "SKILL.md" and path.exists():
                say(f"Kept {target.shown(path)}, which exists already.")
            else:
                write_file(path, text.encode())
                say(f"Wrote {target.shown(path)}.")
    say("Next: ask your agent to turn the project's instructions into hookc rules.")


def _add_script(scaffold: Scaffold, target: Target, editor: Editor, python: bool) -> None:
    path: Path = target.folder.parent / (scaffold.name + (".py" if python else ".sh"))
    shown = target.shown(path)
    if scaffold.name in (editor.get("rules") or {}):
        other = path.with_suffix(".sh" if python else ".py")
        path, shown = (other, target.shown(other)) if other.exists() else (path, shown)
    else:
        editor.add_rules({scaffold.name: scaffold.rule(path.relative_to(target.root).as_posix())})
    if path.exists() or path.is_symlink():
        say(f"Kept {shown}, which exists already.")
    else:
        write_file(path, script_text(scaffold, python).encode())
        path.chmod(path.stat().st_mode | 0o111)
        say(f"Wrote {shown}.")
    say(f"  event: {scaffold.event.name}   matcher: {scaffold.matcher}")
