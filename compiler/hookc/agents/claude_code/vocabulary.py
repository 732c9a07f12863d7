"""Claude Code's events, tools and handlers, for the language to check rules against."""

from hookc.agents.claude_code import events, tools
from hookc.language.vocabulary import Vocabulary
from hookc_runtime.agents.abilities import ABILITIES

# For each type of handler, the fields that it cannot do without.
HANDLER_NEEDS = {
    "command": ("command",),
    "http": ("url",),
    "mcp_tool": ("server", "tool"),
    "prompt": ("prompt",),
    "agent": ("prompt",),
}
HANDLER_FIELDS = (
    "type command args url server tool prompt model input headers allowedEnvVars timeout if shell "
    "onFailure async asyncRewake once statusMessage continueOnBlock"
).split()


VOCABULARY = Vocabulary(
    events.EVENTS,
    events.FREE_TEXT,
    tools.TOOLS,
    tools.INPUT_FIELDS,
    tools.IMPLIED_TOOLS,
    tools.names_meant_by,
    HANDLER_NEEDS,
    HANDLER_FIELDS,
    tuple(ABILITIES),
    {
        own: meant
        for abilities in ABILITIES.values()
        for own, meant in abilities.tools.items()
        if not tools.tool_named(own)
    },
)
