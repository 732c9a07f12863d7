"""Tools that a rule names exist, and can do what the rule asks about."""

from hookc.language.diagnostics import Problems, nearest
from hookc.language.model import Json, Rule
from hookc.language.vocabulary import Vocabulary
from hookc_runtime.matching.text_patterns import any_matches


def tools_of(keys: Json, vocabulary: Vocabulary) -> list[str] | None:
    """Names or globs of the tools that a condition can hold for. None means any."""
    named = keys.get("tool") or keys.get("fields", {}).get("tool_name")
    implied = [vocabulary.implied_tools[key] for key in keys if key in vocabulary.implied_tools]
    if implied:
        common = [tool for tool in implied[0] if all(tool in tools for tools in implied)]
        own = [name for name, meant in vocabulary.own_tools.items() if set(meant) & set(common)]
        found = [tool for tool in common if not named or any_matches(named, tool)]
        found += [glob for glob in _mcp_names(named or []) if glob not in found]
        return found + [n for n in own if named and n not in found and any_matches(named, n)]
    if named and all("glob" in pattern for pattern in named):
        return [pattern["glob"] for pattern in named]
    return None


def _mcp_names(patterns: list[Json]) -> list[str]:
    """Of the MCP tools that these patterns may match."""
    globs = [pattern.get("glob", "*" if "mcp" in str(pattern) else "") for pattern in patterns]
    return [
        glob if glob.startswith("mcp__") else "mcp__*"
        for glob in globs
        if glob.startswith(("mcp__", "*"))
    ]


def check(rule: Rule, problems: Problems) -> None:
    known = (*rule.vocabulary.tools, *rule.vocabulary.own_tools)
    inputs = rule.vocabulary.input_fields
    for condition in (*rule.match, *rule.unless):
        keys, node = condition.keys, condition.node
        names = [pattern.get("glob", "*") for pattern in keys.get("tool", [])]
        unknown = [
            n for n in names if n not in known and "*" not in n and not n.startswith("mcp__")
        ]
        for name in unknown:
            hint = ". Put the command under `command`" if "(" in name else nearest(name, known)
            problems.warn(node.mapping()["tool"].at, f"unknown tool `{name}`{hint}", "unknown-tool")
        tools = tools_of(keys, rule.vocabulary)
        if tools == [] and not unknown:
            problems.warn(node.at, "no tool call can meet all of these at once", "never-matches")
        if tools and all(tool in inputs for tool in tools):
            valid = {field for tool in tools for field in inputs[tool].split()}
            for name in keys.get("fields", {}):
                start, _, rest = name.partition(".")
                field = rest.partition(".")[0]
                if start == "tool_input" and field and field not in valid:
                    message = f"{tools[0]} has no input `{field}`{nearest(field, sorted(valid))}"
                    problems.warn(node.keys.get(name, node.at), message, "unknown-field")
