"""Places on a map in a player's words, with north at the top."""

from collections.abc import Callable, Sequence
from math import atan2, degrees
from typing import Any

from houserule.engine.decisions import Offer, Option
from houserule.engine.scene import Point

_POINTS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def compass_point(start: Point, end: Point) -> str:
    return _POINTS[round(degrees(atan2(end[1] - start[1], end[0] - start[0])) / 45) % 8]


def part_of(outline: Sequence[Point], point: Point) -> str:
    """Which ninth of an area a point is in, such as "north-east" or "middle"."""
    across, along = (
        min(2, max(0, int(3 * (at - min(span)) / (max(span) - min(span)))))
        for at, span in zip(point, zip(*outline, strict=True), strict=True)
    )
    return "-".join(filter(None, [("south", "", "north")[along], ("west", "", "east")[across]])) or "middle"


def numbered(decision: Offer[Any], option: Option[Any], describe: Callable[[Option[Any]], str]) -> str:
    """An option's description, with a number if others have the same."""
    words = describe(option)
    alike = [id(each) for each in decision.options if describe(each) == words]
    return words if len(alike) < 2 else f"{words} ({alike.index(id(option)) + 1})"
