"""Terrain traits, as bits that can ride along with a table's own marks."""

LIGHT, HEAVY, DENSE, DEFENSIBLE, LINE, BREACHABLE, SCALEABLE = (1 << bit for bit in range(20, 27))
