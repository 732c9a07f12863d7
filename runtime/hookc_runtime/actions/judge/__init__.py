"""`judge`: asks a language model."""
