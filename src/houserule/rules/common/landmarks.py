"""Places on a field, as a player would point them out. North is up on the map."""

from collections.abc import Sequence
from math import atan2, degrees

from houserule.engine.adding import sum
from houserule.rules.common.field import Field, Squad, distance
from houserule.table.terrain import AREA, Point

WINDS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
ON_OBJECTIVE = 3.5
DEAD_AHEAD = 20
"""Degrees within which a move is towards something."""
HARD_BY = 10.0


def inches(length: float) -> str:
    """As a tape measure is read."""
    return f'{round(length, 1):g}"'


def wind(start: Point, end: Point) -> str:
    return WINDS[round(_bearing(start, end) / 45) % 8]


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def _encloses(outline: Sequence[Point], x: float, y: float) -> bool:
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    crossed = [(ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges]
    return sum(crossed) % 2 == 1


def terrain_at(field: Field, point: Point) -> str:
    """The kind of the area terrain there, if any."""
    return next(
        (each.kind for each in field.table.terrain if each.marks & AREA and _encloses(each.outline, *point)), ""
    )


def _is_on_objective(field: Field, point: Point) -> bool:
    return any(distance(point, each) <= ON_OBJECTIVE for each in field.objectives)


def way_to(field: Field, start: Point, end: Point, enemies: Sequence[tuple[str, Squad]]) -> str:
    """Such as `6" north, into the ruin`."""
    words = f"{inches(distance(start, end))} {wind(start, end)}"
    if _is_on_objective(field, end):
        return f"{words}, {'still on' if _is_on_objective(field, start) else 'onto'} the objective"
    if kind := terrain_at(field, end):
        return f"{words}, {'within' if kind == terrain_at(field, start) else 'into'} the {kind}"
    sights = [(name, field.table.centre(enemy.ids)) for name, enemy in enemies]
    sights += [("the objective", each) for each in field.objectives]
    for name, point in sorted(sights, key=lambda sight: distance(start, sight[1])):
        if abs((_bearing(start, point) - _bearing(start, end) + 180) % 360 - 180) <= DEAD_AHEAD:
            return f"{words}, towards {name}"
    return words


def whereabouts(field: Field, point: Point, enemies: Sequence[tuple[str, Squad]]) -> str:
    """Such as `In the wood, 20" from the west edge and 6" from the south`."""
    x, y = point
    across = (x, "west") if 2 * x <= field.width else (field.width - x, "east")
    along = (y, "south") if 2 * y <= field.depth else (field.depth - y, "north")
    measured = f'{across[0]:.0f}" from the {across[1]} edge and {along[0]:.0f}" from the {along[1]}'
    kind = terrain_at(field, point)
    ground = "On the objective" if _is_on_objective(field, point) else f"In the {kind}" if kind else "In the open"
    near = [(field.table.gap_to(enemy.ids, x, y), name, field.table.centre(enemy.ids)) for name, enemy in enemies]
    if near and min(near)[0] <= HARD_BY:
        gap, name, centre = min(near)
        return f"{ground}, {inches(gap)} {wind(centre, point)} of {name}"
    return f"{ground}, {measured}"
