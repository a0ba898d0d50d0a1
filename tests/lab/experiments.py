"""Synthetic experiments whose true difference is known. Each gives the values of both arms, by seed and game."""

import numpy as np

from houserule.lab.statistics import AMOUNT, OUTCOME, Reading, Sample


def sample(values, scale):
    return Sample([Reading(seed, value) for seed, games in enumerate(values) for value in games], len(values), scale)


def _scores(random, seeds, wins=0.4):
    return random.choice([1, 0.5, 0], (seeds, 2), p=[wins, 0.2, 0.8 - wins])


def other_dice(random, seeds):
    return _scores(random, seeds), _scores(random, seeds)


def more_wins(random, seeds):
    return _scores(random, seeds, 0.5), _scores(random, seeds)


def rare_upsets(random, seeds):
    """One seed in fifty is won outright under the patch. The rest are the same in both arms."""
    base = _scores(random, seeds)
    return np.where(random.random((seeds, 1)) < 0.02, 1.0, base), base


def shared_luck(random, seeds):
    base = random.normal(2000, 400, (seeds, 2))
    return base + random.normal(50, 150, (seeds, 2)), base


def skewed_counts(random, seeds):
    return random.exponential(12, (seeds, 1)), random.exponential(10, (seeds, 1))


def rare_long_games(random, seeds):
    base = random.normal(150, 30, (seeds, 2))
    return base + 60 * (random.random((seeds, 2)) < 0.02), base


def rare_events(random, seeds):
    return random.poisson(0.03, (seeds, 2)), np.zeros((seeds, 2))


# Each with its scale, the true mean of the first arm, and the true difference.
EXPERIMENTS = [
    (other_dice, OUTCOME, 0.5, 0.0),
    (more_wins, OUTCOME, 0.6, 0.1),
    (rare_upsets, OUTCOME, 0.51, 0.02 * 0.5),
    (shared_luck, AMOUNT, 2050, 50),
    (skewed_counts, AMOUNT, 12, 2),
    (rare_long_games, AMOUNT, 151.2, 0.02 * 60),
    (rare_events, AMOUNT, 0.03, 0.03),
]
