"""Sharing rules between repositories: fetching packs, and reviewing changes."""
