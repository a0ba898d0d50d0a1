# cython: cdivision=True, infer_types=True, wraparound=False
"""Footprints (round bases, box hulls and terrain outlines) and the distances between them."""

from __future__ import annotations

import cython

from houserule.table.terrain import CLIMB, IMPASSABLE, SOLID, Body, Point, Pose, Terrain

if not cython.compiled:
    from math import sqrt

    from houserule.table.compass import cosine, sine, wrap

FAR = 1e9
SLACK = 1e-6  # What checks forgive, so that rounding never makes a touch an overlap.
MARGIN = 0.004  # What planners leave to spare, so that their plans always pass the checks.


@cython.no_gc
@cython.freelist(64)  # type: ignore[no-untyped-call]
@cython.cclass
class Edge:
    """One side of an outline. Outlines run anticlockwise, so (uy, -ux) points out."""

    def join(self, ax: float, ay: float, bx: float, by: float) -> None:
        self.x = ax
        self.y = ay
        self.end_x = bx
        self.end_y = by
        self.length = sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
        self.ux = (bx - ax) / self.length if self.length > 0 else 1.0
        self.uy = (by - ay) / self.length if self.length > 0 else 0.0

    def squared_distance(self, x: float, y: float) -> float:
        along = min(max((x - self.x) * self.ux + (y - self.y) * self.uy, 0.0), self.length)
        dx = x - self.x - along * self.ux
        dy = y - self.y - along * self.uy
        return dx * dx + dy * dy


@cython.no_gc
@cython.freelist(128)  # type: ignore[no-untyped-call]
@cython.cclass
class Shape:
    """A footprint with a height, standing somewhere.

    A shape that is on a table is never changed, so copies of the table can share it. `radius` encloses the shape;
    `girth` is the radius of the disc that it sweeps when it moves. `toll` is what crossing terrain adds to a way.
    """

    id: int
    side: int
    marks: int
    z: float
    height: float
    radius: float
    girth: float
    half_length: float
    half_width: float
    toll: float
    is_round: bool
    is_hull: bool
    is_placed: bool
    is_aloft: bool
    blocks_sight: bool
    bars_standing: bool
    edges: list[Edge]

    def stand(self, x: float, y: float, facing: cython.int) -> None:
        """Moves this very shape: only for one that is still being tried out."""
        self.x = float(x)  # Plain Python would keep a caller's whole number whole, and then save it differently.
        self.y = float(y)
        self.facing = facing
        wide = deep = self.radius
        if self.is_hull:
            self.ux = cosine(facing)
            self.uy = sine(facing)
            ahead_x = self.ux * self.half_length
            ahead_y = self.uy * self.half_length
            port_x = -self.uy * self.half_width
            port_y = self.ux * self.half_width
            front, port, rear, starboard = self.edges[0], self.edges[1], self.edges[2], self.edges[3]
            front.join(x + ahead_x - port_x, y + ahead_y - port_y, x + ahead_x + port_x, y + ahead_y + port_y)
            rear.join(x - ahead_x + port_x, y - ahead_y + port_y, x - ahead_x - port_x, y - ahead_y - port_y)
            port.join(front.end_x, front.end_y, rear.x, rear.y)
            starboard.join(rear.end_x, rear.end_y, front.x, front.y)
            wide = abs(ahead_x) + abs(port_x)
            deep = abs(ahead_y) + abs(port_y)
        self.left = x - wide
        self.right = x + wide
        self.bottom = y - deep
        self.top = y + deep

    def at(self, x: float, y: float, facing: cython.int) -> Shape:
        """The same body, standing somewhere else."""
        twin: Shape = Shape.__new__(Shape)
        twin.id = self.id
        twin.side = self.side
        twin.marks = self.marks
        twin.z = self.z
        twin.height = self.height
        twin.radius = self.radius
        twin.girth = self.girth
        twin.half_length = self.half_length
        twin.half_width = self.half_width
        twin.is_round = self.is_round
        twin.is_hull = self.is_hull
        twin.is_placed = True
        twin.is_aloft = self.is_aloft
        twin.blocks_sight = self.blocks_sight
        if self.is_hull:
            twin.edges = [Edge.__new__(Edge), Edge.__new__(Edge), Edge.__new__(Edge), Edge.__new__(Edge)]
        twin.stand(x, y, wrap(facing))
        return twin

    def posed(self, pose: Pose) -> Shape:
        twin = self.at(float(pose[0]), float(pose[1]), pose[3])
        twin.z = float(pose[2])
        return twin

    def pose(self) -> Pose:
        return (self.x, self.y, self.z, self.facing)

    def distance(self, x: float, y: float) -> float:
        """From a point to the edge: negative inside."""
        dx = x - self.x
        dy = y - self.y
        if self.is_round:
            return sqrt(dx * dx + dy * dy) - self.radius
        if self.is_hull:
            along = abs(dx * self.ux + dy * self.uy) - self.half_length
            across = abs(dy * self.ux - dx * self.uy) - self.half_width
            return sqrt(along * along + across * across) if along > 0 and across > 0 else max(along, across)
        least = FAR
        inside: cython.bint = False
        for edge in self.edges:
            least = min(least, edge.squared_distance(x, y))
            if (edge.y > y) != (edge.end_y > y) and ((y - edge.y) * edge.ux > (x - edge.x) * edge.uy) == (edge.uy > 0):
                inside = not inside
        return -sqrt(least) if inside else sqrt(least)

    def nearest_point(self, x: float, y: float) -> Point:
        """The point of a body that is nearest to another point."""
        dx = x - self.x
        dy = y - self.y
        if self.is_round:
            share = self.radius / max(sqrt(dx * dx + dy * dy), self.radius, SLACK)
            return (self.x + dx * share, self.y + dy * share)
        along = min(max(dx * self.ux + dy * self.uy, -self.half_length), self.half_length)
        across = min(max(dy * self.ux - dx * self.uy, -self.half_width), self.half_width)
        return (self.x + along * self.ux - across * self.uy, self.y + along * self.uy + across * self.ux)

    def extent(self, ux: float, uy: float) -> float:
        """How far a body reaches from its centre in a direction."""
        if self.is_round:
            return self.radius
        along = abs(ux * self.ux + uy * self.uy)
        return along * self.half_length + abs(uy * self.ux - ux * self.uy) * self.half_width

    def is_near(self, x: float, y: float, reach: float) -> cython.bint:
        """Whether some part is less than `reach` from a point."""
        if (x < self.left - reach) | (x > self.right + reach) | (y < self.bottom - reach) | (y > self.top + reach):
            return False
        return self.distance(x, y) < reach

    def is_inside(self, left: float, bottom: float, right: float, top: float) -> cython.bint:
        return (
            self.left >= left - SLACK
            and self.right <= right + SLACK
            and self.bottom >= bottom - SLACK
            and self.top <= top + SLACK
        )

    def gap(self, other: Shape) -> float:
        """From the edge of this body to the edge of any shape: negative if they overlap."""
        if self.is_round:
            return other.distance(self.x, self.y) - self.radius
        if other.is_round:
            return self.distance(other.x, other.y) - other.radius
        if other.distance(self.x, self.y) < 0:
            return -self.girth
        least = FAR
        for edge in other.edges:
            if self._is_cut_by(edge):
                return -self.girth
            least = min(least, self.distance(edge.x, edge.y))
        for edge in self.edges:
            least = min(least, other.distance(edge.x, edge.y))
        return max(least, 0.0)

    def is_within(self, other: Shape, reach: float) -> cython.bint:
        """Whether the gap is less than `reach`."""
        box = max(reach, 0.0)
        is_aside: cython.bint = (other.left > self.right + box) | (other.right < self.left - box)
        if is_aside | (other.bottom > self.top + box) | (other.top < self.bottom - box):
            return False
        return self.gap(other) < reach

    def _is_cut_by(self, edge: Edge) -> cython.bint:
        """Whether an edge runs through this hull: no axis of either one separates them."""
        half = edge.length / 2
        dx = edge.x + edge.ux * half - self.x
        dy = edge.y + edge.uy * half - self.y
        along = abs(edge.ux * self.ux + edge.uy * self.uy)
        across = abs(edge.uy * self.ux - edge.ux * self.uy)
        return (
            abs(dx * self.ux + dy * self.uy) < self.half_length + half * along - SLACK
            and abs(dy * self.ux - dx * self.uy) < self.half_width + half * across - SLACK
            and abs(dy * edge.ux - dx * edge.uy) < self.half_length * across + self.half_width * along - SLACK
        )

    def may_meet(self, ax: float, ay: float, bx: float, by: float, reach: float) -> cython.bint:
        """A quick test that rules out most lines which stay over `reach` away."""
        dx = bx - ax
        dy = by - ay
        aside = (self.y - ay) * dx - (self.x - ax) * dy
        # `&` spares branches that are hard to predict.
        return (
            (min(ax, bx) <= self.right + reach)
            & (max(ax, bx) >= self.left - reach)
            & (min(ay, by) <= self.top + reach)
            & (max(ay, by) >= self.bottom - reach)
            & (aside * aside <= (self.radius + reach) * (self.radius + reach) * (dx * dx + dy * dy))
        )

    def share_inside(self, ax: float, ay: float, bx: float, by: float) -> float:
        """The part of a line, from 0 to 1, that lies inside."""
        dx = bx - ax
        dy = by - ay
        if self.is_round:
            squared = dx * dx + dy * dy
            along = (self.x - ax) * dx + (self.y - ay) * dy
            aside = (self.y - ay) * dx - (self.x - ax) * dy
            chord = self.radius * self.radius * squared - aside * aside
            if chord <= 0:
                return 0.0
            return max(min((along + sqrt(chord)) / squared, 1.0) - max((along - sqrt(chord)) / squared, 0.0), 0.0)
        share = 0.0
        for edge in self.edges:
            before = (edge.y - ay) * dx - (edge.x - ax) * dy
            after = (edge.end_y - ay) * dx - (edge.end_x - ax) * dy
            if (before > 0) != (after > 0):
                crossing = (edge.x - ax) * (edge.end_y - edge.y) - (edge.y - ay) * (edge.end_x - edge.x)
                crossing = min(max(crossing / (after - before), 0.0), 1.0)
                share += crossing if after > 0 else -crossing
        return share

    def line_gap(self, ax: float, ay: float, bx: float, by: float) -> float:
        """The least distance to a line: at most 0 if it enters."""
        if self.is_round:
            return line_distance(self.x, self.y, ax, ay, bx, by) - self.radius
        if self.share_inside(ax, ay, bx, by) > 1e-9:
            return -1.0
        least = min(self.distance(ax, ay), self.distance(bx, by))
        for edge in self.edges:
            least = min(least, line_distance(edge.x, edge.y, ax, ay, bx, by))
        return least

    def advance(self, x: float, y: float, ux: float, uy: float, reach: float, limit: float) -> float:
        """How far, up to `limit`, a point can travel before it comes within `reach`."""
        if self.is_round:
            return _advance_on_disc(self.x - x, self.y - y, ux, uy, self.radius + reach, limit)
        for edge in self.edges:
            limit = _advance_on_disc(edge.x - x, edge.y - y, ux, uy, reach, limit)
            closing = uy * edge.ux - ux * edge.uy
            outside = (x - edge.x) * edge.uy - (y - edge.y) * edge.ux
            if closing > 1e-12 and outside > 0:
                travel = max(outside - reach, 0.0) / closing
                along = (x + travel * ux - edge.x) * edge.ux + (y + travel * uy - edge.y) * edge.uy
                if travel < limit and 0 <= along <= edge.length:
                    limit = travel
        return limit

    def is_entered(self, ax: float, ay: float, bx: float, by: float, girth: float) -> cython.bint:
        """Whether a disc that starts clear runs into this shape on a line."""
        if not self.may_meet(ax, ay, bx, by, girth):
            return False
        return self.line_gap(ax, ay, bx, by) < girth - SLACK and not self.is_near(ax, ay, girth - SLACK)


@cython.cfunc
@cython.inline
def _advance_on_disc(dx: float, dy: float, ux: float, uy: float, radius: float, limit: float) -> float:
    along = dx * ux + dy * uy
    aside = dy * ux - dx * uy
    if along <= 0 or abs(aside) >= radius:
        return limit
    return min(max(along - sqrt(radius * radius - aside * aside), 0.0), limit)


def line_distance(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    """From a point to the line between two others."""
    dx = bx - ax
    dy = by - ay
    squared = dx * dx + dy * dy
    share = min(max(((x - ax) * dx + (y - ay) * dy) / squared, 0.0), 1.0) if squared > 0 else 0.0
    dx = x - ax - share * dx
    dy = y - ay - share * dy
    return sqrt(dx * dx + dy * dy)


def disc(x: float, y: float, radius: float) -> Shape:
    """A flat circle that is no model."""
    shape: Shape = Shape.__new__(Shape)
    shape.id = shape.side = -1
    shape.marks = 0
    shape.z = shape.height = shape.half_length = shape.half_width = shape.toll = 0.0
    shape.radius = shape.girth = float(radius)
    shape.is_round = True
    shape.is_hull = shape.is_placed = shape.is_aloft = shape.blocks_sight = shape.bars_standing = False
    shape.stand(x, y, 0)
    return shape


def shape_of_body(body: Body, id: cython.int) -> Shape:
    """A model that is off the table."""
    shape = disc(0.0, 0.0, body.radius)
    shape.id = id
    shape.side = body.side
    shape.height = float(body.height)
    shape.is_aloft = body.is_aloft
    shape.blocks_sight = body.blocks_sight and not body.is_aloft
    if body.length > 0:
        shape.is_round = False
        shape.is_hull = True
        shape.half_length = float(body.length) / 2
        shape.half_width = float(body.width) / 2
        shape.radius = sqrt(shape.half_length * shape.half_length + shape.half_width * shape.half_width)
        shape.girth = min(shape.half_length, shape.half_width)
        shape = shape.at(0.0, 0.0, 0)
        shape.is_placed = False
    return shape


def shape_of_terrain(terrain: Terrain, marks: cython.int) -> Shape:
    shape = disc(0.0, 0.0, 0.0)
    shape.is_round = False
    shape.marks = marks
    shape.height = float(terrain.height)
    shape.bars_standing = marks & IMPASSABLE != 0 or (marks & SOLID != 0 and terrain.kind != "wreck")
    shape.toll = 2 * shape.height if marks & CLIMB and marks & SOLID else 0.0
    shape.edges = _edges(terrain.outline)
    shape.left = shape.bottom = FAR
    shape.right = shape.top = -FAR
    for edge in shape.edges:
        shape.left = min(shape.left, edge.x)
        shape.right = max(shape.right, edge.x)
        shape.bottom = min(shape.bottom, edge.y)
        shape.top = max(shape.top, edge.y)
    shape.x = (shape.left + shape.right) / 2
    shape.y = (shape.bottom + shape.top) / 2
    for edge in shape.edges:
        dx = edge.x - shape.x
        dy = edge.y - shape.y
        shape.radius = max(shape.radius, sqrt(dx * dx + dy * dy))
    return shape


@cython.cfunc
def _edges(outline: tuple[Point, ...]) -> list[Edge]:
    """The sides of an outline, anticlockwise whichever way it was written."""
    edges: list[Edge] = []
    area = 0.0
    for corner in range(len(outline)):
        edge: Edge = Edge.__new__(Edge)
        start, end = outline[corner - 1 if corner else len(outline) - 1], outline[corner]
        edge.join(float(start[0]), float(start[1]), float(end[0]), float(end[1]))
        if edge.length > 0:
            area += edge.x * edge.end_y - edge.end_x * edge.y
            edges.append(edge)
    if area < 0:
        edges.reverse()
        for edge in edges:
            edge.join(edge.end_x, edge.end_y, edge.x, edge.y)
    return edges
