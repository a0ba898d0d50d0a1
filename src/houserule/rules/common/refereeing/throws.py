"""A handful of dice in words: which part of a roll it is, and what it needs."""

from collections.abc import Sequence
from typing import Literal

from houserule.engine import rolls
from houserule.engine.rolls import Result, Roll

Part = Literal["first", "re-roll", "further die"]


class _OutOfDice(Exception):
    pass


def part_of(roll: Roll, count: int, handfuls: Sequence[list[int]]) -> tuple[int, Part]:
    """Which of `count` rolls the next handful is for, from 1, and which part of it. With 0 it is for them all."""
    if roll.dice == 1 and not roll.bonus:
        return 0, "re-roll" if handfuls else "first"
    left, number = list(handfuls), 0
    while True:
        number, rest = number + 1, list(left)
        if not _completes(roll, left):
            is_again = len(rest) == 1 and not _completes(roll.but(bonus=None), list(rest))
            return number * (count > 1), "re-roll" if is_again else "further die" if rest else "first"


def _completes(roll: Roll, handfuls: list[list[int]]) -> bool:
    """It takes those that the roll uses out of the list."""

    def draw(sides: int, count: int) -> list[int]:
        if not handfuls:
            raise _OutOfDice
        return handfuls.pop(0)

    try:
        rolls.throw(roll, draw)
    except _OutOfDice:
        return False
    return True


def _judged(roll: Roll, natural: int) -> Result:
    return rolls.throw(roll.but(keep=0, reroll="nothing", bonus=None), lambda sides, count: [natural])


def terms_of(roll: Roll, part: Part) -> str:
    """What the dice must show, with every modifier worked in."""
    if part == "further die":
        return "Added to the roll"
    if part == "re-roll" and roll.reroll_needs:
        roll = roll.needing(roll.reroll_needs)
    kept = abs(roll.keep) or roll.dice
    terms = [_needs(roll, range(kept, kept * roll.sides + 1))] if roll.needs is not None else []
    if roll.needs is None and (added := _judged(roll, kept).total - kept):
        terms.append(f"{added:+} to the roll")
    if kept < roll.dice:
        terms.append(f"keep the {'highest' if roll.keep > 0 else 'lowest'}{f' {kept}' if kept > 1 else ''}")
    if roll.bonus:
        terms.append(f"a {roll.bonus[0]} adds a D{roll.bonus[1]}")
    if part == "first" and roll.reroll != "nothing":
        terms.append(f"{roll.reroll} are re-rolled next")
    words = ", ".join(terms)
    return words[:1].upper() + words[1:]


def _needs(roll: Roll, naturals: range) -> str:
    results = {natural: _judged(roll, natural) for natural in naturals}
    passing = [natural for natural, result in results.items() if result.passed]
    if not passing:
        return f"needs {(roll.needs or 0) - roll.modifier} in all"
    words = f"needs {max(passing)} or less" if roll.under else f"needs {min(passing)}+"
    words += " in all" * (naturals[0] > 1)
    told = [f"{natural} {name}" for natural, result in results.items() for name in result.triggers]
    return words + (f" ({', '.join(told)})" if told else "")
