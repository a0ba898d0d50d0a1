"""A picture of a game, in terms that any rule set can fill in. It is all that the report draws.

Lengths are in the scene's own units (inches on a table), with y upwards. `side` is a seat, or None for neither.
"""

from collections.abc import Sequence
from math import fsum
from typing import Literal, NamedTuple

Point = tuple[float, float]


def middle_of(points: Sequence[Point]) -> Point | None:
    return (fsum(x for x, _ in points) / len(points), fsum(y for _, y in points) / len(points)) if points else None


class Shape(NamedTuple):
    """A piece of scenery. `kind` is a word such as "wood" or "wall", which picks its look."""

    kind: str
    outline: tuple[Point, ...]
    label: str = ""
    height: float = 0.0
    """Of its top, above the floor."""


class Zone(NamedTuple):
    """A region that matters to the rules, such as a deployment zone."""

    outline: tuple[Point, ...]
    side: int | None = None
    label: str = ""


class Arc(NamedTuple):
    """A sector `width` degrees wide around `facing`; 360 gives a disc. `kind` is a word such as "objective"."""

    kind: str
    x: float
    y: float
    radius: float
    facing: int = 0
    width: int = 360
    side: int | None = None
    label: str = ""


class Token(NamedTuple):
    """A model: a disc, or its `outline` if it has one. `z` is how far above the floor it stands."""

    side: int
    unit: int
    label: str
    x: float
    y: float
    radius: float
    facing: int = 0
    outline: tuple[Point, ...] = ()
    statuses: tuple[str, ...] = ()
    z: float = 0.0
    shows_facing: bool = False
    """Whether it matters which way a disc looks."""


class Caption(NamedTuple):
    """Words that are written on the picture, centred on a point."""

    x: float
    y: float
    words: str
    is_heading: bool = False


class Listing(NamedTuple):
    """What has no place in the picture, such as reserves."""

    title: str
    items: tuple[str, ...]
    side: int | None = None


class Scene(NamedTuple):
    width: float = 0.0
    depth: float = 0.0
    shapes: tuple[Shape, ...] = ()
    zones: tuple[Zone, ...] = ()
    arcs: tuple[Arc, ...] = ()
    tokens: tuple[Token, ...] = ()
    lists: tuple[Listing, ...] = ()
    captions: tuple[Caption, ...] = ()
    light: Literal["lit", "dim", "dark"] = "lit"
    """Wherever no arc or shape of the kind "light" reaches."""
    is_diagram: bool = False
    """Not to scale: it is drawn with no grid, and with no arrows for moves."""
