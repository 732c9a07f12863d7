"""The skill with which a team's own agent turns its instructions into rules."""

from pathlib import Path

from hookc import __version__
from hookc.adopt.templating import fill
from hookc.build.targets import Target
from hookc.language.condition_rows import CONDITIONS
from hookc.language.model import ACTIONS, Native
from hookc.language.options import fields_of

NAME = "hookc-rules"


def skill_files() -> dict[str, str]:
    """The reference comes from the rows that make the schema."""
    actions = [
        (
            name,
            row.options.__doc__,
            {k: f.metadata["doc"] for k, f in fields_of(row.options).items()},
        )
        for name, row in ACTIONS.items()
        if row.options is not Native
    ]
    conditions = {name: key.doc for name, key in CONDITIONS.items()}
    return {
        "SKILL.md": fill("SKILL.md.j2"),
        "reference.md": fill(
            "reference.md.j2", version=__version__, conditions=conditions, actions=actions
        ),
    }


def skill_folders(target: Target, agents: tuple[str, ...]) -> list[Path]:
    """Claude Code has a place of its own. The others share one."""
    top = Path.home() if target.scope == "user" else target.root
    places = dict.fromkeys(".claude" if name == "claude" else ".agents" for name in agents)
    return [top / place / "skills" / NAME for place in places]
