"""The project and its git repository: worktrees, branches, the reader of its tree, snapshots."""
