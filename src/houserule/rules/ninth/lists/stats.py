"""A datasheet's numbers as players write them. Each reader raises ValueError with a message for the user."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from houserule.armies import spellings
from houserule.engine.adding import sum
from houserule.engine.amounts import Amount
from houserule.rules.ninth.profiles import NEVER, NONE

Value = TypeVar("Value")

MOST_STAT = 100
MOST_WOUNDS = 500
MOST_SHOTS = 200
MOST_AP = 10
MOST_RANGE = 1000.0
MOST_BRACKETS = 10
LEAST_SIZE, MOST_SIZE = 0.25, 24.0


class Strength(NamedTuple):
    """Of a weapon: its own, or else the user's `times` and `plus`."""

    own: Amount = NONE
    times: int = 1
    plus: int = 0


def by_bracket(read: Callable[[object], Value]) -> Callable[[object], tuple[Value, ...]]:
    """A reader for one value, or for one in each damage bracket, as in `12/8/4`."""

    def read_all(written: object) -> tuple[Value, ...]:
        values = written if isinstance(written, list) else re.split(r"[|]|(?<![Nn])/", spellings.plain(written))
        if not 1 <= len(values) <= MOST_BRACKETS:
            raise ValueError(f"a model has 1 to {MOST_BRACKETS} damage brackets.")
        if len(values) > 1 and not all(map(spellings.plain, values)):
            raise ValueError('a value is missing from the brackets. Write them as "12/8/4".')
        return tuple(map(read, values))

    return read_all


def reach(written: object) -> spellings.Reach:
    """Inches, which may be none, and may have a least, as for an aircraft's `20-50"`."""
    text = spellings.plain(written)
    if spellings.is_blank(text) or re.fullmatch(r'0(?:[.,]0+)? ?"?', text):
        return spellings.Reach(0.0, 0.0)
    # A crippled aircraft may have to move exactly its least.
    if found := re.fullmatch(r'([\d.]+)"? ?- ?\1"?', text):
        exactly = spellings.reach(found[1], MOST_RANGE).most
        return spellings.Reach(exactly, exactly)
    return spellings.reach(text, MOST_RANGE)


def roll(written: object) -> int:
    return 1 if spellings.plain(written) == "1+" else spellings.target(written) or NEVER


def stat(written: object) -> int:
    return spellings.whole(written, 0, MOST_STAT)


def amount(written: object) -> Amount:
    return spellings.amount(written, 0, MOST_STAT)


def signed(written: object) -> int:
    text = spellings.plain(written).replace(" ", "")
    return -stat(text[1:]) if text.startswith("-") else stat(text.removeprefix("+"))


def armour_penetration(written: object) -> int:
    """`-2`. No AP is positive, so `2` is the same."""
    text = spellings.plain(written).replace(" ", "").removeprefix("-")
    if not re.fullmatch(r"\d{0,2}", text) or int(text or 0) > MOST_AP:
        raise ValueError(f"expected an AP from 0 to -{MOST_AP}, not {spellings.plain(written)[:40]!r}.")
    return -int(text or 0)


def strength(written: object) -> Strength:
    text = spellings.plain(written).casefold().replace(" ", "")
    found = re.fullmatch(r"(?:(?:as)?user|u|s(?!\d))?(?:[x*](\d{1,2})|(\d{1,2})x)?([+-]\d{1,2})?", text)
    if found or spellings.is_blank(text):
        return Strength(NONE, int(found[1] or found[2] or 1), int(found[3] or 0)) if found else Strength()
    try:
        return Strength(spellings.amount(text, 1, MOST_STAT))
    except ValueError:
        raise ValueError(f'expected a Strength such as 4, "User", "+1" or "x2", not {text[:40]!r}.') from None


def least_wounds(written: object) -> int:
    """The low end of a bracket: `7`, `7+` or `7-12`."""
    found = re.fullmatch(r"(\d{1,4})(?: ?- ?(\d{1,4}))?\+?", spellings.plain(written))
    if not found:
        raise ValueError(f'expected wounds left such as "7-12/4-6/1-3", not {spellings.plain(written)[:40]!r}.')
    return min(int(end) for end in found.groups() if end)


def length(written: object) -> float:
    """Inches or millimetres. Bases are round, so an oval counts as its mean."""
    sides = spellings.lengths(written, LEAST_SIZE, MOST_SIZE)
    if len(sides) > 2:
        raise ValueError('expected one length, such as "32mm", or an oval, such as "105 x 70mm".')
    return sum(sides) / len(sides)
