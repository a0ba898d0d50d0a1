"""The arithmetic of a sweep's curves and heat maps, for the page and the terminal alike."""

from math import ceil, floor
from typing import NamedTuple

from houserule.engine.rules import Setting
from houserule.lab.results import Estimate
from houserule.lab.sweep.dials import Cell, Dial, spelt
from houserule.lab.sweep.ranges import round_steps
from houserule.lab.sweep.results import Series, Sweep
from houserule.report.charts import Axis

_MOST_TICKS = 6
_MARGIN = 4
"""Hundredths of a curve's width, at each side."""


class Point(NamedTuple):
    cell: Cell
    estimate: Estimate | None
    is_added: bool
    """By the search for a goal."""


class Chart(NamedTuple):
    """One metric of a sweep."""

    sweep: Sweep
    name: str

    @property
    def series(self) -> Series:
        return self.sweep.metrics[self.name]

    @property
    def target(self) -> float | None:
        answer = self.sweep.answer
        return answer.goal.target if answer and answer.goal.metric == self.name else None

    @property
    def guide(self) -> float | None:
        """The goal or, for a score, an even contest."""
        is_score = self.name.endswith("_score") or self.name.startswith("score:")
        return 0.5 if self.target is None and is_score and self.series.unit == "share" else self.target

    @property
    def points(self) -> list[Point]:
        points = [Point(cell, estimate, False) for cell, estimate in self.series.estimates.items()]
        if self.sweep.answer is None or self.target is None or self.sweep.dials[1:]:
            return points
        added = [Point(cell, estimate, True) for cell, estimate in self.sweep.answer.closer_look.items()]
        return sorted([*points, *added], key=lambda point: float(point.cell[0])) if added else points

    @property
    def axis(self) -> Axis:
        """It holds every interval, so that luck never looks like a slope."""
        ends = [end for point in self.points for end in point.estimate or ()]
        ends += [] if self.guide is None else [self.guide]
        ends += (self.sweep.answer.confirmed or ()) if self.sweep.answer and self.target is not None else ()
        low, high = min(ends), max(max(ends), min(ends) + 1e-6)
        steps = round_steps((high - low) / 10, (1, 2, 2.5, 5))
        step = next(step for step in steps if ceil(high / step) - floor(low / step) < _MOST_TICKS)
        return Axis(floor(low / step) * step, ceil(high / step) * step, step, self.series.unit)

    def across(self, value: Setting) -> float | None:
        """How far along a curve a value lies, in hundredths. None if it is off the chart."""
        [dial] = self.sweep.dials
        if dial.kind == "word":
            return round(100 * (dial.values.index(value) + 0.5) / len(dial.values), 1) if value in dial.values else None
        low, high = float(dial.values[0]), float(dial.values[-1])
        share = (float(value) - low) / (high - low)
        return round(_MARGIN + (100 - 2 * _MARGIN) * share, 1) if 0 <= share <= 1 else None

    @property
    def labelled(self) -> list[Setting]:
        """The values that lie far enough apart for their labels to fit a phone."""
        [dial] = self.sweep.dials
        if dial.kind == "word":
            return list(dial.values)
        kept: list[Setting] = []
        room = 3.3 * (1 + max(len(spelt(value)) for value in dial.values))
        for value in dial.values:
            if not kept or (self.across(value) or 0) - (self.across(kept[-1]) or 0) >= room:
                kept.append(value)
        return kept

    def depth(self, estimate: Estimate) -> float:
        """Of a cell's shade, from 0 to 1."""
        ends = [end for point in self.points for end in point.estimate or ()]
        return (estimate.value - min(ends)) / (max(ends) - min(ends) or 1)


class Grid(NamedTuple):
    """A heat map's layout. The dial with fewer values runs across, to fit a narrow screen."""

    down: Dial
    across: Dial
    rows: list[tuple[Setting, list[Cell]]]


def grid_of(sweep: Sweep) -> Grid:
    first, second = sweep.dials
    if len(second.values) <= len(first.values):
        return Grid(first, second, [(row, [(row, column) for column in second.values]) for row in first.values])
    return Grid(second, first, [(row, [(column, row) for column in first.values]) for row in second.values])
