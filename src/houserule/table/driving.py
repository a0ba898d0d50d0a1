# cython: cdivision=True, infer_types=True
"""What only hulls do: pivot in a tight spot, drive straight at things, and push models aside."""

import cython

from houserule.table.terrain import IMPASSABLE, Ids

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, cosine, fan, sine, wrap
    from houserule.table.course import Course
    from houserule.table.move import marks_at
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape, disc

KEEP_OFF = 1.0  # A pivot may not bring a hull this near to an enemy.
SIDESTEP = 6.0  # The furthest that a model is shifted out of a hull's way.


def turn_to(board: Board, ids: Ids, x: float, y: float) -> None:
    """Pivots bodies to face a point. A hull turns only as far as it legally can."""
    for model in board.shapes(ids):
        facing = bearing_of(x - model.x, y - model.y, model.facing)
        if facing != model.facing and model.is_placed:
            board.bodies[model.id] = (
                _pivot(board, model, facing) if model.is_hull else model.at(model.x, model.y, facing)
            )


@cython.cfunc
def _pivot(board: Board, hull: Shape, facing: cython.int) -> Shape:
    course = Course(board, True)
    swept = disc(hull.x, hull.y, hull.radius)
    for piece in board.pieces:
        if piece.bars_standing and swept.is_within(piece, MARGIN):
            course.add(piece, -1.0, 0.0)
    for body in board.bodies:
        if body.is_placed and body.id != hull.id and swept.is_within(body, KEEP_OFF + MARGIN):
            is_kept_off = body.side != hull.side and not hull.is_within(body, KEEP_OFF - SLACK)
            course.add(body, -1.0, KEEP_OFF if is_kept_off else 0.0)
    if not course.ends and swept.is_inside(0.0, 0.0, board.width, board.depth):
        return hull.at(hull.x, hull.y, facing)
    whole = wrap(facing - hull.facing + 180) - 180
    sense = 1 if whole > 0 else -1
    trial = hull.at(hull.x, hull.y, hull.facing)
    turned = 0
    step = 6
    while turned < whole * sense:
        step = min(step, whole * sense - turned)
        trial.stand(hull.x, hull.y, hull.facing + sense * (turned + step))
        if course.fits(trial):
            turned += step
        elif step > 1:
            step = 1
        else:
            break
    return hull.at(hull.x, hull.y, hull.facing + sense * turned)


def sweep(
    board: Board, id: cython.int, facing: cython.int, distance: float
) -> tuple[float, list[tuple[float, int]], int]:
    """What a body meets if it turns to `facing` and drives straight.

    Gives how far it gets before impassable ground or the table's edge; the bodies met, in order, each after the
    distance driven when they first touch; and the marks of the terrain on the way.
    """
    body = board.bodies[id]
    hull = body.at(body.x, body.y, facing)
    ux = cosine(facing)
    uy = sine(facing)
    if ux != 0:
        distance = min(distance, (board.width - hull.right if ux > 0 else hull.left) / abs(ux))
    if uy != 0:
        distance = min(distance, (board.depth - hull.top if uy > 0 else hull.bottom) / abs(uy))
    for piece in board.pieces:
        if piece.marks & IMPASSABLE:
            distance = min(distance, _run_up(hull, ux, uy, piece))
    if not distance > 0 or not hull.is_inside(0.0, 0.0, board.width, board.depth):
        distance = 0.0
    met = []
    for other in board.bodies:
        if other.is_placed and other.id != id:
            driven = _run_up(hull, ux, uy, other)
            if driven <= distance:
                met.append((driven, other.id))
    marks = marks_at(board.pieces, body, 0.0)
    for piece in board.pieces:
        if _run_up(hull, ux, uy, piece) < distance - SLACK:
            marks |= piece.marks
    return (float(distance), sorted(met), marks)


@cython.cfunc
def _run_up(hull: Shape, ux: float, uy: float, other: Shape) -> float:
    """How far a body drives along its facing before it touches a shape."""
    if hull.is_within(other, -SLACK):
        return 0.0
    if hull.is_round:
        return other.advance(hull.x, hull.y, ux, uy, hull.radius - SLACK / 2, FAR)
    lane = hull.half_width - SLACK
    ahead = (other.x - hull.x) * ux + (other.y - hull.y) * uy
    aside = abs((other.y - hull.y) * ux - (other.x - hull.x) * uy) - lane
    if aside >= other.radius:
        return FAR
    if other.is_round:
        aside = max(aside, 0.0)
        nearest = ahead - sqrt(other.radius * other.radius - aside * aside)
        return max(nearest - hull.half_length, 0.0) if ahead > 0 else FAR
    nearest = FAR
    for edge in other.edges:
        ahead = (edge.x - hull.x) * ux + (edge.y - hull.y) * uy
        aside = (edge.y - hull.y) * ux - (edge.x - hull.x) * uy
        drift = edge.uy * ux - edge.ux * uy
        enters = 0.0
        leaves = edge.length
        if abs(drift) > 1e-12:
            enters = max(enters, min((lane - aside) / drift, (-lane - aside) / drift))
            leaves = min(leaves, max((lane - aside) / drift, (-lane - aside) / drift))
        elif abs(aside) >= lane:
            continue
        slope = edge.ux * ux + edge.uy * uy
        first = ahead + min(enters * slope, leaves * slope)
        if enters <= leaves and first > 0:
            nearest = min(nearest, max(first - hull.half_length, 0.0))
    return nearest


def make_way(board: Board, id: cython.int, keep_off: float) -> list[int] | None:
    """After a hull is put on top of models, shifts those under it, and enemies within `keep_off`, to the nearest
    legal spots, and names them. None, with nothing changed, if one has nowhere to go or the hull may not be there.
    """
    hull = board.bodies[id]
    if not hull.is_inside(0.0, 0.0, board.width, board.depth):
        return None
    for piece in board.pieces:
        if piece.bars_standing and hull.is_within(piece, -SLACK):
            return None
    displaced: list[Shape] = []
    for body in board.bodies:
        if body.is_placed and body.id != id:
            if body.is_hull and hull.is_within(body, -SLACK):
                return None
            if body.is_round and hull.is_within(body, (0.0 if body.side == hull.side else keep_off) - SLACK):
                displaced.append(body)
    before = board.bodies.copy()
    for body in displaced:
        board.remove(body.id)
    for body in displaced:
        spot = _step_aside(board, body, hull, keep_off)
        if spot is None:
            board.bodies = before
            return None
        board.bodies[body.id] = spot
    return [body.id for body in displaced]


@cython.cfunc
def _step_aside(board: Board, model: Shape, hull: Shape, keep_off: float) -> Shape | None:
    horizon = SIDESTEP + hull.girth + keep_off
    course = Course(board, True)
    course.add_terrain(IMPASSABLE)
    course.narrow(model, horizon + 1)
    course.add_bodies([model], keep_off, 0.0, model, horizon + 1)
    spot = model.at(model.x, model.y, model.facing)
    is_to_port = (model.y - hull.y) * cosine(hull.facing) > (model.x - hull.x) * sine(hull.facing)
    outwards = hull.facing + (90 if is_to_port else 270)
    radius = 0.25
    while radius <= horizon:
        for turn in range(24):
            angle = outwards + fan(turn, 15)
            spot.stand(model.x + radius * cosine(angle), model.y + radius * sine(angle), model.facing)
            if course.fits(spot):
                return spot
        radius += 0.25
    return None
