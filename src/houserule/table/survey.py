# cython: cdivision=True, infer_types=True, wraparound=False
"""A bot's quick look round from places where it might go. It takes each unit as one blob, so it is only a guide."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

import cython

from houserule.table.terrain import Ids, Point

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import norm
    from houserule.table.groups import Group, enclose, nearest_of
    from houserule.table.rays import AREA_MARK, INFANTRY_HEIGHT, OWN_AREA, TOUCH, VEIL_MARK, passes_through
    from houserule.table.shapes import FAR, SLACK, Shape, disc

if TYPE_CHECKING:
    Gaps = array[float]
    Looks = array[int]

# What one ray between two units can find.
COVERS_THERE = 1
COVERS_HERE = 2
BLOCKS = 4

NO_GAP = array("d", [FAR])
NO_LOOK = array("b", [2])

DISTANT = 12.0  # From this far off, the same two models are nearest wherever the unit goes, near enough.


def survey(
    board: Board, ids: Ids, points: list[Point], groups: list[Ids]
) -> tuple[array[float], array[int], array[int]]:
    """As if the unit stood centred on each point: its gap to each group, how the group looks, and how the unit does.

    Entries are at `point * len(groups) + group`. A look is 0 clear, 1 in cover or 2 hidden. Round bases are covered by
    area terrain that they stand in; hulls only by what lies between. An empty group is hidden, 1e9 away.
    """
    size = len(points) * len(groups)
    answer = (NO_GAP * size, NO_LOOK * size, NO_LOOK * size)
    _fill_in(board, ids, points, groups, answer[0], answer[1], answer[2])
    return answer


def _fill_in(
    board: Board, ids: Ids, points: list[Point], groups: list[Ids], gaps: Gaps, looks: Looks, exposures: Looks
) -> None:
    own = board.group(ids)
    models = own.models
    unit = _blob_of(own)
    is_spread: cython.bint = len(models) > 0 and models[0].is_placed
    # Solids come first, since a ray that is blocked need not be measured against any area.
    between: list[Shape] = board.solids.copy()
    hull: cython.int
    for hull in board.hulls:
        body = board.bodies[hull]
        if body.is_placed and not own.holds(body):
            between.append(body)
    between += board.areas
    spots: list[Shape] = [unit.at(point[0], point[1], 0) for point in points]
    for spot in spots:
        spot.marks = 0 if unit.blocks_sight else _area_at(board.areas, spot.x, spot.y)
    region = enclose(spots)

    nearby: list[Shape] = between.copy()
    count = len(groups)
    for group in range(count):
        theirs = board.group(groups[group])
        if not theirs.models:
            continue
        blob = _blob_of(theirs)
        is_sheltered = _is_sheltered(theirs, board.areas)
        reach = max(region.radius, blob.radius)
        near: cython.int = 0
        for shape in between:
            if shape.may_meet(region.x, region.y, blob.x, blob.y, reach) and (shape.id < 0 or not theirs.holds(shape)):
                nearby[near] = shape
                near += 1
        ours = models
        facing = theirs.models
        if is_spread and not region.is_within(blob, DISTANT):
            ours = [nearest_of(models, blob.x - region.x + unit.x, blob.y - region.y + unit.y)]
            facing = [nearest_of(facing, region.x, region.y)]
        for place in range(len(spots)):
            spot = spots[place]
            entry = place * count + group
            gaps[entry] = _gap(ours, unit, is_spread, spot, facing)
            found = _look(nearby, near, spot, blob)
            if not found & BLOCKS:
                looks[entry] = 1 if found & COVERS_THERE or is_sheltered else 0
                exposures[entry] = 1 if found & COVERS_HERE or spot.marks else 0


@cython.cfunc
def _blob_of(group: Group) -> Shape:
    if group.blob is None:
        group.blob = _blob(group.models)
    return group.blob


@cython.cfunc
def _is_sheltered(group: Group, areas: list[Shape]) -> cython.bint:
    """Whether at least half of the models are round bases in area terrain."""
    if group.areas is not areas:
        blob = _blob_of(group)
        underfoot: list[Shape] = [area for area in areas if area.may_meet(blob.x, blob.y, blob.x, blob.y, blob.radius)]
        sheltered = 0
        for model in group.models:
            if model.is_round and _area_at(underfoot, model.x, model.y):
                sheltered += 1
        group.areas = areas
        group.is_sheltered = 2 * sheltered >= len(group.models)
    return group.is_sheltered


@cython.cfunc
def _blob(models: list[Shape]) -> Shape:
    """A disc for a whole unit, as tall as its tallest model. Its `blocks_sight` says that the models are hulls.

    Terrain within its `girth` of its centre most likely touches a model.
    """
    blob = enclose(models)
    if not models:
        blob.height = INFANTRY_HEIGHT
        return blob
    first = models[0]
    if not first.is_placed:
        blob = disc(0.0, 0.0, first.radius + (sqrt(len(models)) - 1) * (first.radius + 0.5))
    for model in models:
        blob.height = max(blob.height, model.z + model.height)
    blob.girth = max(0.7 * blob.radius, first.radius)
    blob.blocks_sight = first.is_hull
    return blob


@cython.cfunc
def _area_at(areas: list[Shape], x: float, y: float) -> cython.int:
    for area in areas:
        if area.is_near(x, y, 0.25):
            return area.marks
    return 0


@cython.cfunc
def _gap(models: list[Shape], unit: Shape, is_spread: cython.bint, spot: Shape, theirs: list[Shape]) -> float:
    """From their model that is nearest to the spot, to the unit's model that would be nearest to that one."""
    nearest = theirs[0]
    least = FAR
    for other in theirs:
        squared = (other.x - spot.x) * (other.x - spot.x) + (other.y - spot.y) * (other.y - spot.y)
        if squared < least:
            nearest = other
            least = squared
    if not is_spread:
        return max(nearest.distance(spot.x, spot.y) - unit.radius, 0.0)
    x = nearest.x - spot.x + unit.x
    y = nearest.y - spot.y + unit.y
    front = models[0]
    least = FAR
    for model in models:
        squared = (model.x - x) * (model.x - x) + (model.y - y) * (model.y - y)
        if squared < least:
            front = model
            least = squared
    distance = max(sqrt(least), SLACK)
    ux = (x - front.x) / distance
    uy = (y - front.y) / distance
    return max(distance - front.extent(ux, uy) - nearest.extent(ux, uy), 0.0)


@cython.cfunc
def _look(between: list[Shape], count: cython.int, here: Shape, there: Shape) -> cython.int:
    """The middle ray decides, unless it is blocked: then a flank that is open leaves both units in cover."""
    found = _ray(between, count, here, there, 0.0, 0.0)
    if not found & BLOCKS:
        return found
    distance = max(norm(there.x - here.x, there.y - here.y), SLACK)
    aside_x = 0.7 * (here.y - there.y) / distance
    aside_y = 0.7 * (there.x - here.x) / distance
    if (
        _ray(between, count, here, there, aside_x, aside_y) & BLOCKS
        and _ray(between, count, here, there, -aside_x, -aside_y) & BLOCKS
    ):
        return BLOCKS
    return COVERS_HERE | COVERS_THERE


@cython.cfunc
def _ray(
    between: list[Shape], count: cython.int, here: Shape, there: Shape, aside_x: float, aside_y: float
) -> cython.int:
    """Against the first `count` shapes. One that blocks it is put first, as it will most likely block the next."""
    ax = here.x + aside_x * here.radius
    ay = here.y + aside_y * here.radius
    bx = there.x + aside_x * there.radius
    by = there.y + aside_y * there.radius
    length = norm(bx - ax, by - ay)
    left = min(ax, bx)
    right = max(ax, bx)
    bottom = min(ay, by)
    top = max(ay, by)
    is_flank: cython.bint = aside_x != 0 or aside_y != 0
    found = 0
    for place in range(count):
        shape = between[place]
        aside = (shape.y - ay) * (bx - ax) - (shape.x - ax) * (by - ay)
        # `|` spares branches that are hard to predict.
        is_apart: cython.bint = (
            (left > shape.right) | (right < shape.left) | (bottom > shape.top) | (top < shape.bottom)
        )
        if is_apart | (abs(aside) > shape.radius * length):
            continue
        is_idle: cython.bint = is_flank or found == COVERS_HERE | COVERS_THERE
        if is_idle and shape.marks & (AREA_MARK | VEIL_MARK) == AREA_MARK:
            continue
        if shape.marks & VEIL_MARK and shape.share_inside(ax, ay, bx, by) > 1e-9:
            is_here = shape.is_near(here.x, here.y, here.girth + TOUCH)
            if not is_here and not shape.is_near(there.x, there.y, there.girth + TOUCH):
                return BLOCKS
        if shape.marks & AREA_MARK:
            if not is_idle and shape.height > min(here.height, there.height):
                found |= _through_area(shape, here, there)
        elif passes_through(shape, ax, ay, here.height, bx, by, there.height):
            between[place] = between[0]
            between[0] = shape
            return BLOCKS
        elif not is_idle and shape.height < max(here.height, there.height):
            if not found & COVERS_THERE and passes_through(shape, ax, ay, here.height, bx, by, there.height / 2):
                found |= COVERS_THERE
            if not found & COVERS_HERE and passes_through(shape, ax, ay, here.height / 2, bx, by, there.height):
                found |= COVERS_HERE
    return found


@cython.cfunc
def _through_area(area: Shape, here: Shape, there: Shape) -> cython.int:
    inside = area.share_inside(here.x, here.y, there.x, there.y) * norm(there.x - here.x, there.y - here.y)
    if inside <= SLACK:
        return 0
    if inside > OWN_AREA and not here.blocks_sight and not there.blocks_sight:
        return COVERS_HERE | COVERS_THERE
    is_here = area.is_near(here.x, here.y, 0.0)
    is_there = area.is_near(there.x, there.y, 0.0)
    found = 0
    if not (is_here and inside <= OWN_AREA) and not (is_there and there.blocks_sight):
        found |= COVERS_THERE
    if not (is_there and inside <= OWN_AREA) and not (is_here and here.blocks_sight):
        found |= COVERS_HERE
    return found
