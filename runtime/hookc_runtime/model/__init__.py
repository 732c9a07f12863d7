"""The values that pass between the rooms, in no agent's words."""
