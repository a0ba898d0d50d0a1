"""A small game's stats, as players write them."""

from collections.abc import Callable

from houserule.armies import spellings

MOST = 100
TAKEN = ("name", "models", "points", "wounds", "qualities", "range", "moved")
"""Every squad or strike has these, so no stat can be called so."""


def read_stat(usual: float) -> Callable[[object], float]:
    """A reader of numbers such as 4, `4+` or `12"`: whole ones, if the stat's usual value is."""

    def read(written: object) -> float:
        text = spellings.plain(written).rstrip('+"')
        if isinstance(usual, int):
            return spellings.whole(text, 0, MOST)
        try:
            return spellings.points(text, MOST)
        except ValueError:
            raise ValueError(f"expected a number from 0 to {MOST}, not {text[:40]!r}.") from None

    return read
