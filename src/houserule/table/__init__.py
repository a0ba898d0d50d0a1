"""Private. Geometry, terrain, sight, placement and paths. Knows no rule."""
