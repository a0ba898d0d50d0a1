"""Means and paired differences with 95% intervals, where the seed is the sample.

An interval is Student's, widened as if a few more seeds had fallen far out on either side. Without those, a
difference that shows in only a few seeds, or in none, would get an interval that is too narrow or has no width.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import inf, sqrt
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from houserule.lab.results import Estimate

ERROR_RATE = 0.05
IMAGINED_SEEDS = 4

Name = TypeVar("Name")
Floats = NDArray[np.float64]


class Reading(NamedTuple):
    """What one game says of a figure. With a weight it stands for several values, of which `value` is the mean."""

    sample: int
    value: float
    weight: float = 1.0


class Scale(NamedTuple):
    """What is known of a figure before any game."""

    least: float = -inf
    most: float = inf
    all_or_nothing: bool = False
    """Single games reach the bounds, as a win or a loss does, even if none of those played has."""


OUTCOME = Scale(0.0, 1.0, all_or_nothing=True)
SHARE = Scale(0.0, 1.0)
AMOUNT = Scale(0.0)


class Sample:
    """The readings of one figure in one arm, summed by seed."""

    def __init__(self, readings: Iterable[Reading] | Floats, seeds: int, scale: Scale) -> None:
        """An array has a row for each reading."""
        flat = readings if isinstance(readings, np.ndarray) else np.fromiter(chain.from_iterable(readings), float)
        table = flat.reshape(-1, 3)
        samples, values, weights = table[table[:, 2] > 0].T
        self.weights = np.bincount(samples.astype(int), weights, seeds).astype(float)
        totals = np.bincount(samples.astype(int), values * weights, seeds)
        self.count = int(np.count_nonzero(self.weights))
        self.scale = scale
        self.least, self.most = (float(values.min()), float(values.max())) if self.count else (0.0, 0.0)
        weight = float(self.weights.sum()) or 1.0
        self.mean = float(totals.sum()) / weight
        self.pulls: Floats = (totals - self.mean * self.weights) / weight
        """How far each seed moves the mean."""
        self.means: Floats = np.divide(totals, self.weights, out=np.full(seeds, np.nan), where=self.weights > 0)


class Difference(NamedTuple):
    estimate: Estimate
    p_value: float
    """The chance of a difference this large, if the arms were really alike."""


def mean(sample: Sample) -> Estimate | None:
    if not sample.count:
        return None
    error = _standard_error(sample.pulls, sample.means, sample.count, _spread(sample, sample))
    # A rule set's own metric may leave the bounds that its unit suggests.
    least = sample.scale.least if sample.least >= sample.scale.least else -inf
    most = sample.scale.most if sample.most <= sample.scale.most + 1e-9 else inf
    return _interval(sample.mean, error, sample.count, least, most)


def difference(rules: Sample, base: Sample) -> Difference | None:
    """`rules` less `base`. Luck that both arms shared in a seed cancels out."""
    count = min(rules.count, base.count)
    if not count:
        return None
    value = rules.mean - base.mean
    error = _standard_error(rules.pulls - base.pulls, rules.means - base.means, count, _spread(rules, base))
    widest = max(rules.scale.most, rules.most, base.most) - min(rules.scale.least, rules.least, base.least)
    return Difference(_interval(value, error, count, -widest, widest), _p_value(value, error, count))


def contrast(one: Sequence[Sample], other: Sequence[Sample]) -> Difference | None:
    """One pair of arms' difference, less that of another pair which played the same seeds."""
    (rules, base), (other_rules, other_base) = one, other
    count = min(sample.count for sample in (*one, *other))
    if not count:
        return None
    value = (rules.mean - base.mean) - (other_rules.mean - other_base.mean)
    pulls = (rules.pulls - base.pulls) - (other_rules.pulls - other_base.pulls)
    means = (rules.means - base.means) - (other_rules.means - other_base.means)
    error = _standard_error(pulls, means, count, max(_spread(*one), _spread(*other)))
    return Difference(_interval(value, error, count, -inf, inf), _p_value(value, error, count))


class Weighed(NamedTuple):
    """A weighted sum of arms' means, with its standard error and the seeds that it rests on."""

    value: float
    error: float
    seeds: int

    @property
    def estimate(self) -> Estimate:
        return _interval(self.value, self.error, self.seeds, -inf, inf)

    @property
    def p_value(self) -> float:
        return _p_value(self.value, self.error, self.seeds)


def weigh(samples: Sequence[Sample], weights: Sequence[float], heaviest: float = 1.0) -> Weighed | None:
    """The same as `weighted`, with its error. A freak seed may lie `heaviest` times the games' range from the rest."""
    count = min(sample.count for sample in samples)
    if not count:
        return None
    value = float(np.dot(weights, [sample.mean for sample in samples]))
    pulls = np.dot(weights, [sample.pulls for sample in samples])
    means = np.dot(weights, [sample.means for sample in samples])
    spread = _spread(min(samples, key=lambda sample: sample.least), max(samples, key=lambda sample: sample.most))
    return Weighed(value, _standard_error(pulls, means, count, spread * heaviest), count)


def weighted(samples: Sequence[Sample], weights: Sequence[float]) -> Difference | None:
    """A weighted sum of arms that played the same seeds, such as a trend. The positive weights add up to about 1."""
    weighed = weigh(samples, weights)
    return Difference(weighed.estimate, weighed.p_value) if weighed else None


def pairing_gain(rules: Sample, base: Sample) -> float:
    """How many times the games the same precision would take, if the arms shared no seeds."""
    paired, unpaired = np.square(rules.pulls - base.pulls).sum(), np.square([rules.pulls, base.pulls]).sum()
    return float(unpaired / paired) if paired else inf if unpaired else 1.0


def _p_value(value: float, error: float, count: int) -> float:
    return 2 * float(stdtr(max(1, count - 1), -abs(value) / error))


def holm(p_values: Mapping[Name, float]) -> set[Name]:
    """The differences that stand, such that the chance of even one false finding is within the error rate."""
    standing: set[Name] = set()
    for rank, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        if p_values[name] > ERROR_RATE / (len(p_values) - rank):
            break
        standing.add(name)
    return standing


def _spread(one: Sample, other: Sample) -> float:
    """How far apart two games can be, so far as anyone knows."""
    scale = one.scale
    seen = max(one.most, other.most) - min(one.least, other.least)
    if seen > 1e-9 and not scale.all_or_nothing:
        return seen
    return scale.most - scale.least if scale.most < inf else max(1.0, abs(one.mean))


def _standard_error(pulls: Floats, means: Floats, count: int, spread: float) -> float:
    known = means[~np.isnan(means)]
    alike = int(np.unique(known.round(9), return_counts=True)[1].max(initial=0))
    # The fewer seeds stand out from the commonest value, the less they say of how far out the next may fall.
    reach = max(float(np.abs(pulls).max()) * count, spread / sqrt(1 + count - alike))
    squares = float(np.square(pulls * count).sum())
    usual = sqrt(squares / (count * max(1, count - 1)))
    return max(usual, sqrt(squares + IMAGINED_SEEDS * reach**2) / (count + IMAGINED_SEEDS))


def _interval(value: float, error: float, count: int, least: float, most: float) -> Estimate:
    half = float(stdtrit(max(1, count - 1), 1 - ERROR_RATE / 2)) * error
    return Estimate(value, min(value, max(least, value - half)), max(value, min(most, value + half)))
