# cython: cdivision=True, infer_types=True
"""Leaving a transport. The hull may already be off the table, and then its last pose counts."""

import cython

from houserule.table.terrain import IMPASSABLE, Ids, Point, Pose

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.checks import fault_standing
    from houserule.table.compass import bearing_of, cosine, norm, sine
    from houserule.table.course import Course
    from houserule.table.groups import any_within, count_within
    from houserule.table.move import Move
    from houserule.table.placement import arrival
    from houserule.table.routes import Bend, bend_at
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape, disc

COHERENCY = 2.0


def door_points(board: Board, id: cython.int, doors: list[int]) -> list[Point]:
    """Where each door meets the edge of a body. Doors are bearings: 0 front, 90 left, 180 rear, 270 right."""
    hull = board.bodies[id]
    points = []
    door: cython.int
    for door in doors:
        distance = hull.radius
        if hull.is_hull:
            distance = 1 / max(abs(cosine(door)) / hull.half_length, abs(sine(door)) / max(hull.half_width, SLACK))
        points.append((hull.x + distance * cosine(hull.facing + door), hull.y + distance * sine(hull.facing + door)))
    return points


def plan_exit(
    board: Board, ids: Ids, hull: cython.int, doors: list[int], reach: float, x: float, y: float, keep_off: float
) -> Move:
    """Sets down as many models as fit within `reach` of a door (with no doors, of the hull), towards a point."""
    models = board.shapes(ids)
    if not models:
        return arrival(board, models)
    transport = board.bodies[hull]
    ways_out = _ways_out(board, hull, doors)
    course = _course_round(board, models, transport, reach, keep_off)
    spots = _spots(models, transport, ways_out, reach, x, y)
    facing = bearing_of(x - transport.x, y - transport.y, transport.facing)
    best: list[Shape] = []
    for attempt in range(5):
        gap = 0.7 if attempt == 0 else 0.3 if attempt == 1 else MARGIN
        if attempt == 3:
            # Filling from the hull outwards packs best, and may find a chain that the side towards the point lacks.
            for spot in spots:
                spot.rest = transport.distance(spot.x, spot.y)
            spots = _by_rest(spots)
        placed = _fill(course, models, spots, ways_out, reach, facing, gap, 1 if attempt < 4 else 0, COHERENCY, False)
        if len(placed) > len(best):
            best = placed
        if len(best) == len(models):
            break
    return arrival(board, best)


def check_exit(
    board: Board, ids: Ids, poses: list[Pose], hull: cython.int, doors: list[int], reach: float, keep_off: float
) -> str | None:
    """One of too-far, off-table, impassable, overlap and near-enemy, or None if the models may stand there."""
    if not ids:
        return None
    models = board.posed(ids, poses)
    ways_out = _ways_out(board, hull, doors)
    for model in models:
        if not any_within(model, ways_out, reach + SLACK):
            return "too-far"
    return fault_standing(_course_round(board, models, board.bodies[hull], reach, keep_off), models)


def plan_disembark(
    board: Board,
    ids: Ids,
    hull: cython.int,
    reach: float,
    x: float,
    y: float,
    keep_off: float,
    mates: cython.int = 1,
    coherency: float = 2.0,
) -> Move:
    """Sets down as many models as fit in coherency wholly within `reach` of a body, towards a point."""
    models = board.shapes(ids)
    if not models:
        return arrival(board, models)
    transport = board.bodies[hull]
    course = _course_round(board, models, transport, reach, keep_off)
    facing = bearing_of(x - transport.x, y - transport.y, transport.facing)
    if transport.is_round:
        spots = _spots_in_rings(models, transport, reach, facing, x, y)
    else:
        spots = _spots(models, transport, [transport], reach, x, y)
    best: list[Shape] = []
    for attempt in range(5):
        gap = 0.7 if attempt == 0 else 0.3 if attempt == 1 else MARGIN
        if attempt == 3 or attempt == 4:
            # The side towards the point may be a pocket, so next comes the far side, and then the tightest packing.
            for spot in spots:
                spot.rest = -spot.rest if attempt == 3 else round(transport.distance(spot.x, spot.y), 3)
            spots = _by_rest(spots)
        placed = _fill(course, models, spots, [transport], reach, facing, gap, mates, coherency, True)
        if len(placed) > len(best):
            best = placed
        if len(best) == len(models):
            break
    return arrival(board, best)


def check_disembark(
    board: Board, ids: Ids, poses: list[Pose], hull: cython.int, reach: float, keep_off: float
) -> str | None:
    """As `check_exit`, but a model is too-far unless it is wholly within `reach` of the body."""
    for model in board.posed(ids, poses):
        if not _furthest_part(model, board.bodies[hull]) <= reach + SLACK:
            return "too-far"
    return check_exit(board, ids, poses, hull, [], reach, keep_off)


@cython.cfunc
def _furthest_part(model: Shape, transport: Shape) -> float:
    if model.is_round:
        return transport.distance(model.x, model.y) + model.radius
    return max([transport.distance(edge.x, edge.y) for edge in model.edges])


@cython.cfunc
def _spots_in_rings(
    models: list[Shape], transport: Shape, reach: float, facing: cython.int, x: float, y: float
) -> list[Bend]:
    """Rings round a round base, half a base apart, nearest to a point first."""
    girths: list[float] = sorted({model.girth for model in models})
    spots: list[Bend] = []
    for girth in girths:
        out = girth + MARGIN
        while out + girth <= reach:
            for turn in range(72):
                spot_x = transport.x + (transport.radius + out) * cosine(facing + 5 * turn)
                spot = bend_at(spot_x, transport.y + (transport.radius + out) * sine(facing + 5 * turn), None)
                spot.rest = cython.cast(cython.longlong, 1e6 * norm(spot.x - x, spot.y - y) + 0.5)
                spots.append(spot)
            out += max(girth + MARGIN, 0.2)
    return _by_rest(spots)


@cython.cfunc
def _ways_out(board: Board, hull: cython.int, doors: list[int]) -> list[Shape]:
    if not doors:
        return [board.bodies[hull]]
    return [disc(point[0], point[1], 0.0) for point in door_points(board, hull, doors)]


@cython.cfunc
def _course_round(board: Board, models: list[Shape], transport: Shape, reach: float, keep_off: float) -> Course:
    horizon = reach + 1
    for model in models:
        horizon = max(horizon, reach + 2 * model.radius + 1)
    around = disc(transport.x, transport.y, transport.radius)
    course = Course(board, True)
    course.add_terrain(IMPASSABLE)
    course.narrow(around, horizon)
    course.add_bodies(models, keep_off, 0.0, around, horizon)
    if not transport.is_placed:
        course.add(transport, -1.0, 0.0)
    return course


@cython.cfunc
def _spots(
    models: list[Shape], transport: Shape, ways_out: list[Shape], reach: float, x: float, y: float
) -> list[Bend]:
    """A grid square with the hull, half a base wide and starting against its sides, nearest to a point first."""
    smallest = FAR
    largest = 0.0
    for model in models:
        smallest = min(smallest, model.girth)
        largest = max(largest, model.radius)
    step = max(smallest + MARGIN, reach / 12, 0.2)
    ux = cosine(transport.facing)
    uy = sine(transport.facing)
    alongs = _grid_lines(transport.extent(ux, uy), reach + largest, step)
    acrosses = _grid_lines(transport.extent(-uy, ux), reach + largest, step)
    spots: list[Bend] = []
    for along in alongs:
        for across in acrosses:
            spot = bend_at(transport.x + along * ux - across * uy, transport.y + along * uy + across * ux, None)
            if transport.distance(spot.x, spot.y) > smallest:
                for way_out in ways_out:
                    if way_out.is_near(spot.x, spot.y, reach + largest):
                        spot.rest = norm(spot.x - x, spot.y - y)
                        spots.append(spot)
                        break
    return _by_rest(spots)


@cython.cfunc
def _grid_lines(side: float, beyond: float, step: float) -> list[float]:
    lines: list[float] = []
    line = side
    while line > step:
        line -= step
    while line < side + beyond:
        lines += [line, -line]
        line += step
    return lines


@cython.cfunc
def _by_rest(spots: list[Bend]) -> list[Bend]:
    ranks: list[float] = [spot.rest for spot in spots]
    return [spots[place] for place in sorted(range(len(spots)), key=ranks.__getitem__)]


@cython.cfunc
def _fill(
    course: Course,
    models: list[Shape],
    spots: list[Bend],
    ways_out: list[Shape],
    reach: float,
    facing: cython.int,
    gap: float,
    mates: cython.int,
    coherency: float,
    is_wholly: cython.bint,
) -> list[Shape]:
    """Gives each model the first spot that is `gap` from the others and coherent with `mates` of them."""
    placed: list[Shape] = []
    is_used = bytearray(len(spots))
    for model in models:
        trial = model.at(0.0, 0.0, facing)
        links: cython.int = min(mates, len(placed))
        for place in range(len(spots)):
            if is_used[place]:
                continue
            trial.stand(spots[place].x, spots[place].y, facing)
            if any_within(trial, placed, gap):
                if trial.girth <= models[len(models) - 1].girth:
                    is_used[place] = True
                continue
            if count_within(trial, placed, coherency, links) < links or not any_within(trial, ways_out, reach):
                continue
            if (not is_wholly or _furthest_part(trial, ways_out[0]) <= reach) and course.fits(trial):
                placed.append(trial)
                break
    return placed
