"""Firefight: a platoon game of rates of fire, suppression and charges."""
