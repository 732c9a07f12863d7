"""From a scope's layers to the JSON that the runtime reads."""
