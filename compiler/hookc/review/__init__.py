"""The plan review server and its page."""
