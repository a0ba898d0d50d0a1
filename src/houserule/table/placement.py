# cython: cdivision=True, infer_types=True
"""Setting down models that are off the table: deployment, deep strike and the like."""

import cython

from houserule.table.terrain import Area, Ids

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import cosine, fan, norm, sine
    from houserule.table.course import Course
    from houserule.table.groups import any_within, count_within
    from houserule.table.move import Move
    from houserule.table.shapes import FAR, MARGIN, Shape, disc

TIGHT = 0.02  # The gap between bases that are set down in contact.
WIDEST = 1.95  # The widest gap that is safely coherent.


@cython.no_gc
@cython.freelist(256)  # type: ignore[no-untyped-call]
@cython.cclass
class Opening:
    """A place beside a model that has been set down, where another might go."""

    anchor: Shape
    bearing: int
    cost: float


class Spiral:
    """Visits spots ever further from a point, until the course's whole rectangle has been covered."""

    def __init__(self, course: Course, x: float, y: float, heading: cython.int, step: float) -> None:
        self.course = course
        self.x = min(max(x, course.left), course.right)
        self.y = min(max(y, course.bottom), course.top)
        self.heading = heading
        self.step = step
        self.ring = 0
        self.turn = 0

    def move_on(self, model: Shape) -> cython.bint:
        """Stands a trial shape on the next spot where it fits. False when there are no more."""
        course = self.course
        wide = model.extent(1.0, 0.0)
        deep = model.extent(0.0, 1.0)
        furthest = norm(
            max(self.x - course.left, course.right - self.x), max(self.y - course.bottom, course.top - self.y)
        )
        while self.ring * self.step <= furthest:
            radius = self.ring * self.step
            degrees = max(60 // self.ring, 1) if self.ring else 360
            angle = self.heading + fan(self.turn, degrees)
            self.turn += 1
            if self.turn * degrees >= 360:
                self.ring += 1
                self.turn = 0
            x = self.x + radius * cosine(angle)
            y = self.y + radius * sine(angle)
            if course.left <= x <= course.right and course.bottom <= y <= course.top:
                x = min(max(x, course.left + wide), course.right - wide)
                model.stand(x, min(max(y, course.bottom + deep), course.top - deep), model.facing)
                if course.fits(model):
                    return True
        return False


def arrival(board: Board, models: list[Shape]) -> Move:
    """The move of models that appear where they are."""
    return Move(board.pieces, models, models, [[]] * len(models))


def plan_formation(
    board: Board,
    ids: Ids,
    x: float,
    y: float,
    facing: cython.int,
    area: Area,
    spacing: float = 1.0,
    mates: cython.int = 1,
) -> Move | None:
    """A compact, coherent group as near a point as it fits in the area. Earlier models stand nearer its middle."""
    models = board.shapes(ids)
    if not models:
        return arrival(board, models)
    spacing = min(max(spacing, TIGHT), WIDEST)
    bulk, has_hull = 0.0, False
    for model in models:
        bulk += (2 * model.radius + spacing) * (2 * model.radius + spacing)
        has_hull = has_hull or model.is_hull
    # A hull is usually tried on only four sides of its neighbour, which may all be too far from a second one.
    for attempt in range(4 if has_hull and mates > 1 else 3):
        gap = spacing if attempt == 0 else max(spacing / 3, TIGHT) if attempt == 1 else TIGHT
        course = _course_in(board, models, area, min(gap, 0.75) if attempt < 2 else 0.0)
        # A half disc against an edge is compact enough. Only the last attempts may wind through any gap there is.
        sprawl = sqrt(bulk) + 1 if attempt < 2 else FAR
        spiral = Spiral(course, x, y, facing, 1.0 if attempt < 2 else 0.5)
        first = models[0].at(x, y, facing)
        dead_ends: list[Shape] = []
        while spiral.move_on(first):
            if any_within(first, dead_ends, -first.girth):
                continue
            placed: list[Shape] = [first.at(first.x, first.y, facing)]
            _grow(course, models, placed, gap, sprawl, 60 if attempt < 2 else 30 if attempt < 3 else 10, mates)
            if len(placed) == len(models):
                return arrival(board, placed)
            dead_ends += placed
    return None


def plan_cluster(
    board: Board, ids: Ids, x: float, y: float, facing: cython.int, reach: float, area: Area
) -> Move | None:
    """The first model exactly at a point, the rest within `reach` of it, and any overflow as near as it can be.

    None if the first cannot stand there, or if the area has no room for them all.
    """
    models = board.shapes(ids)
    if not models:
        return arrival(board, models)
    course = _course_in(board, models, area, 0.0)
    first = models[0].at(x, y, facing)
    if not course.fits(first):
        return None
    placed: list[Shape] = []
    for gap in (1.0, 0.4, TIGHT):
        placed = [first]
        _grow(course, models, placed, gap, reach if gap > TIGHT else FAR, 30, 1)
        if len(placed) == len(models):
            break
    spiral = Spiral(course, x, y, facing, 0.5)
    while len(placed) < len(models):
        spot = models[len(placed)].at(x, y, facing)
        if not spiral.move_on(spot):
            return None
        if not any_within(spot, placed, MARGIN):
            placed.append(spot)
    return arrival(board, placed)


def plan_rings(board: Board, ids: Ids, x: float, y: float, facing: cython.int) -> Move:
    """The first model at a point and the rest round it in rings, in base contact, whether that is legal or not."""
    models = board.shapes(ids)
    placed: list[Shape] = [model.at(x, y, facing) for model in models[:1]]
    anywhere = Course(board, False)
    anywhere.left = anywhere.bottom = -FAR
    anywhere.right = anywhere.top = FAR
    _grow(anywhere, models, placed, TIGHT, FAR, 30, 1)
    return arrival(board, placed)


@cython.cfunc
def _course_in(board: Board, models: list[Shape], area: Area, elbow_room: float) -> Course:
    course = Course(board, True)
    course.confine(area)
    middle = disc((course.left + course.right) / 2, (course.bottom + course.top) / 2, 0.0)
    course.add_bodies(models, area.keep_off, elbow_room, middle, FAR)
    return course


@cython.cfunc
def _grow(
    course: Course,
    models: list[Shape],
    placed: list[Shape],
    gap: float,
    sprawl: float,
    step: cython.int,
    mates: cython.int,
) -> None:
    """Adds models to `placed`, each `gap` from an earlier one and within `sprawl` of the first, while they fit."""
    if len(placed) == len(models):
        return
    first = placed[0]
    openings: list[Opening] = []
    opened = 0
    while len(placed) < len(models):
        model = models[len(placed)]
        last = models[len(placed) - 1]
        if model.radius < last.radius:
            # What was too tight for a bigger base may do for this one.
            openings = []
            opened = 0
        while opened < len(placed):
            _open_round(placed[opened], first, model, gap, step, openings)
            opened += 1
        spot = model.at(first.x, first.y, first.facing)
        links: cython.int = min(mates, len(placed))
        while True:
            if not openings:
                return
            opening = openings.pop()
            stand_beside(spot, opening.anchor, opening.bearing, gap)
            if any_within(spot, placed, gap * 0.9) or not spot.is_within(first, sprawl) or not course.fits(spot):
                continue
            if links == 1 or count_within(spot, placed, WIDEST + TIGHT, links) == links:
                break
        placed.append(spot)


@cython.cfunc
def _open_round(
    anchor: Shape, first: Shape, model: Shape, gap: float, step: cython.int, openings: list[Opening]
) -> None:
    """Adds the openings round `anchor`, keeping the one nearest to `first` at the end of the list."""
    if step >= 30 and (anchor.is_hull or model.is_hull or anchor.radius > 1.5 * model.radius):
        step = 90 if model.is_hull else 30
    spot = model.at(first.x, first.y, first.facing)
    for turn in range(360 // step):
        opening: Opening = Opening.__new__(Opening)
        opening.anchor = anchor
        # Abreast first, so that a pair stands side by side.
        opening.bearing = first.facing + 90 + fan(turn, step)
        stand_beside(spot, anchor, opening.bearing, gap)
        opening.cost = norm(spot.x - first.x, spot.y - first.y)
        if step == 30 and (opening.bearing - first.facing + 270) % 60:
            opening.cost += 0.6 * model.radius  # Bases pack best in a honeycomb, so its directions go first.
        low = 0
        high = len(openings)
        while low < high:
            middle = (low + high) >> 1
            if openings[middle].cost > opening.cost + 1e-6:
                low = middle + 1
            else:
                high = middle
        openings.insert(low, opening)


def stand_beside(spot: Shape, anchor: Shape, bearing: cython.int, gap: float) -> None:
    """Stands a trial shape `gap` from another, on a bearing from that one's centre."""
    ux = cosine(bearing)
    uy = sine(bearing)
    distance = anchor.extent(ux, uy) + spot.extent(ux, uy) + gap
    spot.stand(anchor.x + ux * distance, anchor.y + uy * distance, spot.facing)
    if anchor.is_hull or spot.is_hull:
        for _ in range(4):
            distance -= spot.gap(anchor) - gap
            spot.stand(anchor.x + ux * distance, anchor.y + uy * distance, spot.facing)
