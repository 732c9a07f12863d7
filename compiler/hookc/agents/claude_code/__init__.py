"""Claude Code. Its names for events and tools are the vocabulary of every hooks.yaml."""
