# cython: cdivision=True, infer_types=True, wraparound=False
"""The shortest way round obstacles.

This is A* over the obstacles' corners. An obstacle's corners join the search only once a line has run into it, and
a line is tested only when it is the most promising, so open ground costs one test however crowded the table is.
"""

from __future__ import annotations

import cython

from houserule.table.terrain import IMPASSABLE, Path, Point

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, cosine, fan, norm, sine
    from houserule.table.course import Course, Obstacle
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape

MOST_TRIES = 1000
DETOUR_WEIGHT = 0.25  # When the goal is out of reach, an inch nearer to it is worth four inches of walking.


@cython.no_gc
@cython.freelist(256)  # type: ignore[no-untyped-call]
@cython.cclass
class Bend:
    """A point on a way, `length` along it.

    At an obstacle's corner, (out_x, out_y) points away from the obstacle and `splay` is the sine of half the turn.
    `shade` is what blocked the last line to it, and will most likely block the next.
    """

    x: float
    y: float
    out_x: float
    out_y: float
    splay: float
    length: float
    rest: float
    refused: float
    previous: Bend | None
    shade: Shape | None
    shade_reach: float
    inside: int
    is_known_open: bool

    def is_tangent(self, dx: float, dy: float, distance: float) -> cython.bint:
        """A shortest way only ever grazes a corner."""
        return abs(dx * self.out_x + dy * self.out_y) <= self.splay * distance

    def offer(self, previous: Bend) -> None:
        """Comes from `previous` if that is the shortest way that has not been found blocked."""
        dx = self.x - previous.x
        dy = self.y - previous.y
        distance = sqrt(dx * dx + dy * dy)
        length = previous.length + distance
        if not self.refused < length < self.length:
            return
        # The ends of a way may lie between an obstacle and its corners, where no line is a tangent.
        is_short: cython.bint = distance < 1.5 and (previous.previous is None or self.rest == 0)
        if not is_short and not (self.is_tangent(dx, dy, distance) and previous.is_tangent(dx, dy, distance)):
            return
        shade = self.shade
        if shade is not None and distance > 0:
            travel = shade.advance(previous.x, previous.y, dx / distance, dy / distance, self.shade_reach, distance)
            if travel < distance:
                return
        self.length = length
        self.previous = previous

    def cut(self, allowance: float) -> Bend:
        """Where the way that ends here has run for `allowance`."""
        bend = self
        while bend.previous is not None and bend.length > allowance:
            previous = bend.previous
            if previous.length < allowance or previous.previous is None:
                share = max(allowance - previous.length, 0.0) / max(bend.length - previous.length, SLACK)
                x = previous.x + (bend.x - previous.x) * share
                return bend_at(x, previous.y + (bend.y - previous.y) * share, previous)
            bend = previous
        return bend

    def poses(self, z: float) -> Path:
        """The way from after the start to here."""
        poses = []
        bend = self
        while bend.previous is not None:
            previous = bend.previous
            poses.append((bend.x, bend.y, z, bearing_of(bend.x - previous.x, bend.y - previous.y, 0)))
            bend = previous
        poses.reverse()
        return poses


def bend_at(x: float, y: float, previous: Bend | None) -> Bend:
    bend: Bend = Bend.__new__(Bend)
    bend.x = float(x)
    bend.y = float(y)
    bend.out_x = bend.out_y = bend.rest = 0.0
    bend.splay = 1.0
    bend.refused = -1.0
    bend.previous = previous
    bend.shade = None
    bend.length = 0.0 if previous is None else previous.length + norm(x - previous.x, y - previous.y)
    return bend


class Router(Course):
    """A course that finds ways. The bends of one search are reused by the next, so read them before searching again."""

    def __init__(self, board: Board, flies: cython.bint, heading: cython.int) -> None:
        """The corners round a base are laid out from `heading`, so that no direction on the table is special."""
        Course.__init__(self, board, flies)
        self.heading = heading
        self.reached: list[Bend] = []
        self.search = 0
        self.limit = 0.0
        self.has_arrived = False

    def route(self, x: float, y: float, detour: float) -> Bend:
        """The end of the mover's shortest way to a point, or to as near as it can get.

        Ways that are over `detour` longer than the straight line are not looked for. If the shortest way climbs, it is
        weighed against the shortest that climbs nothing.
        """
        end = self._search(x, y, detour)
        if not self.climbs:
            return end
        over = self.retraced(end)
        if over.length < end.length + SLACK:
            self.reached = [self.retraced(bend) for bend in self.reached]
            return over
        has_arrived = self.has_arrived
        walls = self.walls
        self.walls = walls + self.climbs
        end = self._search(x, y, min(detour, over.length - norm(over.x - self.x, over.y - self.y)))
        self.walls = walls
        shortfall = norm(x - end.x, y - end.y) - norm(x - over.x, y - over.y)
        if (self.has_arrived or not has_arrived) and shortfall < DETOUR_WEIGHT * (over.length - end.length):
            return end
        self.has_arrived = has_arrived
        self.follow(over if over.previous is None else over.previous)
        return self.paced(over)

    def retraced(self, end: Bend) -> Bend:
        """A copy of a way that the next search leaves alone, with the tolls counted in its lengths."""
        previous = end.previous
        if previous is None:
            return bend_at(end.x, end.y, None)
        bend = bend_at(end.x, end.y, self.retraced(previous))
        bend.length += self.toll(previous.x, previous.y, end.x, end.y)
        return bend

    def follow(self, last: Bend) -> None:
        """Makes the bends of one way the only ones reached."""
        self.reached = [last]
        while last.previous is not None:
            last = last.previous
            self.reached.insert(0, last)

    def paced(self, end: Bend) -> Bend:
        """A copy of a way that is only for cutting: each toll is a leg that goes nowhere, at the foot of its climb."""
        previous = end.previous
        if previous is None:
            return bend_at(end.x, end.y, None)
        way = self.paced(previous)
        distance = max(norm(end.x - previous.x, end.y - previous.y), 1e-12)
        ux = (end.x - previous.x) / distance
        uy = (end.y - previous.y) / distance
        halts = [
            (climb.shape.advance(previous.x, previous.y, ux, uy, self.girth + 2 * MARGIN, distance), climb.shape.toll)
            for climb in self.climbs
            if climb.shape.is_entered(previous.x, previous.y, end.x, end.y, self.girth)
        ]
        for travel, toll in sorted(halts):
            way = bend_at(previous.x + ux * travel, previous.y + uy * travel, way)
            way = bend_at(way.x, way.y, way)
            way.length += toll
        return bend_at(end.x, end.y, way)

    def _search(self, x: float, y: float, detour: float) -> Bend:
        start = bend_at(self.x, self.y, None)
        goal = self._open_goal(x, y)
        self.search += 1
        self.reached = [start]
        self.has_arrived = False
        goal.length = FAR
        goal.offer(start)
        self.limit = goal.length + detour
        nearest = start
        least = goal.length
        waiting: list[Bend] = [goal]
        has_felt: cython.bint = detour < 3  # A search with no room for a detour has none for this either.
        for _ in range(MOST_TRIES):
            best = -1
            shortest = self.limit + SLACK
            for place in range(len(waiting)):
                bend = waiting[place]
                if bend.length + bend.rest < shortest:
                    best = place
                    shortest = bend.length + bend.rest - 1e-9
            if best < 0:
                if has_felt or len(self.reached) > 3:
                    break
                has_felt = True
                self._feel_round(start, goal, waiting)
                continue
            bend = waiting[best]
            previous = bend.previous
            assert previous is not None
            distance = max(norm(bend.x - previous.x, bend.y - previous.y), 1e-12)
            ux = (bend.x - previous.x) / distance
            uy = (bend.y - previous.y) / distance
            travel = self.advance(previous.x, previous.y, ux, uy, distance)
            wall = self.blocker
            if wall is None:
                if bend is goal:
                    self.has_arrived = True
                    return goal
                del waiting[best]
                self.reached.append(bend)
                for other in waiting:
                    other.offer(bend)
                continue
            shortfall = distance - travel + DETOUR_WEIGHT * (previous.length + travel)
            if bend is goal and shortfall < least:
                least = shortfall
                nearest = bend_at(previous.x + ux * travel, previous.y + uy * travel, previous)
            bend.shade = wall.shape if bend is not goal else None
            bend.shade_reach = wall.reach
            bend.refused = bend.length
            bend.length = FAR
            for other in self.reached:
                bend.offer(other)
            if wall.search != self.search:
                self._discover(wall, goal, waiting)
        return nearest

    def way_to(self, x: float, y: float, allowance: float) -> Bend | None:
        """A bend of the last search from which a straight line reaches a point within the allowance."""
        climbed: Bend | None = None
        for bend in self.reached:
            distance = norm(x - bend.x, y - bend.y)
            if bend.length + distance <= allowance + SLACK / 4:
                if distance < 1e-9:
                    return bend
                toll = self.toll(bend.x, bend.y, x, y)
                if bend.length + distance + toll > allowance + SLACK / 4:
                    continue
                if self.is_clear(bend.x, bend.y, (x - bend.x) / distance, (y - bend.y) / distance, distance):
                    if toll == 0:
                        return bend
                    # A later bend may lead round the climb for less.
                    climbed = bend
                    allowance = bend.length + distance + toll - SLACK
        return climbed

    def _open_goal(self, x: float, y: float) -> Bend:
        """The goal, brought onto the table and out of every obstacle: on the near side, unless it only grazes one."""
        x = min(max(x, self.left + self.girth), self.right - self.girth)
        y = min(max(y, self.bottom + self.girth), self.top - self.girth)
        if self.is_open(x, y):
            return bend_at(x, y, None)
        distance = max(norm(x - self.x, y - self.y), 1e-12)
        ux = (x - self.x) / distance
        uy = (y - self.y) / distance
        back = 0.5
        while back < distance and not self.is_open(x - ux * back, y - uy * back):
            if back == 2.0:
                for turn in range(1, 8):
                    side_x = ux * cosine(fan(turn, 45)) - uy * sine(fan(turn, 45))
                    side_y = uy * cosine(fan(turn, 45)) + ux * sine(fan(turn, 45))
                    if self._is_on_table(x - side_x, y - side_y) and self.is_open(x - side_x, y - side_y):
                        return self._edge_before(x, y, side_x, side_y, 1.0)
            back += 0.5
        return self._edge_before(x, y, ux, uy, min(back, distance))

    def _edge_before(self, x: float, y: float, ux: float, uy: float, back: float) -> Bend:
        """Where the mover would be stopped if it made for a point from `back` short of it."""
        back -= max(self.advance(x - ux * back, y - uy * back, ux, uy, back) - MARGIN, 0.0)
        return bend_at(x - ux * back, y - uy * back, None)

    def _feel_round(self, start: Bend, goal: Bend, waiting: list[Bend]) -> None:
        """Looks for ways out of a crowd, where a gap may be wide enough for a base but too narrow to hold a corner."""
        for turn in range(24):
            ux = cosine(self.heading + 15 * turn)
            uy = sine(self.heading + 15 * turn)
            travel = self.advance(start.x, start.y, ux, uy, 2.5) - 0.1
            x = start.x + ux * travel
            y = start.y + uy * travel
            if travel > 0.7 and self._is_on_table(x, y):
                bend = bend_at(x, y, start)
                bend.rest = max(norm(goal.x - x, goal.y - y), SLACK)
                waiting.append(bend)

    def _is_on_table(self, x: float, y: float) -> cython.bint:
        girth = self.girth
        return self.left + girth <= x <= self.right - girth and self.bottom + girth <= y <= self.top - girth

    def _discover(self, wall: Obstacle, goal: Bend, waiting: list[Bend]) -> None:
        wall.search = self.search
        if wall.corner_girth != self.girth:
            wall.corner_girth = self.girth
            wall.corners = self._corners(wall)
        corners: list[Bend] = wall.corners  # type: ignore[assignment]
        for corner in corners:
            rest = max(norm(goal.x - corner.x, goal.y - corner.y), SLACK)
            if norm(corner.x - self.x, corner.y - self.y) + rest > self.limit:
                continue
            if not self._is_corner_open(corner):
                # The way round this obstacle leads round its neighbour too.
                neighbour = self.blocker
                if neighbour is not None and neighbour.search != self.search:
                    self._discover(neighbour, goal, waiting)
                continue
            corner.previous = None
            corner.shade = None
            corner.length = FAR
            corner.refused = -1.0
            corner.rest = rest
            for bend in self.reached:
                corner.offer(bend)
            waiting.append(corner)

    def _is_corner_open(self, corner: Bend) -> cython.bint:
        """`is_open`, remembered from mover to mover. A stale yes is harmless, since every line is tested."""
        if corner.is_known_open:
            return True
        if 0 <= corner.inside < len(self.walls):
            wall = self.walls[corner.inside]
            if wall.shape.is_near(corner.x, corner.y, wall.reach):
                self.blocker = wall
                return False
        corner.inside = self.wall_at(corner.x, corner.y)
        corner.is_known_open = corner.inside < 0
        self.blocker = None if corner.is_known_open else self.walls[corner.inside]
        return corner.is_known_open

    def _corners(self, wall: Obstacle) -> list[Bend]:
        """The corners of a polygon that just holds all that the mover's centre must keep out of."""
        shape = wall.shape
        reach = self.girth + wall.on_way + 2 * MARGIN
        corners: list[Bend] = []
        if shape.is_round:
            reach = (reach + shape.radius) * 1.0824  # The corners of an octagon lie at 1 / cos(22.5 degrees).
            for eighth in range(8):
                out_x = cosine(self.heading + 45 * eighth)
                out_y = sine(self.heading + 45 * eighth)
                self._add_corner(corners, shape.x + out_x * reach, shape.y + out_y * reach, out_x, out_y, 0.3827)
            return corners
        before = shape.edges[len(shape.edges) - 1]
        for edge in shape.edges:
            if before.ux * edge.uy - before.uy * edge.ux > 1e-9:
                out_x = before.ux - edge.ux
                out_y = before.uy - edge.uy
                size = norm(out_x, out_y)
                # A sharp corner is turned in two steps, or the way would swing wide of it.
                steps = 2 if size > 0.9 else 1
                for step in range(steps):
                    side = edge if step else before
                    ux = out_x / size + (side.uy if steps == 2 else 0.0)
                    uy = out_y / size - (side.ux if steps == 2 else 0.0)
                    scale = norm(ux, uy)
                    ux /= scale
                    uy /= scale
                    mitre = reach / (ux * side.uy - uy * side.ux)
                    splay = abs(ux * side.ux + uy * side.uy)
                    self._add_corner(corners, edge.x + ux * mitre, edge.y + uy * mitre, ux, uy, splay)
            before = edge
        return corners

    def _add_corner(self, corners: list[Bend], x: float, y: float, out_x: float, out_y: float, splay: float) -> None:
        if self._is_on_table(x, y):
            corner = bend_at(x, y, None)
            corner.inside = -1
            corner.is_known_open = False
            corner.out_x = out_x
            corner.out_y = out_y
            corner.splay = splay + 0.1
            corners.append(corner)


def route_lengths(board: Board, points: list[Point], x: float, y: float) -> list[float]:
    """From each point, an infantry base's shortest way to (x, y) round impassable terrain.

    What cannot be walked, because an end lies in such terrain or is walled in, is measured straight.
    """
    router = Router(board, False, 0)
    impassable: cython.int = IMPASSABLE
    for piece in board.pieces:
        if piece.marks & impassable:
            router.add(piece, 0.0, -1.0)
    lengths = []
    for point in points:
        router.begin(point[0], point[1], 0.5)
        end = router.route(x, y, FAR / 2)
        straight = norm(x - router.x, y - router.y)
        lengths.append(straight if end.previous is router.reached[0] else end.length + norm(x - end.x, y - end.y))
    return lengths


def route_length(board: Board, x0: float, y0: float, x1: float, y1: float) -> float:
    """An infantry base's shortest way round impassable terrain."""
    return route_lengths(board, [(x0, y0)], x1, y1)[0]
