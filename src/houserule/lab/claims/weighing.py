"""From a figure's readings to a verdict.

A claim is supported if its interval rules out "no change" and the estimate is of a size that matters, and refuted if
the interval rules out every change that matters. A truth between those two may get either verdict.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from scipy.special import ndtri, stdtrit

from houserule.engine.claims import Claim
from houserule.lab import statistics
from houserule.lab.claims.results import Ruling
from houserule.lab.results import Estimate
from houserule.lab.statistics import ERROR_RATE, Sample

LIKELY = 0.8
"""The chance that the games which are asked for will settle a claim, if its estimate is the truth."""
LEAST_SEEDS = 10
"""With fewer that give a figure there is no verdict, since so few say too little of how far games vary."""


class Weighed(NamedTuple):
    verdict: Ruling
    estimate: Estimate
    """Of the change, or of the figure itself where there is a level. Its interval is corrected."""
    matters: float
    """In the figure's own unit."""
    growth: float
    """How many times the games so far would likely settle it."""


def weigh(claim: Claim, samples: Sequence[Sample], tests: int) -> Weighed | None:
    """`samples` go by the claim's sides. Of so many `tests`, even one is wrong with a chance within the error rate."""
    count = min(sample.count for sample in samples)
    levels = [level for sample in samples if (level := statistics.mean(sample))]
    if len(levels) < len(samples):
        return None
    first = samples[0]
    least = first.scale.least if all(each.least >= first.scale.least for each in samples) else -inf
    most = first.scale.most if all(each.most <= first.scale.most + 1e-9 for each in samples) else inf
    if claim.level is None:
        difference = statistics.difference(*samples)
        assert difference
        usual, reference, least, most = difference.estimate, levels[1], least - most, most - least
    else:
        usual, reference = levels[0], Estimate(claim.level, claim.level, claim.level)
    plain, corrected = (float(stdtrit(max(1, count - 1), 1 - ERROR_RATE / 2 / n)) for n in (1, tests))
    error = max(usual.high - usual.value, usual.value - usual.low) / plain
    estimate = Estimate(
        usual.value, max(least, usual.value - corrected * error), min(most, usual.value + corrected * error)
    )
    matters = _smallest_change(claim, reference)
    verdict, room = _rule(claim, Estimate(*(end - (claim.level or 0) for end in estimate)), matters)
    needed = float(ndtri(1 - ERROR_RATE / 2 / tests) + ndtri(LIKELY)) * error
    growth = (needed / room) ** 2 if room > 1e-12 else inf
    if count < LEAST_SEEDS:
        verdict, growth = "undecided", max(growth, 2 * LEAST_SEEDS / count)
    return Weighed(verdict, estimate, matters.value, growth)


def _smallest_change(claim: Claim, reference: Estimate) -> Estimate:
    """A share of a figure that is itself estimated is known only as well as that is."""
    if not claim.is_relative:
        return Estimate(claim.matters, claim.matters, claim.matters)
    sizes = abs(reference.value), max(0.0, reference.low, -reference.high), max(reference.high, -reference.low)
    return Estimate(*(claim.matters * size for size in sizes))


def _rule(claim: Claim, gap: Estimate, matters: Estimate) -> tuple[Ruling, float]:
    """With how narrow the interval must be, either way, for a verdict."""
    is_either_way = claim.direction in ("changed", "unchanged", "near")
    if gap.value < 0 if is_either_way else claim.direction in ("down", "below"):
        gap = Estimate(-gap.value, -gap.high, -gap.low)
    is_too_small = (max(gap.high, -gap.low) if is_either_way else gap.high) < matters.low
    if claim.direction in ("unchanged", "near"):
        verdict: Ruling = "supported" if is_too_small else "refuted" if gap.low > matters.high else "undecided"
        return verdict, max(abs(matters.value - gap.value), matters.value / 4)
    is_shown = gap.low > 0 and gap.value >= matters.value
    room = gap.value if gap.value >= matters.value else max(matters.value - gap.value, matters.value / 2)
    return "supported" if is_shown else "refuted" if is_too_small else "undecided", room
