"""A rule set against its base, played by one bot or by several."""
