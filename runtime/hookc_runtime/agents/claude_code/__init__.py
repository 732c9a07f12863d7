"""Claude Code's payload, reply and transcript. Users' scripts speak the same form."""
