# cython: cdivision=True, infer_types=True
"""A few places worth moving to, for a bot to choose from. The unit is taken as one blob, so it is only a guide."""

import cython

from houserule.table.terrain import DIFFICULT, IMPASSABLE, Gait, Ids

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, cosine, fan, norm, sine
    from houserule.table.groups import enclose, nearest_of
    from houserule.table.move import marks_at
    from houserule.table.routes import Bend, Router, bend_at
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape, disc

MOST_PLACES = 16
ALIKE = 1.0  # Places nearer together than this are one place.
DIFFICULT_MARK = DIFFICULT
IMPASSABLE_MARK = IMPASSABLE

Place = tuple[float, float, float, int, int]
"""x, y, the length of the way, the marks on the way and the marks at the end."""


def places(
    board: Board,
    ids: Ids,
    allowance: float,
    gait: Gait,
    goals: list[tuple[float, float, float]],
    shelter: cython.int,
    slowed: float,
) -> list[Place]:
    """Destinations for a unit's centre, at most 16, of which the first is to stay put.

    Then come the furthest point on the way to each goal (x, y, stop short); up to three spots in terrain with a
    `shelter` mark, or behind it as seen from the first goal; and a ring of directions. A way that touches difficult
    terrain goes only `slowed` inches, so skirting it or stopping before it is offered too where that gets further.
    """
    models = board.shapes(ids)
    if not models:
        return []
    scout = Scout(board, models, allowance, slowed, gait)
    unit = scout.unit
    x = unit.x + cosine(models[0].facing) * 24
    y = unit.y + sine(models[0].facing) * 24
    if goals:
        x = goals[0][0]
        y = goals[0][1]
    if allowance > 0:
        scout.router.heading = bearing_of(x - unit.x, y - unit.y, models[0].facing)
        for goal in goals:
            scout.make_for(goal[0], goal[1], goal[2])
        scout.router.narrow(unit, allowance + 2)
        scout.look_for_shelter(shelter, x, y)
        for turn in range(6):
            scout.try_bearing(scout.router.heading + fan(turn, 60))
    return scout.found


class Scout:
    """Gathers the places. It routes round terrain and hulls only: infantry are left for the real move to pass."""

    def __init__(self, board: Board, models: list[Shape], allowance: float, slowed: float, gait: Gait) -> None:
        self.unit = unit = enclose(models)
        model = nearest_of(models, unit.x, unit.y)
        self.probe = disc(unit.x, unit.y, model.girth)
        self.allowance = float(allowance)
        self.slowed = min(slowed, allowance)
        self.is_slowed = slowed < allowance
        self.breadth = max(model.girth, 0.8 * unit.radius) if len(models) > 1 else model.girth
        self.pieces = [piece for piece in board.pieces if unit.is_within(piece, allowance + 2)]
        self.start_marks = 0
        for other in models:
            self.start_marks |= marks_at(self.pieces, other, 0.0)
        self.router = Router(board, gait.flies, 0)
        self.router.slips = gait.slips
        self.router.add_bodies(models, gait.keep_off, 0.0, unit, allowance)
        self.router.walls = [wall for wall in self.router.walls if wall.shape.is_hull]
        self.router.add_terrain(gait.barred)
        self.router.bar_climbs(allowance, model.girth)
        self.router.add_stops(gait.stops_at, models)
        self.router.begin(unit.x, unit.y, model.girth)
        self.skirter: Router | None = None
        self.spots: list[Shape] = [disc(unit.x, unit.y, 0.0)]
        here = marks_at(self.pieces, self.probe, 0.0)
        self.found: list[Place] = [(unit.x, unit.y, 0.0, self.start_marks, here)]

    def make_for(self, x: float, y: float, stop_short: float) -> None:
        way = self._stop_short(self.router.route(x, y, FAR / 2), x, y, stop_short)
        end = self._furthest(way)
        self._offer(end, 0.75)
        is_held_up = end.length < min(way.length, self.allowance) - SLACK
        if is_held_up and not self.start_marks & DIFFICULT_MARK and not self.router.flies:
            skirt = self._stop_short(self._skirter().route(x, y, self.allowance), x, y, stop_short).cut(self.allowance)
            if norm(x - skirt.x, y - skirt.y) < norm(x - end.x, y - end.y):
                self._offer(skirt, 0.75)

    def look_for_shelter(self, shelter: cython.int, x: float, y: float) -> None:
        """Offers spots in or behind the nearest pieces that have the mark, as seen from a point."""
        unit = self.unit
        choices: list[Shape] = [piece for piece in self.pieces if piece.marks & shelter]
        wanted = min(len(self.found) + 3, MOST_PLACES)
        while choices and len(self.found) < wanted:
            piece = nearest_of(choices, unit.x, unit.y)
            choices.remove(piece)
            if piece.bars_standing:
                distance = max(norm(piece.x - x, piece.y - y), SLACK)
                ux = (piece.x - x) / distance
                uy = (piece.y - y) / distance
                beyond = piece.radius + self.breadth + 1
                beyond -= piece.advance(
                    piece.x + ux * beyond, piece.y + uy * beyond, -ux, -uy, self.breadth + 0.1, beyond
                )
                way = self.router.route(piece.x + ux * beyond, piece.y + uy * beyond, self.allowance)
                end = self._furthest(way)
                if way.length - end.length < 1:
                    self._offer(end, 0.0)
            else:
                end = self._furthest(self.router.route(piece.x, piece.y, self.allowance))
                if piece.is_near(end.x, end.y, 0.0):
                    self._offer(end, 0.75)

    def try_bearing(self, bearing: cython.int) -> None:
        router = self.router
        ux = cosine(bearing)
        uy = sine(bearing)
        length = max(router.advance(router.x, router.y, ux, uy, self.allowance) - MARGIN, 0.0)
        length = length if router.blocker is not None else self.allowance
        way = bend_at(router.x + ux * length, router.y + uy * length, bend_at(router.x, router.y, None))
        self._offer(self._furthest(router.paced(way) if router.climbs else way), self.allowance / 3)

    def _stop_short(self, way: Bend, x: float, y: float, stop_short: float) -> Bend:
        return way.cut(max(way.length + min(norm(x - way.x, y - way.y) - stop_short, 0.0), 0.0))

    def _furthest(self, way: Bend) -> Bend:
        """As far along a way as the unit gets: if it meets difficult terrain, `slowed` or up to the terrain's edge."""
        end = way.cut(self.allowance)
        if not self.is_slowed or end.length <= self.slowed or not self._marks_to(end, DIFFICULT_MARK):
            return end
        length = end.length - 1
        while length > self.slowed and not self.start_marks & DIFFICULT_MARK:
            if not self._marks_to(way.cut(length), DIFFICULT_MARK):
                return way.cut(length)
            length -= 1
        return way.cut(self.slowed)

    def _marks_to(self, end: Bend, wanted: cython.int) -> cython.int:
        """The `wanted` marks on a way. What the unit starts beside counts only if the way comes nearer to it."""
        marks = self.start_marks
        for piece in self.pieces:
            # Models file past what is impassable, however broad the unit is.
            if not piece.marks & wanted & ~marks or piece.marks & IMPASSABLE_MARK:
                continue
            bend = end
            while bend.previous is not None:
                previous = bend.previous
                if self.router.flies:
                    previous = bend
                if piece.may_meet(previous.x, previous.y, bend.x, bend.y, self.breadth):
                    gap = piece.line_gap(previous.x, previous.y, bend.x, bend.y)
                    if gap < self.breadth and (gap <= 0 or gap < piece.distance(self.unit.x, self.unit.y) - MARGIN):
                        marks |= piece.marks
                        break
                if self.router.flies:
                    break
                bend = previous
        return marks & wanted

    def _offer(self, end: Bend, retreat: float) -> None:
        """Adds the end of a way, drawn back along it by steps of `retreat` if the unit could not stand there."""
        if len(self.found) >= MOST_PLACES:
            return
        while True:
            self.probe.stand(end.x, end.y, 0)
            if end.length < ALIKE / 2:
                return
            if self.router.fits(self.probe):
                break
            if retreat <= 0:
                return
            end = end.cut(end.length - retreat)
        for spot in self.spots:
            if spot.is_near(end.x, end.y, min(ALIKE, self.allowance / 3)):
                return
        self.spots.append(disc(end.x, end.y, 0.0))
        on_way = self._marks_to(end, -1)
        at_end = marks_at(self.pieces, self.probe, 0.0)
        self.found.append((end.x, end.y, min(end.length, self.allowance), on_way | at_end, at_end))

    def _skirter(self) -> Router:
        """A router that also keeps the unit's whole breadth out of the difficult terrain nearby."""
        skirter = self.skirter
        if skirter is None:
            router = self.router
            self.skirter = skirter = Router(router.board, False, router.heading)
            for wall in router.walls:
                skirter.add(wall.shape, wall.on_way, -1.0)
            for piece in self.pieces:
                if piece.marks & DIFFICULT_MARK:
                    skirter.add(piece, self.breadth - router.girth, -1.0)
            skirter.climbs = router.climbs
            skirter.begin(router.x, router.y, router.girth)
        return skirter
