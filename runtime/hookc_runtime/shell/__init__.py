"""What a shell line runs, reads and writes, worked out without running it."""
