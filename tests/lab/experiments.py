"""Figures that are written out, by seed and game."""

from houserule.lab.statistics import Reading, Sample


def sample(values, scale):
    return Sample([Reading(seed, value) for seed, games in enumerate(values) for value in games], len(values), scale)
