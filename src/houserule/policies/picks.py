"""Any decision as a series of picks, each from a short menu on which every row leads to a legal answer."""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain, combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

from houserule.engine.decisions import Assign, Decision, Offer, Subset

ROWS = 32
"""Of a menu, and so the size of the action space."""
DONE = -1
"""The row that closes a subset."""
MOST_TRIED = 200
"""Ways of placing an assignment's remaining items, where no single change makes it legal."""


class Menu(NamedTuple):
    rows: Sequence[int]
    """Numbers of options or slots, or DONE."""
    picked: Sequence[int]
    """So far, in this decision."""
    unseen: int
    """How many more the pick will be offered again beside."""


Picking = Generator[Menu, int, Any]
"""Is sent the row that is taken from each menu, and returns the answer."""


def picks(decision: Decision) -> Picking:
    if isinstance(decision, Subset):
        return _subset(decision)
    if isinstance(decision, Assign):
        return _assignment(decision)
    assert isinstance(decision, Offer)
    return _one_of(range(len(decision.options)), ())


def _one_of(choices: Sequence[int], picked: Sequence[int]) -> Picking:
    """The winner stays on, in the first row. So a policy that scores rows finds the best of any number."""
    held = choices[0]
    for start in range(1, len(choices), ROWS - 1):
        rows = [held, *choices[start : start + ROWS - 1]]
        held = rows[(yield Menu(rows, tuple(picked), max(0, len(choices) - start - ROWS + 1)))]
    return held


def _subset(decision: Subset[Any]) -> Picking:
    taken: list[int] = []
    while len(taken) != decision.most:
        left = [option for option in range(len(decision.options)) if option not in taken]
        fitting = [option for option in left if _can_finish(decision, [*taken, option], left)]
        pick = yield from _one_of([DONE] * (len(taken) >= decision.least) + fitting, taken)
        if pick == DONE:
            break
        taken.append(pick)
    return taken


def _can_finish(decision: Subset[Any], taken: list[int], left: Sequence[int]) -> bool:
    """Whether these are within the limits, and enough of those that are `left` can join them."""
    if any(len(among.intersection(taken)) > most for among, most in decision.limits):
        return False
    others = [option for option in left if option not in taken]
    if not decision.limits or len(decision.fill([*taken, *others], 0)) >= decision.least:
        return True
    # Only limits that overlap can make the first that fit a dead end.
    return any(_can_finish(decision, [*taken, option], others[at + 1 :]) for at, option in enumerate(others))


def _assignment(decision: Assign) -> Picking:
    """It always holds a legal place for every item, and offers the slots for which it can find another."""
    placed: list[int] = []
    rest = list(decision.usual)
    while rest:
        slots = dict.fromkeys([rest[0], *range(len(decision.slots))])
        ways = {slot: way for slot in slots if (way := _way_on(decision, placed, slot, rest)) is not None}
        slot = yield from _one_of(list(ways), placed)
        placed.append(slot)
        rest = ways[slot]
    return placed


def _way_on(decision: Assign, placed: list[int], slot: int, rest: list[int]) -> list[int] | None:
    """Places for the later items, once the next one has `slot`."""

    def without(one: int) -> list[int]:
        at = rest.index(one)
        return rest[:at] + rest[at + 1 :]

    if slot in rest:
        return without(slot)
    slots, later = len(decision.slots), len(rest) - 1
    ways: Iterator[list[int]] = chain(map(without, dict.fromkeys(rest)), [[slot] * later])
    if comb(slots + later - 1, later) <= MOST_TRIED:
        ways = chain(ways, map(list, combinations_with_replacement(range(slots), later)))
    return next((way for way in ways if not decision.objection([*placed, slot, *way])), None)
