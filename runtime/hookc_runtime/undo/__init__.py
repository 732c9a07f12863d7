"""Keeping what a call would take, and putting it back."""
