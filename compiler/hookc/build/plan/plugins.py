"""The generated files that lie outside hookc's folder, because a client looks for them there."""

import re
from os.path import relpath
from pathlib import Path

from hookc.agents.claude_code import mod
from hookc.agents.claude_code.profile import CLAUDE
from hookc.build.plan.emit import Output
from hookc.build.plan.markers import markers
from hookc.build.seal import NOTICE, script_head, sealed
from hookc.build.targets import Target


def plugin_files(target: Target, settings: str, output: Output) -> dict[Path, bytes | None]:
    """Those that go with one settings file, in the order to write them. None is one to remove."""
    path, agent = target.settings_path(settings), target.agent_of(settings)
    is_wanted = bool(output.entries.get(settings))
    texts: dict[Path, str] = {}
    if agent and agent.plugin:
        texts[path.with_suffix(agent.plugin.suffix)] = script_head() + _kept_from_prettier(
            agent.plugin.read_text("utf-8")
        )
    elif agent is CLAUDE and target.scope in mod.NAMES:
        folder = path.parent / "skills" / mod.NAMES[target.scope]
        way = Path(relpath(target.folder, folder)).as_posix()
        own = markers(target.scope == "local", has_rules=False)
        own |= mod.mod_texts(target.scope, way, NOTICE, script_head())
        texts |= {folder / name: text for name, text in own.items()}
        is_wanted = is_wanted and output.has_mod
    if not is_wanted:
        return dict.fromkeys(reversed(texts))
    return {path: sealed(path.name, text) for path, text in texts.items()}


def _kept_from_prettier(script: str) -> str:
    """For a folder that is not hookc's own, where no settings file can do that."""
    return re.sub(r"(?m)^(?=[a-z])", "// prettier-ignore\n", script)
