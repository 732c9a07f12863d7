"""The hooks.yaml language: loading with positions, the typed model, layers and checks."""
