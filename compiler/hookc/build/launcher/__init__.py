"""The scripts that start the runtime, and the settings entries that start those."""
