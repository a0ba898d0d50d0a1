"""The plain values that the table is described with. Lengths are inches; angles are whole degrees."""

from dataclasses import dataclass
from typing import NamedTuple

Ids = list[int]
Point = tuple[float, float]
Pose = tuple[float, float, float, int]
"""x, y, z and facing. Facing 0 looks along +x, and angles grow anticlockwise."""
Path = list[Pose]
Fault = str | None
"""The code for why something is illegal, or None if it is legal."""

CONTACT = 0.05
"""Bases this close, or closer, are in contact."""

SOLID = 1
AREA = 2
IMPASSABLE = 4
DIFFICULT = 8
DANGEROUS = 16
ROAD = 32
BODY = 64
"""A ray crossed a model of a third unit."""
HULL = 128
"""A ray was cut by a model that blocks sight."""
VEIL = 256
"""On an area: it cuts every ray through it, however high, unless the firer or the target is in it or touches it."""
CLIMB = 512
"""On a solid: crossing it adds twice its height to the length of a way, unless the mover flies."""
FIRST_FREE_MARK = 1024


class Kind(NamedTuple):
    """What a kind of terrain is like unless a table says otherwise."""

    height: float
    marks: int


KINDS = {
    "wood": Kind(4.0, AREA | DIFFICULT),
    "ruin": Kind(3.0, AREA | DIFFICULT),
    "crater": Kind(0.5, AREA | DIFFICULT),
    "crops": Kind(1.5, AREA | DIFFICULT),
    "wall": Kind(1.0, SOLID | DIFFICULT),
    "hedge": Kind(1.0, SOLID | DIFFICULT),
    "barricade": Kind(0.9, SOLID | DIFFICULT),
    "fortification": Kind(1.0, SOLID | DIFFICULT),
    "wire": Kind(0.6, AREA | DIFFICULT | DANGEROUS),
    "swamp": Kind(0.0, DIFFICULT | DANGEROUS),
    "building": Kind(5.0, SOLID | IMPASSABLE),
    "rock": Kind(3.5, SOLID | IMPASSABLE),
    "road": Kind(0.0, ROAD),
    "hill": Kind(0.0, 0),
    "wreck": Kind(1.5, SOLID | DIFFICULT | DANGEROUS),
}


@dataclass(frozen=True)
class Terrain:
    """One piece: a simple polygon with a height. `cover` overrides the kind's save, and is for the rules to read."""

    kind: str
    outline: tuple[Point, ...]
    height: float
    marks: int
    cover: int | None = None


@dataclass(frozen=True)
class Layout:
    """A table as it is before the first model is placed."""

    name: str
    width: float
    depth: float
    terrain: tuple[Terrain, ...]


@dataclass(frozen=True)
class Body:
    """A model's bulk: a round base, or a box hull when `length` is over 0.

    One that `is_aloft` is in the way of no mover and no ray, but nobody may end a move on it or, if an enemy, near it.
    """

    side: int
    radius: float
    height: float
    length: float = 0
    width: float = 0
    blocks_sight: bool = False
    is_aloft: bool = False


class Gait(NamedTuple):
    """How a unit moves.

    A unit that `flies` passes over models and terrain, and only the end of its move must be legal. `keep_off` is the
    least gap to enemies; a model that starts nearer may move if it comes no nearer and ends clear. Terrain with a
    `barred` mark is walked round. Terrain with a `stops_at` mark may be touched but not entered, unless the unit
    starts in that piece. A coherent unit is one chain, with each model within `coherency` of `mates` others, or of
    all the others if there are fewer. A unit that `slips` keeps off enemies only where it ends.
    """

    flies: bool = False
    keep_off: float = 1.0
    barred: int = IMPASSABLE
    coherency: float = 2.0
    stops_at: int = 0
    mates: int = 1
    slips: bool = False


class Area(NamedTuple):
    """Where models may be placed.

    Bases lie wholly inside the rectangle and the table, over `keep_off` from enemies, wholly outside each hole
    (x, y, radius), and with some part inside the disc `within`.
    """

    left: float
    bottom: float
    right: float
    top: float
    keep_off: float = 1.0
    holes: tuple[tuple[float, float, float], ...] = ()
    within: tuple[float, float, float] | None = None
    barred: int = IMPASSABLE
