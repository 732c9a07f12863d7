"""Tries the rules of an event, and combines what they say. stages.py is the place to start."""
