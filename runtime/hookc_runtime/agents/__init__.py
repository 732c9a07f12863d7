"""Each agent's own words: its payload as a Call, and an Answer as its reply."""
