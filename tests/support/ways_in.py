"""Each way by which text reaches a model. The real clients' test and the docs' table go by it."""

MASKED, TOLD = "masked", "you are told"
AGENTS = ("claude", "codex", "gemini", "copilot", "opencode")

# A way that an agent does not have is left out.
WAYS = {
    "a command's output": dict.fromkeys(AGENTS, MASKED),
    "a failed command's output": dict.fromkeys(AGENTS, MASKED),
    "a slow command's later output": {"codex": TOLD},
    "a file that a tool reads": dict.fromkeys(("claude", "gemini", "copilot", "opencode"), MASKED),
    "a line that the client cuts": {"opencode": MASKED},
    "an MCP result": dict.fromkeys(AGENTS, MASKED),
    "an MCP result's structured part": dict.fromkeys(AGENTS, MASKED),
    "an MCP result's resource": dict.fromkeys(AGENTS, MASKED),
    "an MCP result's link": dict.fromkeys(AGENTS, MASKED),
    "an MCP error": {**dict.fromkeys(AGENTS, MASKED), "codex": TOLD, "copilot": TOLD},
    "an attached file": {"claude": MASKED, "opencode": MASKED},
    "a skill's own command": {"claude": MASKED},
    "a monitor's event": {"claude": MASKED},
    "the note that a file changed on disk": {"claude": MASKED},
    "another hook's replacement": {"claude": MASKED},
}
