"""Hooks as code for Claude Code. The command line is public; these modules are not."""

__version__ = "0.3.0"
