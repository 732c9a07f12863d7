"""The agents that hooks.yaml may name."""

from hookc.agents.claude_code.profile import CLAUDE
from hookc.agents.codex import CODEX
from hookc.agents.copilot import COPILOT
from hookc.agents.cursor import CURSOR
from hookc.agents.gemini import GEMINI
from hookc.agents.opencode import OPENCODE

PROFILES = {profile.name: profile for profile in (CLAUDE, CODEX, GEMINI, COPILOT, CURSOR, OPENCODE)}
DEFAULT = (CLAUDE.name,)
