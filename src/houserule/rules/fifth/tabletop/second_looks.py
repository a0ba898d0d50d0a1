"""Looking closely at the most promising of many places, where a close look at each would take too long."""

from collections.abc import Callable

from houserule.engine.prospects import Prospect
from houserule.rules.common.prospecting import roughly


def look_again(prospects: list[Prospect], closely: Callable[[int], Prospect], most: int) -> set[int]:
    """Revises whichever is best, until the best is one that has been revised. Gives the places of those revised."""
    values, revised = list(map(roughly, prospects)), set[int]()
    while values and len(revised) < most and (best := values.index(max(values))) not in revised:
        revised.add(best)
        prospects[best] = closely(best)
        values[best] = roughly(prospects[best])
    return revised
