"""Which rules a call meets, and on which commands and files."""
