# cython: cdivision=True, infer_types=True
"""Who sees whom, through what, and from which side.

Three rays run from the firer's eye to the top of the target, at its centre and both edges, and a fourth to its waist.
"""

import cython

from houserule.table.terrain import Ids

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import cosine, norm, sine
    from houserule.table.groups import group_of
    from houserule.table.rays import AREA_MARK, INFANTRY_HEIGHT, SOLID_MARK, TOUCH, View
    from houserule.table.shapes import FAR, SLACK, Shape, disc

BESIDE = 3.0  # A model this near to an obstacle shelters behind it, and shoots over it.


def can_see(board: Board, firers: Ids, targets: Ids, ignored: cython.int = 0) -> bool:
    """Whether any firer sees any target. Firers, targets and pieces with an `ignored` mark never block the view."""
    ours = board.group(firers)
    theirs = board.group(targets)
    view = View(board, ours, theirs, [], False, ignored)
    for firer in ours.models:  # noqa: SIM110 (a generator would not compile to a plain loop)
        if view.sees_any(firer, theirs.models):
            return True
    return False


def gaps_in_sight(board: Board, firers: Ids, targets: Ids, ignored: cython.int = 0) -> list[float]:
    """From each firer to the nearest target that it sees, or `FAR`. `ignored` is as for `can_see`."""
    ours = board.group(firers)
    theirs = board.group(targets)
    view = View(board, ours, theirs, [], False, ignored)
    gaps = []
    for firer in ours.models:
        least: float = FAR
        for target in theirs.models:
            if firer.is_within(target, least - SLACK) and view.sees(firer, target):
                least = firer.gap(target)
        gaps.append(max(least, 0.0))
    return gaps


def lines(
    board: Board, firers: Ids, targets: Ids, screens: cython.int, ignored: cython.int = 0
) -> tuple[list[bool], list[bool], list[int]]:
    """For each firer, whether it sees a target and whether it is screened; for each target, the marks that shelter it.

    `ignored` is as for `can_see`, and bears on nothing else. A firer is screened if all its rays, at any height, meet
    a piece with a `screens` mark: not an area that it is in or touches, nor another piece that it is beside. A target
    is sheltered by the areas that its centre is in, and the solids beside it on the line to the firers' centre.
    """
    own = board.group(firers)
    other = board.group(targets)
    view = View(board, own, other, [], False, ignored)
    ours = own.models
    theirs = other.models
    here = own.disc
    there = other.disc
    reach = max(here.radius, there.radius)
    nearby: list[Shape] = [piece for piece in board.pieces if piece.may_meet(here.x, here.y, there.x, there.y, reach)]
    screening: list[Shape] = [piece for piece in nearby if piece.marks & screens and len(theirs) > 0]
    return (
        [bool(view.sees_any(firer, theirs)) for firer in ours],
        [bool(len(screening) > 0 and _is_screened(view, screening, firer, theirs)) for firer in ours],
        [_shelter_from(nearby, here if ours else target, target) for target in theirs],
    )


@cython.cfunc
def _is_screened(view: View, pieces: list[Shape], firer: Shape, targets: list[Shape]) -> cython.bint:
    pieces = [
        piece for piece in pieces if not firer.is_within(piece, TOUCH if piece.marks & AREA_MARK else BESIDE + SLACK)
    ]
    for target in targets:
        view.aim(firer, target)
        if not (
            _meets(pieces, firer, target.x, target.y)
            and _meets(pieces, firer, view.left_x, view.left_y)
            and _meets(pieces, firer, view.right_x, view.right_y)
        ):
            return False
    return True


@cython.cfunc
def _meets(pieces: list[Shape], firer: Shape, x: float, y: float) -> cython.bint:
    for piece in pieces:
        if piece.may_meet(firer.x, firer.y, x, y, 0.0) and piece.share_inside(firer.x, firer.y, x, y) > 1e-9:
            return True
    return False


@cython.cfunc
def _shelter_from(pieces: list[Shape], origin: Shape, target: Shape) -> cython.int:
    marks: cython.int = 0
    for piece in pieces:
        if piece.marks & AREA_MARK:
            if piece.is_near(target.x, target.y, SLACK):
                marks |= piece.marks
        elif (
            piece.marks & SOLID_MARK
            and target.is_within(piece, BESIDE + SLACK)
            and piece.share_inside(origin.x, origin.y, target.x, target.y) > 1e-9
        ):
            marks |= piece.marks
    return marks


def sight(board: Board, firers: Ids, targets: Ids, margin: float = 0.0) -> tuple[list[bool], list[int], list[int]]:
    """For each firer, whether it sees a target. For each target, from how many of those it has cover, and its marks.

    A target that stands in area terrain, or on a wreck, has cover from all. With a `margin`, so has one that is that
    near to area terrain, and a solid that near covers it from firers on the far side, however low the solid is.
    """
    own = board.group(firers)
    other = board.group(targets)
    view = View(board, own, other, [], True)
    ours = own.models
    theirs = other.models
    sees: list[bool] = [view.sees_any(firer, theirs) for firer in ours]
    seeing: list[Shape] = [ours[place] for place in range(len(ours)) if sees[place]]
    counts = []
    marks = []
    for target in theirs:
        standing = _shelter(board, target, margin)
        hugged = _hugged(board, target, margin)
        all_cover = standing
        count = 0
        for firer in seeing:
            cover = view.cover(firer, target) | _between(hugged, firer, target)
            all_cover |= cover
            if standing or cover:
                count += 1
        counts.append(count)
        marks.append(all_cover)
    return (sees, counts, marks)


def sight_from(board: Board, x: float, y: float, targets: Ids, margin: float = 0.0) -> list[int]:
    """For each target, the marks that cover it as seen from a point at infantry height."""
    eye = disc(x, y, 2 * SLACK)
    eye.height = INFANTRY_HEIGHT
    theirs = board.group(targets)
    # What stands over the point is under the blast, and shields nobody from it.
    under: list[Shape] = [body for body in board.bodies if body.is_placed and body.is_near(x, y, 0.0)]
    view = View(board, group_of([eye]), theirs, under, True)
    return [
        _shelter(board, target, margin)
        | view.cover(eye, target)
        | _between(_hugged(board, target, margin), eye, target)
        for target in theirs.models
    ]


@cython.cfunc
def _shelter(board: Board, target: Shape, margin: float) -> cython.int:
    """The marks of the area terrain and wrecks that a model counts as standing in."""
    marks: cython.int = 0
    for piece in board.pieces:
        if piece.marks & AREA_MARK:
            if target.is_within(piece, margin + SLACK if margin > 0 else -SLACK):
                marks |= piece.marks
        elif piece.marks & SOLID_MARK and target.is_within(piece, -SLACK):
            marks |= piece.marks
    return marks


@cython.cfunc
def _hugged(board: Board, target: Shape, margin: float) -> list[Shape]:
    if margin <= 0:
        return []
    return [piece for piece in board.pieces if piece.marks & SOLID_MARK and target.is_within(piece, margin + SLACK)]


@cython.cfunc
def _between(pieces: list[Shape], firer: Shape, target: Shape) -> cython.int:
    marks: cython.int = 0
    for piece in pieces:
        if piece.share_inside(firer.x, firer.y, target.x, target.y) > 1e-9:
            marks |= piece.marks
    return marks


def facing_from(board: Board, id: cython.int, x: float, y: float) -> int:
    """The facing that a point lies in: 0 front, 1 side, 2 rear. A hull's diagonals divide them."""
    quarter = _quarter(board.bodies[id], x, y)
    return 1 if quarter == 3 else quarter


@cython.cfunc
def _quarter(body: Shape, x: float, y: float) -> cython.int:
    """0 front, 1 left, 2 rear, 3 right: the order of a hull's edges."""
    along = (x - body.x) * cosine(body.facing) + (y - body.y) * sine(body.facing)
    across = (y - body.y) * cosine(body.facing) - (x - body.x) * sine(body.facing)
    if body.is_hull:
        along *= body.half_width
        across *= body.half_length
    if abs(along) >= abs(across) - 1e-9:
        return 0 if along >= 0 else 2
    return 1 if across > 0 else 3


def big_sight(board: Board, firer: cython.int, target: cython.int, ignore: Ids) -> tuple[int, int, int, int]:
    """Nine rays to the facing of the target that the firer stands in.

    Gives the facing; how many rays are cut, or cross area terrain short of the target; the marks that did it; and,
    if all nine are cut but another facing can be seen, that facing, or else -1.
    """
    eye = board.bodies[firer]
    body = board.bodies[target]
    view = View(board, group_of([eye]), group_of([body]), board.shapes(ignore), True)
    view.aim(eye, body)
    quarter = _quarter(body, eye.x, eye.y)
    hidden = cut = marks = 0
    for ray in range(9):
        x, y, z = _point_on(view, quarter, ray)
        solid = view.cut(x, y, z)
        found = solid | view.crossed(x, y, z, True)
        marks |= found
        cut += 1 if solid else 0
        hidden += 1 if found else 0
    other = -1
    if cut == 9 and body.is_hull:
        for side in range(4):
            edge = body.edges[side]
            if side != quarter and (eye.x - edge.x) * edge.uy > (eye.y - edge.y) * edge.ux:
                for ray in range(9):
                    x, y, z = _point_on(view, side, ray)
                    if not view.cut(x, y, z):
                        other = 1 if side == 3 else side
    return (1 if quarter == 3 else quarter, hidden, marks, other)


@cython.cfunc
def _point_on(view: View, quarter: cython.int, ray: cython.int) -> tuple[float, float, float]:
    """The middle of one ninth of the target's facing."""
    body = view.target
    across = (ray % 3 + 0.5) / 3
    z = body.z + body.height * (ray // 3 + 0.5) / 3
    if body.is_round:
        return (
            view.left_x + (view.right_x - view.left_x) * across,
            view.left_y + (view.right_y - view.left_y) * across,
            z,
        )
    edge = body.edges[quarter]
    return (edge.x + edge.ux * edge.length * across, edge.y + edge.uy * edge.length * across, z)


def in_arc(board: Board, id: cython.int, bearing: cython.int, width: cython.int, targets: Ids) -> bool:
    """Whether any part of a target lies in an arc `width` degrees wide, centred on the body's facing plus `bearing`."""
    if width >= 360:
        return len(targets) > 0
    body = board.bodies[id]
    ux = cosine(body.facing + bearing)
    uy = sine(body.facing + bearing)
    # Half of the width need not be a whole degree.
    ahead = sqrt((1 + cosine(width)) / 2) * (1 if width <= 180 else -1)
    aside = sqrt((1 - cosine(width)) / 2)
    for target in board.shapes(targets):
        dx = target.x - body.x
        dy = target.y - body.y
        if dx * ux + dy * uy >= ahead * norm(dx, dy):
            return True
        length = norm(dx, dy) + target.radius
        for sense in (1.0, -1.0):
            x = body.x + length * (ahead * ux - sense * aside * uy)
            y = body.y + length * (ahead * uy + sense * aside * ux)
            if target.line_gap(body.x, body.y, x, y) <= 0:
                return True
    return False
