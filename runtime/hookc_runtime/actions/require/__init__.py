"""`require`: blocks until a command has passed on the files as they are now."""
