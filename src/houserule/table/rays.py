# cython: cdivision=True, infer_types=True, wraparound=False
"""Rays from a firer's eye, and what they run into."""

import cython

from houserule.table.terrain import AREA, BODY, CONTACT, HULL, SOLID, VEIL

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.compass import norm
    from houserule.table.groups import Group
    from houserule.table.shapes import SLACK, Shape, line_distance

# The same marks as machine integers, for the inner loops.
SOLID_MARK = SOLID
AREA_MARK = AREA
BODY_MARK = BODY
HULL_MARK = HULL
VEIL_MARK = VEIL

OWN_AREA = 2.0  # A firer sees out through this much of the area terrain that it stands in.
INFANTRY_HEIGHT = 1.3
TOUCH = CONTACT + SLACK


def passes_through(shape: Shape, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> cython.bint:
    """Whether a ray passes over a shape's footprint below its top. Level with a model's head counts as below."""
    top = shape.z + shape.height + (SLACK if shape.id >= 0 and not shape.blocks_sight else -SLACK)
    if az >= top and bz >= top:
        return False
    if az > top:
        share = (az - top) / (az - bz)
        ax += (bx - ax) * share
        ay += (by - ay) * share
    elif bz > top:
        share = (bz - top) / (bz - az)
        bx += (ax - bx) * share
        by += (ay - by) * share
    return shape.share_inside(ax, ay, bx, by) > 1e-9


class View:
    """All that lies between two groups: `blockers` cut rays, and `screens` only give cover."""

    firer: Shape
    target: Shape
    left_x: float
    left_y: float
    right_x: float
    right_y: float

    def __init__(
        self,
        board: Board,
        firers: Group,
        targets: Group,
        ignored: list[Shape],
        wants_cover: cython.bint,
        disregarded: cython.int = 0,
    ) -> None:
        """The two groups, the `ignored` bodies, and pieces with a `disregarded` mark are left out."""
        self.last_blocker: Shape | None = None
        self.blockers: list[Shape] = []
        self.screens: list[Shape] = []
        here = firers.disc
        there = targets.disc
        reach = max(here.radius, there.radius)
        for piece in board.pieces:
            blocks: cython.bint = piece.marks & (SOLID_MARK | VEIL_MARK) != 0
            covers: cython.bint = wants_cover and piece.marks & (SOLID_MARK | AREA_MARK) == AREA_MARK
            matters: cython.bint = (blocks or covers) and not piece.marks & disregarded
            if matters and piece.may_meet(here.x, here.y, there.x, there.y, reach):
                if blocks:
                    self.blockers.append(piece)
                if covers:
                    self.screens.append(piece)
        if wants_cover:
            for body in board.bodies:
                if body.is_placed and not body.is_aloft:
                    self._add_body(body, firers, targets, ignored)
        else:
            hull: cython.int
            for hull in board.hulls:
                if board.bodies[hull].is_placed:
                    self._add_body(board.bodies[hull], firers, targets, ignored)

    def _add_body(self, body: Shape, firers: Group, targets: Group, ignored: list[Shape]) -> None:
        here = firers.disc
        there = targets.disc
        reach = max(here.radius, there.radius) + body.radius
        if line_distance(body.x, body.y, here.x, here.y, there.x, there.y) >= reach:
            return
        if not (firers.holds(body) or targets.holds(body) or (ignored and body in ignored)):
            (self.blockers if body.blocks_sight else self.screens).append(body)

    def aim(self, firer: Shape, target: Shape) -> None:
        """Takes up a pair, and finds the target's two edges as the firer sees them."""
        self.firer = firer
        self.target = target
        dx = target.x - firer.x
        dy = target.y - firer.y
        if target.is_round:
            scale = target.radius / max(norm(dx, dy), SLACK)
            aside_x = -dy * scale
            aside_y = dx * scale
        else:
            along = target.half_length if target.uy * dx > target.ux * dy else -target.half_length
            across = target.half_width if target.ux * dx + target.uy * dy > 0 else -target.half_width
            aside_x = along * target.ux - across * target.uy
            aside_y = along * target.uy + across * target.ux
        self.left_x = target.x + aside_x
        self.left_y = target.y + aside_y
        self.right_x = target.x - aside_x
        self.right_y = target.y - aside_y

    def _is_cut_by(self, shape: Shape, x: float, y: float, z: float) -> cython.bint:
        """A wreck that the firer or the target stands on cuts nothing, nor does a veil that either touches."""
        firer = self.firer
        if not shape.may_meet(firer.x, firer.y, x, y, 0.0):
            return False
        if shape.marks & VEIL_MARK:
            if shape.share_inside(firer.x, firer.y, x, y) <= 1e-9:
                return False
            return not (firer.is_within(shape, TOUCH) or self.target.is_within(shape, TOUCH))
        if not passes_through(shape, firer.x, firer.y, firer.z + firer.height, x, y, z):
            return False
        if shape.id >= 0 or shape.bars_standing:
            return True
        return not (firer.is_within(shape, -SLACK) or self.target.is_within(shape, -SLACK))

    def _is_cut(self, x: float, y: float, z: float) -> cython.bint:
        # Neighbouring rays tend to be cut by the same thing.
        if self.last_blocker is not None and self._is_cut_by(self.last_blocker, x, y, z):
            return True
        for shape in self.blockers:
            if shape is not self.last_blocker and self._is_cut_by(shape, x, y, z):
                self.last_blocker = shape
                return True
        return False

    def cut(self, x: float, y: float, z: float) -> cython.int:
        """The marks of what cuts the ray to a point."""
        marks: cython.int = 0
        for shape in self.blockers:
            mark = HULL_MARK if shape.id >= 0 else shape.marks
            if mark & ~marks and self._is_cut_by(shape, x, y, z):
                marks |= mark
        return marks

    def crossed(self, x: float, y: float, z: float, is_short: cython.bint) -> cython.int:
        """The marks of the screens on the ray to a point. If `is_short`, only of areas that the target is not in."""
        firer = self.firer
        marks: cython.int = 0
        for shape in self.screens:
            mark = BODY_MARK if shape.id >= 0 else shape.marks
            if not mark & ~marks or not shape.may_meet(firer.x, firer.y, x, y, 0.0):
                continue
            if is_short and (shape.id >= 0 or self.target.is_within(shape, -SLACK)):
                continue
            if not passes_through(shape, firer.x, firer.y, firer.z + firer.height, x, y, z):
                continue
            if shape.id < 0 and firer.is_within(shape, -SLACK):
                inside = shape.share_inside(firer.x, firer.y, x, y) * norm(x - firer.x, y - firer.y)
                if inside <= OWN_AREA + SLACK:
                    continue
            marks |= mark
        return marks

    def sees(self, firer: Shape, target: Shape) -> cython.bint:
        self.aim(firer, target)
        top = target.z + target.height
        return not (
            self._is_cut(target.x, target.y, top)
            and self._is_cut(self.left_x, self.left_y, top)
            and self._is_cut(self.right_x, self.right_y, top)
        )

    def sees_any(self, firer: Shape, targets: list[Shape]) -> cython.bint:
        for target in targets:  # noqa: SIM110 (a generator would not compile to a plain loop)
            if self.sees(firer, target):
                return True
        return False

    def cover(self, firer: Shape, target: Shape) -> cython.int:
        """The marks of all that hides any part of the target from the firer, or that it is seen through."""
        self.aim(firer, target)
        top = target.z + target.height
        waist = target.z + target.height / 2
        # Whatever cuts a ray to the head cuts the one to the waist below it.
        marks = self.cut(target.x, target.y, waist) | self.crossed(target.x, target.y, top, False)
        marks |= self.cut(self.left_x, self.left_y, top) | self.crossed(self.left_x, self.left_y, top, False)
        return marks | self.cut(self.right_x, self.right_y, top) | self.crossed(self.right_x, self.right_y, top, False)
