"""Armies against each other, and what their units should cost."""
