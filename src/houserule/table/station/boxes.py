# cython: cdivision=True, infer_types=True, wraparound=False
"""The boxes that a station is built of, and the spots where models stand."""

from __future__ import annotations

from collections.abc import Sequence

import cython

from houserule.table.station.facts import BASE_RADIUS, FAR, MODEL_HEIGHT, Pose

if not cython.compiled:
    from math import sqrt

    from houserule.table.compass import norm

# The same numbers as machine doubles, for the inner loops.
RADIUS = BASE_RADIUS
HEIGHT = MODEL_HEIGHT
NOWHERE = FAR

HAIR = 1e-6  # Boxes are this much larger than stated, so that nothing slips along the seam between two.
CLEARANCE = BASE_RADIUS - 0.01

Extent = tuple[float, float, float, float, float, float]


def narrow(start: float, step: float, low: float, high: float, first: float, last: float) -> tuple[float, float]:
    """The part of the shares from `first` to `last` at which `start + share * step` is from `low` to `high`."""
    if abs(step) < 1e-12:
        if start < low or start > high:
            return 2.0, -1.0
        return first, last
    one = (low - start) / step
    other = (high - start) / step
    return max(first, min(one, other)), min(last, max(one, other))


class Box:
    """Nobody stands on a wall."""

    def __init__(self, extent: Extent, is_wall: bool = False) -> None:
        self.x0, self.y0, self.z0, self.x1, self.y1, self.z1 = [float(number) for number in extent]
        self.is_wall = is_wall

    def holds(self, x: float, y: float, margin: float) -> cython.bint:
        return self.x0 - margin <= x <= self.x1 + margin and self.y0 - margin <= y <= self.y1 + margin

    def is_level_with(self, z: float) -> cython.bint:
        """Whether a model that stands at this height could bump into it."""
        return self.z1 > z + HAIR and self.z0 < z + HEIGHT - HAIR

    def is_floor_at(self, z: float) -> cython.bint:
        return abs(self.z1 - z) <= HAIR and not self.is_wall

    def gap(self, x: float, y: float, z: float) -> float:
        """To a model that stands there."""
        flat = norm(max(self.x0 - x, x - self.x1, 0.0), max(self.y0 - y, y - self.y1, 0.0))
        return norm(max(flat - RADIUS, 0.0), max(self.z0 - z - HEIGHT, z - self.z1, 0.0))

    def span(self, ax: float, ay: float, bx: float, by: float, margin: float) -> tuple[float, float]:
        """The shares of a line at which it enters and leaves the footprint: the wrong way round if it misses."""
        if min(ax, bx) > self.x1 + margin or max(ax, bx) < self.x0 - margin:
            return 2.0, -1.0
        if min(ay, by) > self.y1 + margin or max(ay, by) < self.y0 - margin:
            return 2.0, -1.0
        first, last = narrow(ay, by - ay, self.y0 - margin, self.y1 + margin, 0.0, 1.0)
        return narrow(ax, bx - ax, self.x0 - margin, self.x1 + margin, first, last)

    def cuts(self, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> cython.bint:
        if min(az, bz) > self.z1 + HAIR:
            return False
        first, last = self.span(ax, ay, bx, by, HAIR)
        if first > last:
            return False
        first, last = narrow(az, bz - az, self.z0 - HAIR, self.z1 + HAIR, first, last)
        return first <= last


class Spot:
    """A model, real or supposed, or a lamp. It never changes once it is made, so copies of a station share it."""

    x: float
    y: float
    z: float
    facing: int
    model: int
    side: int
    glow: float
    node: int
    is_under_lamp: bool

    def pose(self) -> Pose:
        return (self.x, self.y, self.z, self.facing)

    def distance(self, other: Spot) -> float:
        dx = other.x - self.x
        dy = other.y - self.y
        dz = other.z - self.z
        return max(sqrt(dx * dx + dy * dy + dz * dz) - 2 * RADIUS, 0.0)

    def overlaps(self, x: float, y: float, z: float) -> cython.bint:
        dx = x - self.x
        dy = y - self.y
        return dx * dx + dy * dy < 4 * RADIUS * RADIUS - HAIR and abs(z - self.z) < HEIGHT - HAIR

    def bars(self, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> cython.bint:
        """Whether a model would brush through this one on the way from a to b."""
        if abs(2 * self.x - ax - bx) > abs(bx - ax) + 4 * RADIUS:
            return False
        if abs(2 * self.y - ay - by) > abs(by - ay) + 4 * RADIUS:
            return False
        dx = bx - ax
        dy = by - ay
        share = ((self.x - ax) * dx + (self.y - ay) * dy) / max(dx * dx + dy * dy, 1e-18)
        share = min(max(share, 0.0), 1.0)
        return self.overlaps(ax + share * dx, ay + share * dy, min(max(self.z, min(az, bz)), max(az, bz)))


def spot_at(x: float, y: float, z: float, facing: cython.int, who: Spot) -> Spot:
    """`who` somewhere else, as yet on no node and under no lamp."""
    spot: Spot = Spot.__new__(Spot)
    spot.x = x
    spot.y = y
    spot.z = z
    spot.facing = facing
    spot.model = who.model
    spot.side = who.side
    spot.glow = who.glow
    spot.node = -1
    spot.is_under_lamp = False
    return spot


def someone(model: int = -1, side: int = -1, glow: float = 0.0) -> Spot:
    """A model with no place yet, whose light reaches `glow` inches."""
    spot: Spot = Spot.__new__(Spot)
    spot.model = model
    spot.side = side
    spot.glow = glow
    return spot_at(0.0, 0.0, 0.0, 0, spot)


NOBODY = someone()


class Structure:
    """All of a map that never moves. The floor and the bottoms of gaps are solids like any other."""

    def __init__(
        self,
        width: float,
        depth: float,
        solids: list[Box],
        fogs: list[Box],
        lamps: Sequence[Sequence[float]] = (),
        ladders: Sequence[Sequence[float]] = (),
    ) -> None:
        """A lamp is x, y, the height of the surface that it hangs over, and its radius. A ladder is x and y."""
        self.width = width
        self.depth = depth
        self.solids = solids
        self.fogs = fogs
        self.lamps = [spot_at(x, y, z, 0, someone(glow=radius)) for x, y, z, radius in lamps]
        self.ladders = [spot_at(x, y, 0.0, 0, NOBODY) for x, y in ladders]
        # The network numbers its nodes here, and says which are lit. Sight notes how each pair see each other.
        self.numbers: dict[tuple[float, float, float], int] = {}
        self.lamplit = bytearray()
        self.outlooks = bytearray()
        self.covers = bytearray()

    def around(self, x: float, y: float, reach: float) -> Structure:
        """Only what a model could touch within `reach` of a point, which is quicker to walk through."""
        part: Structure = Structure.__new__(Structure)
        part.width = self.width
        part.depth = self.depth
        part.solids = [box for box in self.solids if box.holds(x, y, reach + RADIUS)]
        part.ladders = self.ladders
        return part

    def is_open(self, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> cython.bint:
        west = min(ax, bx) - HAIR
        east = max(ax, bx) + HAIR
        south = min(ay, by) - HAIR
        north = max(ay, by) + HAIR
        for box in self.solids:
            is_near: cython.bint = (box.x0 <= east) & (box.x1 >= west) & (box.y0 <= north) & (box.y1 >= south)
            if is_near and box.cuts(ax, ay, az, bx, by, bz):
                return False
        return True

    def surface_under(self, x: float, y: float, z: float) -> float:
        """The top of the highest solid here that begins below `z`."""
        top = -NOWHERE
        for box in self.solids:
            if box.z0 < z and box.z1 > top and box.holds(x, y, HAIR):
                top = box.z1
        return top

    def supports(self, x: float, y: float, z: float) -> cython.bint:
        for box in self.solids:  # noqa: SIM110
            if box.is_floor_at(z) and box.holds(x, y, 2 * HAIR):
                return True
        return False

    def has_room(self, x: float, y: float, z: float) -> cython.bint:
        """Whether a model can stand there. Its base may overhang an edge, as long as its middle does not."""
        if min(x, y, self.width - x, self.depth - y) < CLEARANCE:
            return False
        for box in self.solids:
            if box.is_level_with(z) and box.holds(x, y, CLEARANCE):
                return False
        return self.supports(x, y, z)

    def shines(self, light: Spot, x: float, y: float, z: float) -> cython.bint:
        """Whether a light reaches the middle of a base. It goes from head height to head height."""
        dx = x - light.x
        dy = y - light.y
        dz = z - light.z
        if dx * dx + dy * dy + dz * dz > light.glow * light.glow + HAIR:
            return False
        return self.is_open(light.x, light.y, light.z + 0.9 * HEIGHT, x, y, z + 0.9 * HEIGHT)

    def cover_near(self, x: float, y: float, z: float) -> float:
        nearest = NOWHERE
        for box in self.solids:
            if box.is_level_with(z):
                nearest = min(nearest, box.gap(x, y, z))
        return nearest

    def spot(self, pose: Pose, who: Spot | None = None) -> Spot:
        spot = spot_at(pose[0], pose[1], pose[2], pose[3], NOBODY if who is None else who)
        spot.node = self.numbers.get((pose[0], pose[1], pose[2]), -1)
        if 0 <= spot.node < len(self.lamplit):
            spot.is_under_lamp = self.lamplit[spot.node] > 0
            return spot
        for lamp in self.lamps:
            if self.shines(lamp, spot.x, spot.y, spot.z):
                spot.is_under_lamp = True
                break
        return spot

    def is_in_fog(self, x: float, y: float, z: float) -> bool:
        for fog in self.fogs:  # noqa: SIM110
            if fog.cuts(x, y, z + 0.9 * HEIGHT, x, y, z + 0.9 * HEIGHT):
                return True
        return False

    def share_before_wall(self, ax: float, ay: float, bx: float, by: float, z: float) -> float:
        """How much of a level line lies before the first solid that it meets."""
        share = 1.0
        for box in self.solids:
            if box.cuts(ax, ay, z, bx, by, z):
                share = min(share, box.span(ax, ay, bx, by, HAIR)[0])
        return share
