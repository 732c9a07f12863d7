"""Getting rules into hooks.yaml and out again: starters, scaffolds, imports and plugins."""
