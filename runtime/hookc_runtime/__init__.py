"""The hookc runtime: reads one hook payload, tries the compiled rules, prints one answer.

It starts on every tool call, so start-up is its whole cost. The modules on that path import
nothing but each other: `os`, `re` and `json` each cost more to import than a decision does.
"""
