"""Breaks the authors' rules one at a time, to see a test fail."""
