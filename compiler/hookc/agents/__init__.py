"""What the compiler knows of each agent: its events, tools and settings file."""
