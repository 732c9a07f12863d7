"""Test runners: how each is started, and what its output says."""
