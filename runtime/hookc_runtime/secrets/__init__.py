"""Which texts are secrets, where their values live, and how they are found in other text."""
