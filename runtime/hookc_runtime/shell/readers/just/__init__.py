"""just, with the justfile's imports and modules."""
