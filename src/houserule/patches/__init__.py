"""Finds a rule set by name."""
