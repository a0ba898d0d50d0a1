"""Ranges of numbers, however people type them."""

import re
from collections.abc import Iterator
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from houserule.engine.errors import HouseruleError

MOST_CELLS = 49
"""Every worker keeps what its bots know of each cell's rules, so memory sets the limit."""
MOST_LETTERS = 1000

_MARKS = re.compile(r"""(?<=\d)\s*(?:["'\u2019\u201d\u2033]+|in(?:ch(?:es)?)?\b)|(?<=\d)\+|["'\[\](){}]""")
_NUMBER = r"[+-]?(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})%?"
_RANGE = re.compile(
    rf"(?:from|between)?\s*({_NUMBER})\s*(?:\.\.\.?|\u2026|-|:|to|and|through)\s*({_NUMBER})"
    rf"(?:\s*(?:\.\.|:|/|by|every|(?:in\s+)?steps?(?:\s+of|\s*=)?)\s*({_NUMBER}))?"
)


class Span(NamedTuple):
    low: float
    high: float
    step: float | None = None


def read_numbers(typed: str, place: str) -> Span | list[float]:
    """A range, or a list."""
    if len(typed) > MOST_LETTERS:
        raise HouseruleError(f"a range or a list may have at most {MOST_LETTERS:,} letters.", place=place)
    text = _MARKS.sub("", re.sub("[\u2013\u2014\u2212]", "-", typed.casefold())).strip()
    # With a space before its minus and none after, "-2 -1" is a list.
    is_list = re.fullmatch(rf"{_NUMBER}\s+-[\d.]+%?", text)
    if not is_list and (found := _RANGE.fullmatch(re.sub(r",\s*(?=[a-z])", " ", text))):
        parts = [part for part in found.groups() if part]
        in_hundredths = any(part.endswith("%") for part in parts)
        first, last, *step = (_number(part, in_hundredths) for part in parts)
        if step and not step[0]:
            raise HouseruleError("a step cannot be 0.", place=place)
        return Span(min(first, last), max(first, last), abs(step[0]) if step else None)
    items = read_words(text)
    if not items or not all(re.fullmatch(_NUMBER, item) for item in items):
        raise HouseruleError(
            f"{typed[:40]!r} is not a range such as 1..4 or '6..18 step 3', or a list such as 1,2,4.", place=place
        )
    return [_number(item, any(each.endswith("%") for each in items)) for item in items]


def read_words(typed: str) -> list[str]:
    return [word for word in re.split(r"""\.\.+|[\s,;/|"'\[\](){}]+""", typed) if word not in ("", "or", "and", "to")]


def _number(text: str, in_hundredths: bool) -> float:
    return tidy(float(text.rstrip("%")) / (100 if in_hundredths else 1))


def tidy(number: float) -> float:
    """Without the dust of binary fractions, or a minus on zero."""
    return round(number, 9) + 0.0


def steps_over(span: Span, *, is_whole: bool, most: int, place: str) -> list[float]:
    """With no step given, there are both ends and at most `most` values."""
    low, high, step = span
    if low == high:
        return [low]
    if step is None:
        step = _usual_step(span, is_whole, most)
        return sorted({high, *(tidy(low + n * step) for n in range(ceil(tidy((high - low) / step))))})
    values = floor(tidy((high - low) / step)) + 1
    if values > MOST_CELLS:
        raise HouseruleError(
            f"that is {values:,} values, and {MOST_CELLS} is the most. Take longer steps.", place=place
        )
    return [tidy(low + n * step) for n in range(values)]


def _usual_step(span: Span, is_whole: bool, most: int) -> float:
    width = tidy(span.high - span.low)
    if width < most and (is_whole or (width >= 3 and width.is_integer())):
        return 1
    least = width / (min(most, 7) - 1)
    steps = round_steps(least, (1, 2, 2.5, 3, 4, 5, 6))
    fitting = [step for step, _ in zip(steps, range(5), strict=False) if step.is_integer() or not is_whole]
    return next((step for step in fitting if tidy(width / step).is_integer() and width / step >= 3), fitting[0])


def round_steps(least: float, factors: tuple[float, ...] = (1, 2, 5)) -> Iterator[float]:
    """Round numbers, from `least` up."""
    for power in count(floor(log10(least))):
        yield from (step for factor in factors if (step := float(f"{factor}e{power}")) >= least * (1 - 1e-9))
