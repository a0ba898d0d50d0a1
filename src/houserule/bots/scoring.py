# cython: wraparound=False
"""The sum that the standard bot does for every option. Compiled and plain Python agree on it to the bit."""

from collections.abc import Sequence

import cython

from houserule.engine.prospects import Prospect


def scores(
    prospects: Sequence[Prospect],
    dealing: float,
    risking: float,
    progressing: float,
    promising: float,
    hindering: float,
    spending: float,
) -> list[float]:
    """Each prospect's parts, at these weights."""
    totals: list[float] = []
    for prospect in prospects:
        if not isinstance(prospect, tuple):
            raise TypeError(f"{prospect!r} is not a Prospect")
        # As a plain tuple it is read directly, where a named one is asked for each part.
        parts = cython.cast(tuple, prospect)
        deals: float = parts[0]
        risks: float = parts[1]
        progress: float = parts[2]
        later: float = parts[3]
        statuses: float = parts[4]
        spends: float = parts[5]
        chance: float = parts[7]
        gains: float = dealing * deals + progressing * progress + promising * later + hindering * statuses
        totals.append(chance * gains - risking * risks - spending * spends)
    return totals
