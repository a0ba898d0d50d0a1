"""Project Biomorph, playtest patch 1.1: a fan patch of 5th edition."""
