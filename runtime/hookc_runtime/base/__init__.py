"""What knows nothing of hooks: JSON, expressions, paths, processes, state, HTTP."""
