"""The docs pages that are made from the code. Run it, or `nox -s docs`, to write them."""

from pathlib import Path

import yaml

from hookc.agents.claude_code.events import COMMON_FIELDS, EVENTS
from hookc.language.files import PACKS, pack_names
from hookc.language.model import ACTIONS
from hookc_runtime.agents.abilities import ABILITIES
from support.ways_in import AGENTS, WAYS

DOCS = Path(__file__).resolve().parents[2] / "docs"
NOTE = "<!-- Written by `nox -s docs`. -->"
EVERYWHERE = ("run", "script", "notify", "snapshot", "native")
OF_A_TOOL = ("tool_name", "tool_input")


def table(*rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def packs():
    parts = [
        f"# Packs\n\n{NOTE}",
        "Name a pack under `use`. Its rules are called `pack/rule`, and a [later layer](sharing.md#layers)\n"
        "can change or disable each. `hookc init` switches on `destructive`, `git`, `secrets`, `services`, `undo`,\n"
        "`parallel`, `self-protect`, and `tests` where it finds some. Packs are [plain hooks.yaml files](../compiler/hookc/packs), with examples.",
    ]
    for name in pack_names():
        pack = yaml.safe_load((PACKS / f"{name}.yaml").read_text())
        rows = [("Rule", "Action", "Covers")]
        for key, rule in pack["rules"].items():
            rows.append((f"`{key}`", code(a for a in ACTIONS if a in rule), rule["description"]))
        parts += [f"## {name}", pack["x-about"], table(*rows)]
    return "\n\n".join(parts) + "\n"


def events():
    rows = [
        (
            e.name,
            e.summary,
            code(a for a in e.actions if a not in EVERYWHERE),
            code(name for name in e.own_fields.split() if name not in OF_A_TOOL),
        )
        for e in EVENTS.values()
    ]
    return (
        f"# Events\n\n{NOTE}\n\nEvery event takes {code(EVERYWHERE)}. The exception is WorktreeCreate, "
        "whose hook replaces git's own behaviour, and which takes only `native`. So does an event newer "
        "than this hookc. A FileChanged rule must name its files in `file_path`.\n\n"
        f"Any payload may have {code(COMMON_FIELDS)}. One about a tool call has {code(OF_A_TOOL)}.\n\n"
        + table(("Event", "Fires", "Further actions", "Its own fields"), *rows)
        + "\n"
    )


def abilities():
    def cell(agent, event):
        own = ", ".join(agent.own_events.get(event, []))
        if not own:
            return "no"
        answers = " ".join(agent.answers[event]) or "effects"
        return answers if own.lower() == event.lower() else f"{own}: {answers}"

    agents = [one for name, one in ABILITIES.items() if name != "claude"]
    heading = [agent.title for agent in agents]
    named = [event for event in EVENTS if any(event in agent.own_events for agent in agents)]
    common = [name for name in agents[0].fields if all(name in one.fields for one in agents)]
    tools = dict.fromkeys(
        name for agent in agents for meant in agent.tools.values() for name in meant
    )
    parts = [
        f"# What each agent can do\n\n{NOTE}",
        "Claude Code has [every event](events.md). For the [other agents](agents.md), each cell gives the\n"
        "agent's own event if that differs, and what an answer can do there. `run`, `script`, `notify` and `snapshot`\n"
        "need only the event. `require` and `judge` need deny. `mask` replaces a result.",
        table(("Event", *heading), *((e, *(cell(agent, e) for agent in agents)) for e in named)),
        table(
            ("Tool", *heading),
            *((t, *(code(o for o, m in a.tools.items() if t in m) for a in agents)) for t in tools),
        ),
        f"Each agent's payloads have {code(common)}.",
        table(
            ("Agent", "Further fields"),
            *((a.title, code(name for name in a.fields if name not in common)) for a in agents),
        ),
        "## Where a secret is masked",
        table(
            ("In", *(ABILITIES[name].title for name in AGENTS)),
            *((way, *(cells.get(name, "") for name in AGENTS)) for way, cells in WAYS.items()),
        ),
    ]
    return "\n\n".join(parts) + "\n"


PAGES = {
    "abilities.md": abilities,
    "packs.md": packs,
    "events.md": events,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page())
