"""The report of `balance`."""

from math import log2
from pathlib import Path

from houserule.lab.balance.results import ADVICE_WORDS, Balance
from houserule.lab.balance.sentences import worth_words
from houserule.report.frame import write_page

_TICKS = {1 / 3: "\u2153", 0.5: "\u00bd", 1: "its cost", 2: "\u00d72", 3: "\u00d73"}


def _place(times: float) -> float:
    """Where a worth of so many times the price lies on the axis, in hundredths. Half and double lie equally far."""
    return round(50 + 50 * max(-1.0, min(1.0, log2(times) / log2(max(_TICKS)))), 1)


def write_balance(balance: Balance, path: Path) -> None:
    write_page(
        "balance.html",
        path,
        balance=balance,
        arms=[balance.rules, *([balance.base] if balance.base else [])],
        advice_words=ADVICE_WORDS,
        worth_words=worth_words,
        place=_place,
        ticks=[(_place(times), label) for times, label in _TICKS.items()],
    )
