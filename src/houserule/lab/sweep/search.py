"""The search for the values at which a metric comes nearest to a target."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from houserule.engine.rules import Setting
from houserule.lab import statistics
from houserule.lab.stopping import widest
from houserule.lab.sweep.curves import Curve, fit
from houserule.lab.sweep.dials import Cell, Dial, cells_of, lines_along
from houserule.lab.sweep.effects import Samples
from houserule.lab.sweep.ranges import round_steps, tidy

Measure = Callable[[Sequence[Cell]], Samples | None]
"""Plays these cells on the sweep's own seeds. It gives None if they could not all be played."""

MOST_ROUNDS = 3
_AS_GOOD = 0.2
"""Of a cell's doubt. A value that misses by only so much more is taken if it is rounder, or nearer the present one."""


class Choice(NamedTuple):
    cell: Cell
    samples: Samples
    """Of the sweep's cells, and of those that the search added."""


def seek(dials: Sequence[Dial], samples: Samples, moves: Sequence[bool], target: float, measure: Measure) -> Choice:
    """`moves` says of each dial whether it was found to move the metric. Some cell must have readings."""
    known = [cell for cell in cells_of(dials) if samples[cell].count]
    doubt = float(np.median([widest([statistics.mean(samples[cell])]) for cell in known]))

    def distance(cell: Cell) -> float:
        return sum(dial.distance(value) for dial, value in zip(dials, cell, strict=True))

    def reach(along: int) -> float:
        means = [[samples[cell].mean for cell in line if cell in known] for line in lines_along(dials, along)]
        return sum(max(line) - min(line) for line in means if line) / len(means)

    if not any(moves):
        # Unless the goal is plainly missed, the differences between cells are only luck, and nothing need change.
        level = statistics.weighted([samples[cell] for cell in known], [1 / len(known)] * len(known))
        if level is None or level.estimate.low <= target <= level.estimate.high:
            return Choice(min(known, key=distance), samples)
    along = max(range(len(dials)), key=lambda each: (moves[each], dials[each].is_open, reach(each)))
    lines = [[cell for cell in line if cell in known] for line in lines_along(dials, along)]
    searches = [_Line(dials[along], along, line, samples, target, doubt) for line in lines if line]
    good_enough = min(each.miss for each in searches) + _AS_GOOD * doubt
    line = min((each for each in searches if each.miss <= good_enough), key=lambda each: distance(each.best))
    for _ in range(MOST_ROUNDS if any(moves) else 0):
        new = line.closer_look()
        cells = sorted([*line.cells, *new], key=lambda cell: float(cell[along])) if new else []
        more = measure(cells) if cells else None
        if more is None or not all(sample.count for sample in more.values()):
            break
        line, samples = _Line(dials[along], along, cells, more, target, doubt), {**more, **samples}
        if not line.is_steep:
            break
    return Choice(line.best, samples)


class _Line:
    """The best value of one dial, while the other stands still."""

    def __init__(
        self, dial: Dial, along: int, cells: Sequence[Cell], samples: Samples, target: float, doubt: float
    ) -> None:
        self.cells, self._dial, self._along, self._target, self._doubt = cells, dial, along, target, doubt
        own = [samples[cell] for cell in cells]
        if dial.kind == "word" or len(cells) < 2:
            self.best = min(cells, key=lambda cell: (abs(samples[cell].mean - target), dial.distance(cell[along])))
            self.miss, self._places = abs(samples[self.best].mean - target), []
            return
        self._places = [float(cell[along]) for cell in cells]
        self._curve = fit(self._places, own, near=self._nearest(fit(self._places, own)))
        self._place = self._nearest(self._curve)
        self.best, self.miss = self._cell(self._rounded()), self._miss(self._place)

    @property
    def is_steep(self) -> bool:
        """Whether the metric changes so much between the best value's neighbours that a curve is only a guess."""
        return bool(np.ptp(self._curve(np.array(self._bracket))) > 2 * self._doubt)

    def closer_look(self) -> list[Cell]:
        """Two more cells between the best value's neighbours, unless it lies at an end and falls short."""
        if not (self._places and self._dial.is_open):
            return []
        if self._place in (self._places[0], self._places[-1]) and self.miss > self._doubt:
            return []
        low, high = self._bracket
        grain = next(round_steps((high - low) / 30, (1, 5)))
        thirds = (tidy(round((low + (high - low) * part) / grain) * grain) for part in (1 / 3, 2 / 3))
        return [cell for cell in dict.fromkeys(map(self._cell, thirds)) if cell not in self.cells]

    @property
    def _bracket(self) -> tuple[float, float]:
        below = [place for place in self._places if place < self._place]
        above = [place for place in self._places if place > self._place]
        return max(below, default=self._place), min(above, default=self._place)

    def _cell(self, place: float) -> Cell:
        value: Setting = round(place) if self._dial.kind == "whole" else place
        return tuple(value if index == self._along else other for index, other in enumerate(self.cells[0]))

    def _miss(self, place: float) -> float:
        return abs(float(self._curve(np.array([place]))[0]) - self._target)

    def _nearest(self, curve: Curve) -> float:
        """Where the curve comes nearest to the goal. Of several such places, the one nearest the present value."""
        places = np.array(self._places)
        if self._dial.is_open and self._dial.kind == "whole":
            places = np.arange(places[0], places[-1] + 1)
        elif self._dial.is_open:
            places = np.unique(np.linspace(places[:-1], places[1:], 201))
        gaps = curve(places) - self._target
        misses = np.abs(gaps)
        best = np.flatnonzero(misses <= misses.min() + 1e-12)
        crossed = np.flatnonzero(gaps[:-1] * gaps[1:] < 0)
        beside = crossed + (misses[crossed + 1] < misses[crossed])
        best = np.union1d(best, beside[misses[beside] <= misses.min() + _AS_GOOD * self._doubt])
        return float(min(places[best], key=self._dial.distance))

    def _rounded(self) -> float:
        """Nobody measures 7.43 inches where 7.5 does as well."""
        if self._dial.kind == "whole" or not self._dial.is_open:
            return self._place
        low, high = self._places[0], self._places[-1]
        grains = round_steps((high - low) / 5000, (1, 5))
        rounded = [tidy(round(self._place / grain) * grain) for grain, _ in zip(grains, range(7), strict=False)]
        allowed = self._miss(self._place) + _AS_GOOD * self._doubt / 2
        fitting = [place for place in rounded if low <= place <= high and self._miss(place) <= allowed]
        return fitting[-1] if fitting else tidy(self._place)
