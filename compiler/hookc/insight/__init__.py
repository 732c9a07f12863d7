"""What the hooks did, what they cost, what they would do, and what is broken."""
