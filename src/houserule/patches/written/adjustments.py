"""Changes to a number, as they are written: `+1`, `x2`, `= 3` or `D3`."""

import re
from dataclasses import dataclass
from math import floor
from typing import Any

from houserule.engine.amounts import Amount
from houserule.engine.errors import HouseruleError
from houserule.patches.written.phrases import AMOUNT, NUMBER, read_amount

ADJUSTMENT = rf"[+-] ?{NUMBER}|[x*] ?{NUMBER}|(?:=|is|are|becomes?) (?:-?{NUMBER}\+?|{AMOUNT})|doubled|halved"


@dataclass(frozen=True)
class Adjustment:
    """A glossary's `Change` for numbers: to `times` what it was, and `plus`. Whole numbers are rounded up."""

    times: float
    plus: float
    amount: Amount | None = None
    """The roll that takes its place."""

    def __call__(self, usual: Any) -> Any:
        if isinstance(usual, Amount):
            if self.amount:
                return self.amount
            return Amount(_rounded(usual.plus * self.times + self.plus), _rounded(usual.dice * self.times), usual.sides)
        changed = self.amount.mean if self.amount else usual * self.times + self.plus
        return _rounded(changed) if isinstance(usual, int) else float(changed)


def _rounded(number: float) -> int:
    return floor(number + 0.5)


def read_adjustment(text: str) -> Adjustment:
    """A bare number, or one after `=`, is the new value."""
    text = {"doubled": "x2", "halved": "x0.5"}.get(text, text)
    sign, number = re.fullmatch(r"([-+x*]|(?:=|is|are|becomes?) )? ?(.*)", text).groups("")  # type: ignore[union-attr]
    if re.fullmatch(rf"-?{NUMBER}\+?", number):
        value = float(number.rstrip("+"))
        if sign in ("x", "*"):
            return Adjustment(value, 0)
        return Adjustment(1, float(sign + "1") * value) if sign in ("+", "-") else Adjustment(0, value)
    if sign not in ("+", "-", "x", "*") and re.fullmatch(AMOUNT, number):
        return Adjustment(0, 0, read_amount(number))
    raise HouseruleError(f'{text!r} is not a change. Write "+1" or "-1" to add, "x2" to multiply, or the new value.')
