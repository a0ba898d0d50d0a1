"""Whether a setting moves a metric at all."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from houserule.lab import statistics
from houserule.lab.statistics import Floats, Sample
from houserule.lab.sweep.dials import Cell, Dial, lines_along

Samples = Mapping[Cell, Sample]
"""One metric's readings, from the same seeds in every cell."""


class DialEffect(NamedTuple):
    """What one dial does to one metric, where it does most."""

    lowest: Cell
    highest: Cell
    at_most: float
    """The gap between those two is probably no wider."""
    p_value: float
    moves: bool = False
    """After allowing for everything that was tested."""


def find_effects(
    dials: Sequence[Dial], metrics: Mapping[str, Samples], aim: str | None = None
) -> dict[tuple[str, int], DialEffect]:
    """By metric and dial. The metric of a goal, `aim`, has half of the error rate to itself."""
    found = {
        (name, along): effect
        for name, samples in metrics.items()
        for along in range(len(dials))
        if (effect := _effect(dials, along, samples))
    }
    families = [[key for key in found if (key[0] == aim) == is_aim] for is_aim in (True, False)]
    shares = sum(map(bool, families))
    standing = {key for keys in families for key in statistics.holm({key: shares * found[key].p_value for key in keys})}
    return {key: effect._replace(moves=key in standing) for key, effect in found.items()}


def _effect(dials: Sequence[Dial], along: int, samples: Samples) -> DialEffect | None:
    lines = [[cell for cell in line if samples[cell].count] for line in lines_along(dials, along)]
    lines = [line for line in lines if line[1:]]
    if not lines:
        return None
    ranked = [sorted(line, key=lambda cell: samples[cell].mean) for line in lines]
    lowest, *_, highest = max(ranked, key=lambda line: samples[line[-1]].mean - samples[line[0]].mean)
    gap = statistics.difference(samples[highest], samples[lowest])
    families = list(_contrasts(dials[along], along, lines))
    p_value = len(families) * min(len(family) * _p_value(each, samples) for family in families for each in family)
    return DialEffect(lowest, highest, gap.estimate.high if gap else 0.0, min(1.0, p_value))


def _contrasts(dial: Dial, along: int, lines: Sequence[Sequence[Cell]]) -> Iterator[list[dict[Cell, float]]]:
    """The shapes that an effect may take: a trend, one value that stands out, or one cell that does in its line."""

    def weights(some: Sequence[Sequence[Cell]], scores: Floats) -> dict[Cell, float]:
        by_value = dict(zip(dial.values, scores, strict=True))
        centres = [np.mean([by_value[cell[along]] for cell in line]) for line in some]
        return {cell: by_value[cell[along]] - mid for line, mid in zip(some, centres, strict=True) for cell in line}

    count = len(dial.values)
    each_value = np.eye(count)[: count if count > 2 else 1]
    if dial.kind != "word" and count > 2:
        yield [weights(lines, np.arange(count, dtype=float))]
    yield [weights(lines, scores) for scores in each_value]
    if lines[1:]:
        yield [weights([line], scores) for line in lines for scores in each_value]


def _p_value(weights: Mapping[Cell, float], samples: Samples) -> float:
    size = sum(map(abs, weights.values())) / 2
    tested = size and statistics.weighted([samples[cell] for cell in weights], [w / size for w in weights.values()])
    return tested.p_value if tested else 1.0
