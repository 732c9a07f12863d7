"""A line's grammar: from text to a tree."""
