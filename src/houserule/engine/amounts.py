"""Numbers that may be rolled for, such as 3, D3 or 2D6+1."""

import re
from typing import NamedTuple

MOST_DICE = 20
MOST_SIDES = 100

_EXPRESSION = re.compile(r"(?:(\d{0,3})D(\d{1,3})(?:([+-]\d{1,3}))?|(\d{1,3}))")


class Amount(NamedTuple):
    """`dice` dice of `sides` sides, and `plus`."""

    plus: int = 0
    dice: int = 0
    sides: int = 6

    @classmethod
    def parse(cls, written: int | str) -> "Amount":
        """Raises ValueError, with a message for the user, if this is no amount."""
        found = _EXPRESSION.fullmatch("".join(str(written).split()).upper())
        if not found:
            raise ValueError(f"{str(written)[:40]!r} is not a number or a roll such as D3 or 2D6+1.")
        count, sides, plus, fixed = found.groups()
        if fixed:
            return cls(int(fixed))
        amount = cls(int(plus or 0), int(count or 1), int(sides))
        if not (1 <= amount.dice <= MOST_DICE and 2 <= amount.sides <= MOST_SIDES):
            raise ValueError(f"{found[0]!r}: a roll has 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
        return amount

    @property
    def mean(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{f'{self.plus:+}' if self.plus else ''}"
