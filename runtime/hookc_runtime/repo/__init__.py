"""The project and its git repository: worktrees, branches, fingerprints, snapshots."""
