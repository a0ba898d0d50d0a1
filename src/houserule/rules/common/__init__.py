"""Mechanics that several rule sets share."""
