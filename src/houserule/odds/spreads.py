"""Exact distributions as whole numbers over one denominator, which is many times quicker than fractions."""

from collections.abc import Hashable, Iterable
from math import gcd, lcm
from typing import Any, NamedTuple


class Counter(NamedTuple):
    """The tries of a roll by a unit, or with `passes` those that passed."""

    roll: str
    unit: int
    passes: bool


class Spread(NamedTuple):
    """The weight of each ending, and the expected value of each counter, all over `whole`."""

    weights: dict[Any, int]
    whole: int
    counts: dict[Counter, int]


def certain(ending: Hashable) -> Spread:
    return Spread({ending: 1}, 1, {})


def gather(endings: list[tuple[Any, int, int]], counts: list[tuple[Counter, int, int]]) -> Spread:
    """From entries that each have a numerator and a denominator of their own."""
    whole = lcm(*{entry[2] for entries in (endings, counts) for entry in entries})
    return Spread(_summed(endings, whole), whole, _summed(counts, whole))


def _summed(entries: Iterable[tuple[Any, int, int]], whole: int) -> dict[Any, int]:
    sums: dict[Any, int] = {}
    for key, weight, over in entries:
        sums[key] = sums.get(key, 0) + (weight if over == whole else weight * (whole // over))
    return sums


def reduced(spread: Spread) -> Spread:
    weights, whole, counts = spread
    factor = gcd(whole, *weights.values(), *counts.values())
    return Spread(_divided(weights, factor), whole // factor, _divided(counts, factor)) if factor > 1 else spread


def _divided(weights: dict[Any, int], factor: int) -> dict[Any, int]:
    return {key: weight // factor for key, weight in weights.items()}


def follow(spread: Spread, sequels: dict[Any, Spread]) -> Spread:
    """Replaces each ending that has a sequel with the endings of that sequel."""
    scale = lcm(*{sequel.whole for sequel in sequels.values()})
    weights: dict[Any, int] = {}
    counts = {counter: count * scale for counter, count in spread.counts.items()}
    for ending, weight in spread.weights.items():
        sequel = sequels.get(ending)
        if sequel is None:
            weights[ending] = weights.get(ending, 0) + weight * scale
            continue
        share = weight * (scale // sequel.whole)
        for further, part in sequel.weights.items():
            weights[further] = weights.get(further, 0) + share * part
        for counter, count in sequel.counts.items():
            counts[counter] = counts.get(counter, 0) + share * count
    return Spread(weights, spread.whole * scale, counts)
