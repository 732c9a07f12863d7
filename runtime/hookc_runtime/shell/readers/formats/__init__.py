"""TOML and YAML, for which Python 3.9 has no library."""
