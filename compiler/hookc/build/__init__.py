"""From checked rules to files: lowering, emitting, the Plan, and applying it."""
