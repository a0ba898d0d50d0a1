# cython: cdivision=True, infer_types=True, wraparound=False
"""What one unit must keep clear of, on its way and where it ends."""

import cython

from houserule.table.terrain import CONTACT, Area

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.groups import any_within
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape, disc


@cython.no_gc
@cython.freelist(256)  # type: ignore[no-untyped-call]
@cython.cclass
class Obstacle:
    """A shape, and the gaps to be kept from it. `reach` is the gap on the way for the present mover's centre.

    (x, y), `wide`, `deep` and `radius` repeat the shape's bounds, which are all that the inner loops mostly need.
    """

    shape: Shape
    x: float
    y: float
    wide: float
    deep: float
    radius: float
    on_way: float
    at_end: float
    reach: float
    corner_girth: float
    search: int
    corners: object


class Course:
    """The obstacles for one plan: `walls` may not be crossed, and `ends` may not be stood on.

    `climbs` may be crossed for a toll. A course that `slips` keeps off enemies only where it ends.
    """

    def __init__(self, board: Board, flies: cython.bint) -> None:
        self.board = board
        self.flies = flies
        self.slips = False
        self.left = self.bottom = self.x = self.y = self.girth = 0.0
        self.right = board.width
        self.top = board.depth
        self.within: Shape | None = None
        self.walls: list[Obstacle] = []
        self.ends: list[Obstacle] = []
        self.climbs: list[Obstacle] = []
        self.blocker: Obstacle | None = None
        self.last_wall: Obstacle | None = None
        self.last_refusal: Obstacle | None = None

    def add(self, shape: Shape, on_way: float, at_end: float) -> None:
        """A negative gap means that the shape is no obstacle then."""
        obstacle = _obstacle(shape, on_way, at_end)
        if on_way >= 0 and not self.flies and not shape.is_aloft:
            self.walls.append(obstacle)
        if at_end >= 0:
            self.ends.append(obstacle)

    def add_terrain(self, barred: cython.int) -> None:
        for piece in self.board.pieces:
            if piece.marks & barred:
                self.add(piece, 0.0, 0.0)
                continue
            if piece.bars_standing:
                self.add(piece, -1.0, 0.0)
            if piece.toll > 0 and not self.flies:
                self.climbs.append(_obstacle(piece, 0.0, -1.0))

    def bar_climbs(self, allowance: float, girth: float) -> None:
        """Makes walls of the climbs that a base could not get clear over in one move, or it would wait at them."""
        most = allowance - 2 * girth - 1
        self.walls += [climb for climb in self.climbs if climb.shape.toll > most]
        self.climbs = [climb for climb in self.climbs if climb.shape.toll <= most]

    def toll(self, ax: float, ay: float, bx: float, by: float) -> float:
        """What climbing adds to a line for the mover."""
        tolls = 0.0
        for climb in self.climbs:
            if climb.shape.is_entered(ax, ay, bx, by, self.girth):
                tolls += climb.shape.toll
        return tolls

    def add_stops(self, stops_at: cython.int, models: list[Shape]) -> None:
        """The pieces that may be touched but not entered. One that the unit is already in does not stop it."""
        for piece in self.board.pieces:
            if piece.marks & stops_at:
                for model in models:
                    if model.is_within(piece, -SLACK):
                        break
                else:
                    self.add(piece, 0.0, 0.0)

    def add_bodies(
        self, models: list[Shape], keep_off: float, elbow_room: float, around: Shape, horizon: float
    ) -> None:
        """The other bodies within `horizon` of a disc: enemies at `keep_off`, and friends at `elbow_room`."""
        is_own = self.board.roll_call(models)
        side = models[0].side
        for body in self.board.bodies:
            if body.is_placed and not is_own[body.id]:
                gap = elbow_room if body.side == side else keep_off
                if body.is_near(around.x, around.y, around.radius + horizon + gap):
                    self.add(body, 0.0 if self.slips else gap, gap)

    def add_melee(
        self, models: list[Shape], targets: list[Shape], keep_off: float, around: Shape, horizon: float
    ) -> None:
        """The other bodies as a charge meets them: only targets may be touched.

        Enemies who stand clear of the fight are also kept `keep_off` from where the models end.
        """
        is_own = self.board.roll_call(models)
        is_target = self.board.roll_call(targets)
        touch: float = CONTACT + 2 * SLACK
        beside = 0.0
        for model in models:
            beside = max(beside, 2 * model.radius + keep_off + touch)
        for body in self.board.bodies:
            if not body.is_placed or is_own[body.id]:
                continue
            if body.is_near(around.x, around.y, around.radius + horizon + keep_off + touch):
                if body.side == models[0].side or is_target[body.id]:
                    self.add(body, 0.0, 0.0)
                elif keep_off <= touch or any_within(body, targets, beside):
                    self.add(body, 0.0, touch)
                else:
                    self.add(body, 0.0, keep_off)

    def add_charge(
        self, models: list[Shape], targets: list[Shape], keep_off: float, around: Shape, horizon: float
    ) -> None:
        """The other bodies, with all enemies but the targets at `keep_off` from start to end."""
        is_own = self.board.roll_call(models)
        is_target = self.board.roll_call(targets)
        for body in self.board.bodies:
            if body.is_placed and not is_own[body.id]:
                gap = 0.0 if body.side == models[0].side or is_target[body.id] else keep_off
                if body.is_near(around.x, around.y, around.radius + horizon + gap):
                    self.add(body, gap, gap)

    def confine(self, area: Area) -> None:
        self.left = max(self.left, float(area.left))
        self.bottom = max(self.bottom, float(area.bottom))
        self.right = min(self.right, float(area.right))
        self.top = min(self.top, float(area.top))
        for x, y, radius in area.holes:
            self.add(disc(x, y, radius), -1.0, 0.0)
        if area.within is not None:
            self.within = disc(area.within[0], area.within[1], area.within[2])
        self.add_terrain(area.barred)

    def narrow(self, around: Shape, horizon: float) -> None:
        """Forgets what is plainly over `horizon` from a disc."""
        horizon += around.radius
        self.walls = [wall for wall in self.walls if _is_boxed(wall, around.x, around.y, horizon + wall.on_way)]
        self.ends = [end for end in self.ends if _is_boxed(end, around.x, around.y, horizon + end.at_end)]

    def fits(self, model: Shape) -> cython.bint:
        """Whether a model may end where it stands."""
        if not model.is_inside(self.left, self.bottom, self.right, self.top):
            return False
        if self.within is not None and model.gap(self.within) > 0:
            return False
        # Neighbouring spots tend to fail for the same reason.
        last = self.last_refusal
        if last is not None and model.is_within(last.shape, last.at_end + MARGIN / 2):
            return False
        for obstacle in self.ends:
            gap = obstacle.at_end + MARGIN / 2
            if _is_boxed(obstacle, model.x, model.y, model.radius + gap) and model.is_within(obstacle.shape, gap):
                self.last_refusal = obstacle
                return False
        return True

    def begin(self, x: float, y: float, girth: float) -> None:
        """Takes up a new mover. What it starts too near, it may come no nearer; what it starts inside, it may leave."""
        self.x = x
        self.y = y
        self.girth = girth
        self.last_wall = None
        for wall in self.walls:
            _set_reach(wall, x, y, girth)
        for wall in self.climbs:
            _set_reach(wall, x, y, girth)

    def wall_at(self, x: float, y: float) -> cython.int:
        """The place in `walls` of one that keeps the mover's centre from a point, or -1."""
        place = 0
        for wall in self.walls:
            if _is_boxed(wall, x, y, wall.reach) and wall.shape.distance(x, y) < wall.reach:
                return place
            place += 1  # noqa: SIM113 (enumerate would lose the wall's C type)
        return -1

    def is_open(self, x: float, y: float) -> cython.bint:
        return self.wall_at(x, y) < 0

    def advance(self, x: float, y: float, ux: float, uy: float, limit: float) -> float:
        """How far the mover gets in a straight line, up to `limit`. `blocker` is what stopped it, if anything did."""
        self.blocker = None
        for wall in self.walls:
            along = (wall.x - x) * ux + (wall.y - y) * uy
            aside = (wall.y - y) * ux - (wall.x - x) * uy
            bound = wall.radius + wall.reach
            if (abs(aside) < bound) & (along > -bound) & (along < limit + bound):
                travel = wall.shape.advance(x, y, ux, uy, wall.reach, limit)
                if travel < limit:
                    limit = travel
                    self.blocker = wall
        return limit

    def is_clear(self, x: float, y: float, ux: float, uy: float, length: float) -> cython.bint:
        """Whether `advance` would go the whole length. Neighbouring lines tend to be blocked by the same wall."""
        last = self.last_wall
        if last is not None and last.shape.advance(x, y, ux, uy, last.reach, length) < length:
            return False
        for wall in self.walls:
            along = (wall.x - x) * ux + (wall.y - y) * uy
            aside = (wall.y - y) * ux - (wall.x - x) * uy
            bound = wall.radius + wall.reach
            is_near: cython.bint = (abs(aside) < bound) & (along > -bound) & (along < length + bound)
            if is_near and wall.shape.advance(x, y, ux, uy, wall.reach, length) < length:
                self.last_wall = wall
                return False
        return True


@cython.cfunc
def _obstacle(shape: Shape, on_way: float, at_end: float) -> Obstacle:
    obstacle: Obstacle = Obstacle.__new__(Obstacle)
    obstacle.shape = shape
    obstacle.x = shape.x
    obstacle.y = shape.y
    obstacle.wide = shape.right - shape.x
    obstacle.deep = shape.top - shape.y
    obstacle.radius = shape.radius
    obstacle.on_way = on_way
    obstacle.at_end = at_end
    obstacle.corner_girth = -1.0
    obstacle.search = 0
    return obstacle


@cython.cfunc
@cython.inline
def _set_reach(wall: Obstacle, x: float, y: float, girth: float) -> None:
    wall.reach = girth + wall.on_way + MARGIN
    if _is_boxed(wall, x, y, wall.reach) and wall.shape.is_near(x, y, wall.reach):
        distance = wall.shape.distance(x, y)
        wall.reach = distance - SLACK / 4 if distance > SLACK else -FAR


@cython.cfunc
@cython.inline
def _is_boxed(obstacle: Obstacle, x: float, y: float, reach: float) -> cython.bint:
    """Whether a point is within `reach` of an obstacle's bounding box. `&` spares a branch that is hard to predict."""
    return (abs(x - obstacle.x) < obstacle.wide + reach) & (abs(y - obstacle.y) < obstacle.deep + reach)
