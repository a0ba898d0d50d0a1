"""A goal, its check on fresh seeds, and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from math import isfinite
from typing import Literal, NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.lab import statistics
from houserule.lab.results import Estimate, Unit
from houserule.lab.sweep.dials import Cell, Dial
from houserule.lab.sweep.effects import Samples
from houserule.lab.sweep.search import Measure, seek

Verdict = Literal["met", "not-met", "out-of-reach", "any-value", "unchecked"]

CHECK_TIMES = 2
"""A check has so many times the games of a cell."""
CLOSE_ENOUGH = 0.02
"""Of a share, two percentage points, and of any other goal a fiftieth."""


class Goal(NamedTuple):
    """The value that a sweep wants a metric to have."""

    metric: str
    target: float
    unit: Unit = "share"


class GoalCheck(NamedTuple):
    """A cell, on seeds that had no part in choosing it."""

    cell: Cell
    estimate: Estimate | None
    games: int


class Answer(NamedTuple):
    """The values that come nearest to a goal."""

    goal: Goal
    verdict: Verdict
    checks: tuple[GoalCheck, ...] = ()
    """The verdict is on the last."""
    closer_look: Mapping[Cell, Estimate | None] = {}
    """The cells that the search added."""

    @property
    def cell(self) -> Cell | None:
        return self.checks[-1].cell if self.checks else None

    @property
    def confirmed(self) -> Estimate | None:
        return self.checks[-1].estimate if self.checks else None

    @property
    def is_met(self) -> bool:
        return self.verdict in ("met", "any-value")

    @property
    def within(self) -> float | None:
        """How far from the goal the truth may be."""
        return _furthest(self.confirmed, self.goal.target) if self.confirmed else None


def read_target(typed: str, unit: Unit, least: float = 0.0) -> float:
    """A share may be typed as 0.5, 50% or 50. `least` is the lowest that it can be."""
    text = typed.strip().casefold()
    try:
        target = float(text.removesuffix("min").removesuffix("pts").rstrip('"%'))
    except ValueError:
        target = float("nan")
    if unit == "share" and (text.endswith("%") or abs(target) >= 2):
        target /= 100
    if not isfinite(target) or (not least <= target <= 1 if unit == "share" else text.endswith("%")):
        wanted = f"a share from {least:g} to 1, such as 0.5 or 50%" if unit == "share" else "a number"
        raise HouseruleError(f"the goal must be {wanted}, not {typed[:40]!r}.", place="--goal")
    return target


def pursue(
    goal: Goal,
    dials: Sequence[Dial],
    samples: Samples,
    moves: Sequence[bool],
    measure: Measure,
    check: Callable[[Cell, int], GoalCheck],
) -> Answer:
    """`check` plays a cell on the first or the second set of fresh seeds.

    Luck that all the cells share lifts or sinks the whole curve. A check that misses shows by how much, so the search
    then has one more try. No more: each check may understate the miss one time in forty.
    """
    cell, searched = seek(dials, samples, moves, goal.target, measure)
    checks = [check(cell, 1)]
    if any(moves) and (missed := checks[0].estimate) and _judge(goal, checks[0], searched, moves) == "not-met":
        expected = searched[cell].mean if cell in searched else goal.target
        luck = (expected - missed.value) * CHECK_TIMES / (CHECK_TIMES + 1)
        second = seek(dials, samples, moves, goal.target + luck, measure)
        searched = {**second.samples, **searched}
        checks += [check(second.cell, 2)] if second.cell != cell else []
    added = {cell: statistics.mean(searched[cell]) for cell in sorted(searched.keys() - samples.keys(), key=str)}
    return Answer(goal, _judge(goal, checks[-1], searched, moves), tuple(checks), added)


def _judge(goal: Goal, check: GoalCheck, searched: Samples, moves: Sequence[bool]) -> Verdict:
    """It rests on the fresh games. Only to say that no value will do does it also call on the others."""
    if check.estimate is None:
        return "unchecked"
    close = CLOSE_ENOUGH * (1 if goal.unit == "share" else abs(goal.target))
    if not _side(check.estimate, goal.target) or _furthest(check.estimate, goal.target) <= close:
        return "met" if any(moves) else "any-value"
    others = [statistics.mean(sample) for cell, sample in searched.items() if cell != check.cell]
    sides = {_side(estimate, goal.target) for estimate in (check.estimate, *others) if estimate}
    return "out-of-reach" if len(sides) == 1 else "not-met"


def _furthest(estimate: Estimate, target: float) -> float:
    return max(estimate.high - target, target - estimate.low)


def _side(estimate: Estimate, target: float) -> int:
    return (estimate.low > target) - (estimate.high < target)
