"""The ways in which one roll, or a handful of them, can fall, in whole numbers."""

from functools import lru_cache
from math import comb, lcm
from typing import Any, NamedTuple

from houserule.engine import rolls
from houserule.engine.adding import sum
from houserule.engine.rolls import Result, Roll, Tally
from houserule.odds.enumeration import results

MOST_FALLS = 50_000
"""Of one roll or handful."""


class TooLarge(Exception):
    """Exact odds would take too long."""


class Falls(NamedTuple):
    """Each thing that can happen, with its weight over `whole`."""

    ways: list[tuple[Any, int]]
    whole: int


@lru_cache(maxsize=1024)
def falls_of(roll: Roll) -> Falls:
    if roll.certain is None and roll.dice > 2 and not roll.keep and not roll.bonus and roll.reroll == "nothing":
        return _by_sum(roll)
    thrown = roll.dice * (1 + (roll.reroll != "nothing"))
    if roll.certain is None and roll.sides**thrown * (roll.bonus[1] if roll.bonus else 1) > MOST_FALLS:
        raise TooLarge
    chances = results(roll, True)
    whole = lcm(*[chance.denominator for _, chance in chances])
    return Falls([(result, int(chance * whole)) for result, chance in chances], whole)


def _by_sum(roll: Roll) -> Falls:
    """Such a roll sees only the sum of its dice, so one handful can stand for all that have the same."""
    sums = [1]
    for _ in range(roll.dice):
        sums = [sum(sums[max(0, at - roll.sides + 1) : at + 1]) for at in range(len(sums) + roll.sides - 1)]
    ways: dict[Result, int] = {}
    for pips, weight in enumerate(sums):
        faces = [1 + (pips + die) // roll.dice for die in range(roll.dice)]
        thrown = rolls.throw(roll, lambda sides, count, faces=faces: faces)  # type: ignore[misc]
        result = Result(thrown.passed, thrown.total if roll.needs is None else 0, thrown.triggers)
        ways[result] = ways.get(result, 0) + weight
    return Falls(list(ways.items()), roll.sides**roll.dice)


@lru_cache(maxsize=1024)
def passing(roll: Roll) -> int:
    """The weight of a roll's passes, over the `whole` of its falls."""
    return sum([weight for result, weight in falls_of(roll).ways if result.passed])


@lru_cache(maxsize=512)
def handful_of(roll: Roll, count: int) -> Falls:
    """The tallies of so many rolls: each way of sharing them out among the results of one."""
    ways, whole = falls_of(roll)
    kinds: dict[tuple[bool, tuple[str, ...]], int] = {}
    for result, weight in ways:
        kinds[result.passed, result.triggers] = kinds.get((result.passed, result.triggers), 0) + weight
    if comb(count + len(kinds) - 1, count) > MOST_FALLS:
        raise TooLarge
    shares: list[tuple[int, int, tuple[str, ...], int]] = [(count, 0, (), 1)]
    for at, ((passes, sets_off), each) in enumerate(kinds.items(), 1):
        shares = [
            (
                left - taken,
                passed + passes * taken,
                triggers + sets_off * taken,
                weight * comb(left, taken) * each**taken,
            )
            for left, passed, triggers, weight in shares
            for taken in range(left if at == len(kinds) else 0, left + 1)
        ]
    tallies: dict[Tally, int] = {}
    for _, passed, triggers, weight in shares:
        tally = Tally(passed, tuple(sorted(triggers)))
        tallies[tally] = tallies.get(tally, 0) + weight
    return Falls(list(tallies.items()), whole**count)
