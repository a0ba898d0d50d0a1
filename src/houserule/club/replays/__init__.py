"""Watching a game again, with the bots' reasons, and taking it over."""
