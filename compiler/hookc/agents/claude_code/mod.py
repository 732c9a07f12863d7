"""The mod: a plugin that runs inside Claude Code, and masks what hooks cannot."""

import json
from pathlib import Path

NAMES = {"project": "hookc-mask", "local": "hookc-mask-local", "user": "hookc-mask-user"}
MANIFEST, HOOKS, SOURCE = ".claude-plugin/plugin.json", "hooks/hooks.json", "hooks/register.js"


def mod_texts(scope: str, folder: str, notice: str, head: str) -> dict[str, str]:
    """By path in the plugin, the manifest last. `folder` leads from there to the launcher."""
    source = Path(__file__).with_name("mod.js").read_text("utf-8")
    values = {
        "FOLDER": json.dumps(folder)[1:-1],
        "SCOPE": scope,
        "SCOPE_IN_CAPITALS": scope.upper(),
    }
    for name, value in values.items():
        source = source.replace(f"@{name}@", value)
    about = {"description": notice, "name": NAMES.get(scope, ""), "version": "1.0.0"}
    return {
        SOURCE: head + source,
        HOOKS: f'{{\n  "description": "{notice}",\n  "modules": ["./register.js"]\n}}\n',
        MANIFEST: json.dumps(about, indent=2) + "\n",
    }
