"""What a scope needs beside its rules, once one of them is about secrets."""

from hookc.build.lowering.lower import mappings_of, with_filters
from hookc.language.model import Json


def secret_settings(rules: list[Json]) -> Json:
    masks = [rule["options"] for rule in rules if rule["action"] == "mask"]
    mappings = [keys for rule in rules for keys in mappings_of(rule)]
    if not (masks or any("secret" in keys or "prints_unmasked" in keys for keys in mappings)):
        return {}
    listed = {key: [text for one in masks for text in one.get(key, [])] for key in ("files", "env")}
    return {**listed, "masks": bool(no_written_masks(rules))}


def no_written_masks(rules: list[Json]) -> list[Json]:
    """The model has seen a mask where a value is, and would write the mask in its place."""
    if not any(rule["action"] == "mask" and "spared" not in rule for rule in rules):
        return []
    mask = [{"contains": "[hookc:"}]
    rule = {
        "name": "hookc/masked",
        "events": ["PreToolUse"],
        "built_in": True,
        "match": [
            {"content": mask, "writes_mask": True},
            {"tool": [{"glob": "mcp__*"}], "writes_mask": True},
            {"command": mask, "writes_mask": True},
            {"fields": {"tool_input.command": mask}, "writes_mask": True},
        ],
        "action": "deny",
        "options": {
            "reason": "[hookc:NAME] only stands for a secret that you were not shown.",
            "suggest": "Use the variable of that name. To change a file that holds a secret, "
            "edit the other lines alone.",
        },
    }
    return [with_filters(rule)]
