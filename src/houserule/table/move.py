# cython: cdivision=True, infer_types=True
"""A planned move, and the terrain that it touches."""

import cython

from houserule.table.terrain import ROAD, Pose

if not cython.compiled:
    from houserule.table.compass import norm
    from houserule.table.shapes import SLACK, Shape


class Move:
    """Where some models go and by what way. Nothing has moved until the table applies it."""

    _marks: list[int] | None

    def __init__(
        self,
        pieces: list[Shape],
        starts: list[Shape],
        ends: list[Shape],
        bends: list[list[Pose]],
        flies: cython.bint = False,
    ) -> None:
        self.flies = flies
        self.pieces = pieces
        self.starts = starts
        self.ends = ends
        self.bends = bends
        self._marks = None

    @property
    def ids(self) -> list[int]:
        return [end.id for end in self.ends]

    @property
    def poses(self) -> list[Pose]:
        """Where each model ends."""
        return [end.pose() for end in self.ends]

    @property
    def paths(self) -> list[list[Pose]]:
        """Each model's poses from after the start to the end. One that stays has the one pose."""
        return [[*self.bends[place], self.ends[place].pose()] for place in range(len(self.ends))]

    @property
    def start_marks(self) -> list[int]:
        return [marks_at(self.pieces, start, 0.0) for start in self.starts]

    @property
    def end_marks(self) -> list[int]:
        return [marks_at(self.pieces, end, 0.0) for end in self.ends]

    @property
    def marks(self) -> list[int]:
        """The terrain that each model is in or over anywhere on its way, start and end included."""
        if self._marks is None:
            self._marks = [self._marks_on_way(place) for place in range(len(self.ends))]
        return self._marks

    @property
    def crossed(self) -> int:
        """The marks of all the models together."""
        crossed = 0
        for marks in self.marks:
            crossed |= marks
        return crossed

    @property
    def lengths(self) -> list[float]:
        """How far each model goes, climbs included."""
        climbs: list[Shape] = [] if self.flies else [piece for piece in self.pieces if piece.toll > 0]
        return [self._length(place, climbs) for place in range(len(self.ends))]

    @property
    def longest(self) -> float:
        return max(self.lengths, default=0.0)

    @property
    def shortest(self) -> float:
        return min(self.lengths, default=0.0)

    @property
    def by_road(self) -> bool:
        """Whether every model is on a road from start to end."""
        for place in range(len(self.ends)):
            if not self._keeps_to_road(place):
                return False
        return len(self.ends) > 0

    def _length(self, place: cython.int, climbs: list[Shape]) -> float:
        x = self.starts[place].x
        y = self.starts[place].y
        end = self.ends[place]
        length = tolls = 0.0
        for bend in self.bends[place]:
            length += norm(bend[0] - x, bend[1] - y)
            tolls += tolls_along(climbs, x, y, bend[0], bend[1], end.girth)
            x = bend[0]
            y = bend[1]
        tolls += tolls_along(climbs, x, y, end.x, end.y, end.girth)
        return length + norm(end.x - x, end.y - y) + tolls

    def _marks_on_way(self, place: cython.int) -> cython.int:
        start = self.starts[place]
        end = self.ends[place]
        marks = marks_at(self.pieces, start, 0.0) | marks_at(self.pieces, end, 0.0) if end.is_hull else 0
        x: float = start.x
        y: float = start.y
        for bend in self.bends[place]:
            marks |= marks_along(self.pieces, x, y, bend[0], bend[1], end.girth)
            x = bend[0]
            y = bend[1]
        return marks | marks_along(self.pieces, x, y, end.x, end.y, end.girth)

    def _keeps_to_road(self, place: cython.int) -> cython.bint:
        start = self.starts[place]
        x: float = start.x
        y: float = start.y
        for pose in [*self.bends[place], self.ends[place].pose()]:
            dx: float = pose[0] - x
            dy: float = pose[1] - y
            steps: cython.int = int(min(norm(dx, dy), 1000.0) * 2) + 1
            for step in range(steps + 1):
                if not self._is_road(x + dx * step / steps, y + dy * step / steps, start.girth):
                    return False
            x += dx
            y += dy
        return True

    def _is_road(self, x: float, y: float, girth: float) -> cython.bint:
        return marks_along(self.pieces, x, y, x, y, girth) & ROAD != 0


def marks_at(pieces: list[Shape], model: Shape, margin: float) -> cython.int:
    """The terrain that a model overlaps or, given a margin, is that near to."""
    reach = margin + SLACK if margin > 0 else -SLACK
    marks: cython.int = 0
    for piece in pieces:
        is_close: cython.bint = abs(piece.x - model.x) < piece.radius + model.radius + margin + SLACK
        if is_close and piece.marks & ~marks and model.is_within(piece, reach):
            marks |= piece.marks
    return marks


def marks_along(pieces: list[Shape], ax: float, ay: float, bx: float, by: float, girth: float) -> cython.int:
    """The terrain that a disc overlaps as it travels in a line."""
    marks: cython.int = 0
    for piece in pieces:
        is_new: cython.bint = piece.marks & ~marks != 0
        if is_new and piece.may_meet(ax, ay, bx, by, girth) and piece.line_gap(ax, ay, bx, by) < girth - SLACK:
            marks |= piece.marks
    return marks


def tolls_along(pieces: list[Shape], ax: float, ay: float, bx: float, by: float, girth: float) -> float:
    """What climbing adds to a disc's travel in a line."""
    tolls = 0.0
    for piece in pieces:
        if piece.toll > 0 and piece.is_entered(ax, ay, bx, by, girth):
            tolls += piece.toll
    return tolls
