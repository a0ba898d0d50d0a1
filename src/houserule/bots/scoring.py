# cython: wraparound=False
"""The sum that the standard bot does for every option. Compiled and plain Python agree on it to the bit."""

from collections.abc import Sequence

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
        deals: float = prospect[0]
        risks: float = prospect[1]
        progress: float = prospect[2]
        later: float = prospect[3]
        statuses: float = prospect[4]
        spends: float = prospect[5]
        chance: float = prospect[7]
        gains: float = dealing * deals + progressing * progress + promising * later + hindering * statuses
        totals.append(chance * gains - risking * risks - spending * spends)
    return totals
