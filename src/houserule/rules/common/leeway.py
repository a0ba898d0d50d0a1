"""What a move or a placement leaves a player free to do. With it a drag can be made into paths.

A Path's `about` is a function that gives its leeway, and that is called only when a person plays.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from houserule.table.compass import cosine, sine
from houserule.table.table import Move
from houserule.table.terrain import Area, Gait, Point, Pose


class Stride(NamedTuple):
    """One way of going, such as a jump."""

    label: str
    inches: float
    gait: Gait
    way: Any = None
    """Whatever more the game's own guide needs to know of it."""


class Leeway(NamedTuple):
    """It only guides the hand: the decision's own objection says what is legal."""

    ids: Sequence[int]
    """The bodies that the answer's paths are for."""
    candidate: Callable[[Any], Move | None]
    """The move that an option's value stands for, before any dice."""
    strides: Sequence[Stride] = ()
    """For models on the table, from the shortest."""
    targets: Sequence[int] = ()
    """The bodies that they may end in contact with."""
    place: Callable[[Point], Move | None] | None = None
    """For models off the table: sets them down near a point."""
    area: Area | None = None
    steer: Callable[[Point], Iterable[Move]] | None = None
    """For models that cannot simply walk to a point: the moves to try in place of that, from the best."""
    is_cut_short: Callable[[list[list[Pose]]], bool] = lambda _: False
    """Whether legal paths are sure not to be followed to their end, so that a drag should not promise them."""


class Marker(NamedTuple):
    """The leeway of a decision that picks one point, and whose options' values are points."""

    label: str
    radius: float = 0.6
    area: Area | None = None


def outline_of(area: Area) -> tuple[Point, ...]:
    """Its disc if it has one, and otherwise a rectangle, less a hole at one of its corners."""
    if area.within:
        x, y, radius = area.within
        return tuple([(x + radius * cosine(turn), y + radius * sine(turn)) for turn in range(0, 360, 15)])
    outline: list[Point] = []
    corners = ((area.left, area.bottom), (area.right, area.bottom), (area.right, area.top), (area.left, area.top))
    for index, (x, y) in enumerate(corners):
        radii = [radius for *centre, radius in area.holes if centre == [x, y]]
        turns = range(90 * index + 90, 90 * index - 1, -15)
        outline += (
            [(x + radii[0] * cosine(turn % 360), y + radii[0] * sine(turn % 360)) for turn in turns]
            if radii
            else [(x, y)]
        )
    return tuple(outline)
