# cython: cdivision=True, infer_types=True
"""Where to lay a blast marker or a teardrop template."""

import cython

from houserule.table.terrain import Ids

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, cosine, fan, norm, sine
    from houserule.table.groups import enclose, group_of, nearest_of
    from houserule.table.rays import View
    from houserule.table.shapes import FAR, SLACK, Shape


def best_blast(
    board: Board, firer: cython.int, targets: Ids, radius: float, least: float, most: float, needs_sight: bool
) -> int:
    """The target to centre a blast on, or -1: in range, clear of the firer's side, and touching the most targets.

    Of equals, the one nearest the middle of the unit wins, since a shot that scatters from there does most harm.
    """
    eye = board.bodies[firer]
    theirs = board.shapes(targets)
    unit = enclose(theirs)
    radius += SLACK
    friends: list[Shape] = [
        body for body in board.bodies if body.is_placed and body.side == eye.side and unit.is_within(body, radius)
    ]
    view = View(board, group_of([eye]), group_of(theirs), [], False)
    best = -1
    highest = -FAR
    for target in theirs:
        if not least - SLACK <= max(eye.gap(target), 0.0) <= most + SLACK:
            continue
        worth = _count_touched(theirs, target, radius) - norm(target.x - unit.x, target.y - unit.y) / 1000
        is_better = worth > highest + 1e-9 and not _count_touched(friends, target, radius)
        if is_better and (not needs_sight or view.sees(eye, target)):
            best = target.id
            highest = worth
    return best


@cython.cfunc
def _count_touched(bodies: list[Shape], centre: Shape, radius: float) -> cython.int:
    count = 0
    for body in bodies:
        if body.is_near(centre.x, centre.y, radius):
            count += 1
    return count


def best_template(board: Board, firer: cython.int, targets: Ids, length: float, width: float) -> list[int]:
    """All the bodies under a teardrop laid from the firer's edge to touch the most targets and none of its side."""
    body = board.bodies[firer]
    theirs: list[Shape] = [target for target in board.shapes(targets) if body.is_within(target, length)]
    if not theirs:
        return []
    nearby: list[Shape] = [
        other for other in board.bodies if other.is_placed and other.id != firer and body.is_within(other, length)
    ]
    friends: list[Shape] = [other for other in nearby if other.side == body.side]
    nearest = nearest_of(theirs, body.x, body.y)
    muzzle = body.nearest_point(nearest.x, nearest.y) if body.is_hull else (body.x, body.y)
    x: float = muzzle[0]
    y: float = muzzle[1]
    start = body.radius if body.is_round else 0.0
    bulb = min(width, length * 0.9) / 2
    is_tried = bytearray(360)
    best: list[int] = []
    most = 0
    for turn in range(7):
        for target in theirs:
            bearing = (bearing_of(target.x - x, target.y - y, 0) + fan(turn, 4) + 360) % 360
            if is_tried[bearing]:
                continue
            is_tried[bearing] = True
            ux = cosine(bearing)
            uy = sine(bearing)
            count = len(_under(theirs, x + ux * start, y + uy * start, ux, uy, length - bulb, bulb))
            if count > most and not _under(friends, x + ux * start, y + uy * start, ux, uy, length - bulb, bulb):
                most = count
                best = _under(nearby, x + ux * start, y + uy * start, ux, uy, length - bulb, bulb)
        if most == len(theirs):
            break
    return best


@cython.cfunc
def _under(bodies: list[Shape], x: float, y: float, ux: float, uy: float, axis: float, bulb: float) -> Ids:
    """The bodies that a teardrop touches. It is all the discs along its axis, growing from nothing to `bulb`."""
    under = []
    taper = bulb / axis
    lean = taper / sqrt(1 - taper * taper)
    for body in bodies:
        aside = abs((body.y - y) * ux - (body.x - x) * uy)
        if aside > bulb + body.radius:
            continue
        if body.is_round:
            along = min(max((body.x - x) * ux + (body.y - y) * uy + aside * lean, 0.0), axis)
        else:
            # The gap to a convex hull falls and then rises along the axis.
            along = 0.0
            high = axis
            for _ in range(20):
                near = along + (high - along) / 3
                far = high - (high - along) / 3
                gain = body.distance(x + ux * near, y + uy * near) - body.distance(x + ux * far, y + uy * far)
                if gain + (far - near) * taper > 0:
                    along = near
                else:
                    high = far
        if body.distance(x + ux * along, y + uy * along) < along * taper:
            under.append(body.id)
    return under
