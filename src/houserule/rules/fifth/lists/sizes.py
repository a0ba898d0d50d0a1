"""How much room a model takes: what its list says, or what is usual for its type."""

from collections.abc import Set

from houserule.rules.common.sizes import Size
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.profiles import Armour

INFANTRY = Size(1.3, diameter=1.0)
HEAVY_INFANTRY = Size(1.7, diameter=1.6)
LIGHT_HULL = Size(1.8, length=4.0, width=2.5)
HULL = Size(2.0, length=4.5, width=3.0)
HEAVY_HULL = Size(2.8, length=6.0, width=4.0)
BY_TYPE = {
    q.WALKER: Size(3.0, diameter=2.4),
    q.MONSTROUS: Size(3.5, diameter=2.4),
    q.ARTILLERY: Size(1.3, diameter=2.0),
    q.SWARM: Size(0.6, diameter=1.6),
    q.JETBIKE: Size(1.8, diameter=1.6),
    q.BIKE: Size(1.5, diameter=1.6),
    q.BEAST: Size(1.3, diameter=1.6),
}


def usual_size(qualities: Set[str], armour: Armour | None, *, bulky: bool) -> Size:
    for quality, size in BY_TYPE.items():
        if quality in qualities:
            return size
    if not armour:
        return HEAVY_INFANTRY if bulky else INFANTRY
    if armour.front >= 14:
        return HEAVY_HULL
    return LIGHT_HULL if armour.front <= 10 and q.TANK not in qualities else HULL


def resized(usual: Size, base: tuple[float, ...] | None, height: float | None) -> Size:
    """The usual shape at the size written. Bases are round and hulls are boxes, so an oval counts as its mean."""
    if not base:
        return usual._replace(height=height or usual.height)
    length, width = base[0], base[min(1, len(base) - 1)]
    height = height or (base[2] if len(base) == 3 else usual.height)
    return Size(height, diameter=(length + width) / 2) if usual.diameter else Size(height, length=length, width=width)
