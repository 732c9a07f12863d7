"""All that the compiler knows of Claude Code: its events, tools, settings and transcripts."""
