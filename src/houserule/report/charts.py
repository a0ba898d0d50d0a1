"""The arithmetic of the charts that templates/charts.html draws."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from houserule.lab.results import Comparison, Estimate, Unit

_MOST_TICKS = 5
_MOST_COLUMNS = 12


class Axis(NamedTuple):
    low: float
    high: float
    step: float
    unit: Unit

    def place(self, value: float) -> float:
        """How far along a value lies, in hundredths. One beyond an end is put at that end."""
        return round(100 * min(1.0, max(0.0, (value - self.low) / (self.high - self.low))), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The place and the label of each."""
        values = (self.low + n * self.step for n in range(round((self.high - self.low) / self.step) + 1))
        return [
            (self.place(value), f"{value * 100:z.4g}%" if self.unit == "share" else f"{round(value, 9):z,g}")
            for value in values
        ]


def estimates(rows: Iterable[Comparison]) -> list[Estimate]:
    return [estimate for row in rows for estimate in (row.rules, row.base) if estimate]


def known(rows: Iterable[Comparison]) -> list[Comparison]:
    """The rows of which some game said something."""
    return [row for row in rows if row.rules or row.base]


def _round_steps(least: float) -> Iterator[float]:
    for power in count(floor(log10(least))):
        yield from (factor * 10.0**power for factor in (1, 2, 2.5, 5))


def axis_from_zero(rows: Sequence[Comparison], *, reaching: float = 0.0) -> Axis:
    """An axis with round ticks that holds zero, `reaching` and every interval. The rows share a unit."""
    ends = [0.0, reaching, *(end for estimate in estimates(rows) for end in estimate if isfinite(end))]
    low, high = min(ends), max(ends)
    if high - low < 1e-6:
        low, high = 0.0, 1.0
    step = next(step for step in _round_steps((high - low) / 10) if ceil(high / step) - floor(low / step) < _MOST_TICKS)
    return Axis(floor(low / step) * step, ceil(high / step) * step, step, rows[0].unit if rows else "count")


def axis_round_even(rows: Sequence[Comparison]) -> Axis:
    """An axis for scores, with 50% in the middle. It is never so narrow that a slight edge looks like a rout."""
    furthest = max((abs(end - 0.5) for estimate in estimates(rows) for end in estimate), default=0.0)
    half = next((half for half in (0.2, 0.3, 0.4) if furthest <= half), 0.5)
    return Axis(0.5 - half, 0.5 + half, half / 2, "share")


def margin_columns(rules: Sequence[tuple[float, int]], base: Sequence[tuple[float, int]] = ()) -> list[Comparison]:
    """The share of games that ended with each margin. Level games have a column to themselves."""
    margins = [margin for margin, _ in (*rules, *base)]
    if not margins:
        return []
    whole = all(margin == round(margin) for margin in margins)
    widest = max(margins) or 1
    # A column that spans several margins has a longer label, and fewer of those fit a phone.
    most = _MOST_COLUMNS if whole and widest <= _MOST_COLUMNS else 5
    step = next(
        step
        for step in _round_steps(widest / most)
        if widest / step <= most and (not whole or (step >= 1 and step == round(step)))
    )

    def label(column: int) -> str:
        top = column * step
        if column == 0 or (whole and step == 1):
            return f"{top:g}"
        return f"{top - step + 1:g}\u2013{top:g}" if whole and top < 100 else f"\u2264{top:g}"

    def share(arm: Sequence[tuple[float, int]], column: int) -> Estimate | None:
        total = sum(games for _, games in arm)
        if not total:
            return None
        value = sum(games for margin, games in arm if ceil(margin / step) == column) / total
        return Estimate(value, value, value)

    columns = range(ceil(max(margins) / step) + 1)
    return [Comparison(label(column), "share", share(rules, column), share(base, column)) for column in columns]
