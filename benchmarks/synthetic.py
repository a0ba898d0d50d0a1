"""Made-up figures whose truth is known. Each gives the values of both arms, by seed and game."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from houserule.lab.statistics import AMOUNT, OUTCOME, Floats, Scale

Arms = tuple[Floats, Floats]


def _scores(random: Generator, seeds: int, wins: float = 0.4, draws: float = 0.2) -> Floats:
    return random.choice([1, 0.5, 0], (seeds, 2), p=[wins, draws, 1 - wins - draws])


def other_dice(random: Generator, seeds: int) -> Arms:
    return _scores(random, seeds), _scores(random, seeds)


def more_wins(random: Generator, seeds: int) -> Arms:
    return _scores(random, seeds, 0.5), _scores(random, seeds)


def lopsided(random: Generator, seeds: int) -> Arms:
    """A lucky start narrows this one's interval the most, which is what could mislead a rule for stopping."""
    return _scores(random, seeds, 0.9, 0), _scores(random, seeds, 0.95, 0)


def rare_upsets(random: Generator, seeds: int) -> Arms:
    """One seed in fifty is won outright under the patch. The rest are the same in both arms."""
    base = _scores(random, seeds)
    return np.where(random.random((seeds, 1)) < 0.02, 1.0, base), base


def shared_luck(random: Generator, seeds: int) -> Arms:
    base = random.normal(2000, 400, (seeds, 2))
    return base + random.normal(50, 150, (seeds, 2)), base


def skewed_counts(random: Generator, seeds: int) -> Arms:
    return random.exponential(12, (seeds, 1)), random.exponential(10, (seeds, 1))


def rare_long_games(random: Generator, seeds: int) -> Arms:
    base = random.normal(150, 30, (seeds, 2))
    return base + 60 * (random.random((seeds, 2)) < 0.02), base


def rare_events(random: Generator, seeds: int) -> Arms:
    return random.poisson(0.03, (seeds, 2)).astype(float), np.zeros((seeds, 2))


EXPERIMENTS: list[tuple[Callable[[Generator, int], Arms], Scale, float, float]] = [
    (other_dice, OUTCOME, 0.5, 0.0),
    (more_wins, OUTCOME, 0.6, 0.1),
    (lopsided, OUTCOME, 0.9, -0.05),
    (rare_upsets, OUTCOME, 0.51, 0.02 * 0.5),
    (shared_luck, AMOUNT, 2050, 50),
    (skewed_counts, AMOUNT, 12, 2),
    (rare_long_games, AMOUNT, 151.2, 0.02 * 60),
    (rare_events, AMOUNT, 0.03, 0.03),
]
"""Each with its scale, the true mean of the first arm, and the true difference."""
