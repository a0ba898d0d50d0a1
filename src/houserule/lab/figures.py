"""Numbers and words as a hobbyist reads them, the same in sentences, the terminal and the report."""

from collections.abc import Sequence

from houserule.lab.results import Estimate, Unit

_SUFFIXES: dict[Unit, str] = {"count": "", "share": "%", "points": " pts", "inches": '"', "minutes": " min"}


def number(value: float, unit: Unit, *, signed: bool = False) -> str:
    """The digits alone, about three of them. A share is given in hundredths."""
    shown = value * 100 if unit == "share" else value
    places = 0 if abs(shown) >= 99.95 else 1 if unit == "share" or abs(shown) >= 9.995 else 2
    return f"{shown:{'+' if signed else ''}z,.{places}f}"


def figure(value: float, unit: Unit, *, signed: bool = False) -> str:
    """Such as "52.4%" or "148 min"."""
    return number(value, unit, signed=signed) + _SUFFIXES[unit]


def interval(estimate: Estimate, unit: Unit, *, signed: bool = False) -> str:
    """Such as "48.1 to 56.7%"."""
    return f"{number(estimate.low, unit, signed=signed)} to {figure(estimate.high, unit, signed=signed)}"


def with_interval(estimate: Estimate | None, unit: Unit, *, signed: bool = False) -> str:
    """Such as "52.4% (48.1 to 56.7%)", or a dash."""
    if estimate is None:
        return "-"
    return f"{figure(estimate.value, unit, signed=signed)} ({interval(estimate, unit, signed=signed)})"


def counted(count: int, noun: str) -> str:
    """Such as "1 game" or "1,200 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def within_sentence(label: str) -> str:
    """Without its opening capital, unless that is part of a word such as CP or D6."""
    return label if label[1:2].isupper() or label[1:2].isdigit() else label[:1].lower() + label[1:]
