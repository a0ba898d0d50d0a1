"""Runs a procedure once for each way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from houserule.engine import rolls
from houserule.engine.dice import Dice
from houserule.engine.rolls import Result, Roll, Tally

T = TypeVar("T", bound=Hashable)
V = TypeVar("V")

Branches = Sequence[tuple[V, Any]]
"""Each thing that can happen, with its chance as a Fraction or a float."""


class EnumeratedDice(Dice):
    """Dice that take one path through a tree of outcomes. Faces that a roll does not tell apart share a branch."""

    def __init__(self, exact: bool) -> None:
        self.exact = exact
        self.chance: Any = 1
        self._path: list[int] = []
        self._widths: list[int] = []
        self._depth = 0

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        each = Fraction(1, sides) if self.exact else 1 / sides
        return [self._branch([(face, each) for face in range(1, sides + 1)]) for _ in range(count)]

    def throw(self, roll: Roll, unit: int) -> Result:
        return self._branch(results(roll, self.exact))

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        return self._branch(_tallies(roll, count, self.exact))

    def _branch(self, branches: Branches[V]) -> V:
        if self._depth == len(self._path):
            self._path.append(0)
            self._widths.append(len(branches))
        outcome, chance = branches[self._path[self._depth]]
        self._depth += 1
        self.chance *= chance
        return outcome

    def paths(self) -> Iterator[None]:
        """Sets the dice on each path in turn. The caller runs its procedure between one and the next."""
        while True:
            self._depth, self.chance = 0, 1
            yield
            while self._path and self._path[-1] + 1 == self._widths[-1]:
                del self._path[-1], self._widths[-1]
            if not self._path:
                return
            self._path[-1] += 1


def distribution(procedure: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The exact chance of each thing that a procedure can return. It must do the same whenever its dice do."""
    dice = EnumeratedDice(exact=True)
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for _ in dice.paths():
        outcome = procedure(dice)
        chances[outcome] += dice.chance
    return dict(chances)


@lru_cache(maxsize=4096)
def results(roll: Roll, exact: bool) -> Branches[Result]:
    """What one roll can come to, from the pipeline itself: a test's verdict and triggers, or an amount's total."""

    def once(dice: Dice) -> Result:
        result = rolls.throw(roll, lambda sides, count: dice.faces(roll.name, -1, sides, count))
        return Result(result.passed, result.total if roll.needs is None else 0, result.triggers)

    return _branches(distribution(once), exact)


@lru_cache(maxsize=4096)
def _tallies(roll: Roll, count: int, exact: bool) -> Branches[Tally]:
    chances: Mapping[Tally, Fraction] = {Tally(0): Fraction(1)}
    for _ in range(count):
        further: dict[Tally, Fraction] = defaultdict(Fraction)
        for so_far, chance in chances.items():
            for result, share in results(roll, True):
                triggers = tuple(sorted(so_far.triggers + result.triggers))
                further[Tally(so_far.passed + result.passed, triggers)] += chance * share
        chances = further
    return _branches(chances, exact)


def _branches(chances: Mapping[T, Fraction], exact: bool) -> Branches[T]:
    return [(outcome, chance if exact else float(chance)) for outcome, chance in chances.items()]
