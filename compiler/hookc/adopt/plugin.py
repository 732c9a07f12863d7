"""A self-contained Claude Code plugin: the same launchers and runtime, and a plugin.json."""

import json
import re

from hookc.build.lowering.compile import Compiled
from hookc.build.plan.emit import PLUGINS_MOD
from hookc.json_text import read_object
from hookc.language.model import Json
from hookc.writing import write_file

MANIFEST = ".claude-plugin/plugin.json"


def write_plugin_manifest(compiled: Compiled, name: str | None, version: str | None) -> str:
    """Keeps what the user has put in an earlier export's plugin.json. Returns the plugin's name."""
    root = compiled.target.root
    path = root / MANIFEST
    earlier = read_object(path)
    about: Json = {
        "name": "-".join(re.findall(r"[a-z0-9]+", root.name.lower())) or "hooks",
        "description": "Hooks compiled by hookc",
        **earlier,
        **({"name": name} if name else {}),
        **({"version": version} if version else {}),
    }
    own = f"./{compiled.target.shown(compiled.target.folder)}/{PLUGINS_MOD}"
    given = about.pop("hooks", [])
    hooks = [one for one in (given if isinstance(given, list) else [given]) if one != own]
    hooks += [own] if (root / own).exists() else []
    if hooks:
        about["hooks"] = hooks[0] if len(hooks) == 1 else hooks
    if about != earlier:
        write_file(path, (json.dumps(about, indent=2) + "\n").encode())
    return str(about["name"])
