"""What the output should be, how it differs from what is there, and writing it."""
