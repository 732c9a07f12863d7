"""What is kept from one run to the next: turns, passes, marks and the log."""
