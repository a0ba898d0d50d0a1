# cython: cdivision=True, infer_types=True
"""What stands where, and the tape measure."""

from collections.abc import Sequence
from typing import Any, Self

import cython

from houserule.table.terrain import AREA, CONTACT, IMPASSABLE, SOLID, Body, Ids, Layout, Path, Point, Pose, Terrain

if not cython.compiled:
    from houserule.table.compass import cosine, sine
    from houserule.table.groups import (
        Group,
        any_within,
        chain_order,
        count_breaks,
        group_of,
        largest_coherent,
        least_gap,
        thinning_order,
    )
    from houserule.table.move import Move, marks_at
    from houserule.table.shapes import FAR, SLACK, Shape, shape_of_body, shape_of_terrain


class Board:
    """The terrain and the bodies. Gaps are from edge to edge, and never below 0."""

    def __init__(self, layout: Layout, bodies: Sequence[Body], marks: Sequence[int] | None = None) -> None:
        """All bodies start off the table. `marks` has one entry for each piece of terrain, in place of its own."""
        if marks is None:
            marks = [piece.marks for piece in layout.terrain]
        self.layout = layout
        self.width = float(layout.width)
        self.depth = float(layout.depth)
        self.bodies = [shape_of_body(body, id) for id, body in enumerate(bodies)]
        self.hulls = [body.id for body in self.bodies if body.blocks_sight]
        self.groups: list[Group | None] = [None] * len(bodies)
        self._lay([shape_of_terrain(piece, mark) for piece, mark in zip(layout.terrain, marks, strict=True)])
        self.added: tuple[tuple[Terrain, int], ...] = ()

    def _lay(self, pieces: list[Shape]) -> None:
        """These lists are replaced and never changed, since copies of the table share them."""
        self.pieces = pieces
        self.solids = [piece for piece in pieces if piece.marks & (SOLID | AREA) == SOLID]
        self.areas = [piece for piece in pieces if piece.marks & AREA]

    def shapes(self, ids: Ids) -> list[Shape]:
        # Overwriting a copy spares the list from growing a step at a time.
        shapes: list[Any] = list(ids)
        for place in range(len(shapes)):
            id: cython.int = shapes[place]
            shapes[place] = self.bodies[id]
        return shapes

    def group(self, ids: Ids) -> Group:
        """For reading only. The last one that began with the same body serves again, if its shapes are the same."""
        count = len(ids)
        if not count:
            return group_of([])
        first: cython.int = ids[0]
        known: Group | None = self.groups[first]
        if known is not None and len(known.models) == count:
            for place in range(count):
                id: cython.int = ids[place]
                if self.bodies[id] is not known.models[place]:
                    break
            else:
                return known
        self.groups[first] = known = group_of(self.shapes(ids))
        return known

    def posed(self, ids: Ids, poses: Path) -> list[Shape]:
        return [self.bodies[ids[place]].posed(poses[place]) for place in range(len(ids))]

    def roll_call(self, models: list[Shape]) -> bytearray:
        """For each body, whether it is one of `models`."""
        present = bytearray(len(self.bodies))
        for model in models:
            present[model.id] = True
        return present

    @property
    def terrain(self) -> list[Terrain]:
        """The layout's pieces, then those added in play."""
        return [*self.layout.terrain, *[piece for piece, _ in self.added]]

    def copy(self) -> Self:
        twin = type(self).__new__(type(self))
        board: Board = twin
        board.layout = self.layout
        board.width = self.width
        board.depth = self.depth
        board.bodies = self.bodies.copy()
        board.hulls = self.hulls
        board.groups = self.groups.copy()
        board.pieces = self.pieces
        board.solids = self.solids
        board.areas = self.areas
        board.added = self.added
        return twin

    def save(self) -> dict[str, Any]:
        """All that play has changed, ready for JSON. A body that has left the table keeps its last pose."""
        return {
            "poses": [list(body.pose()) for body in self.bodies],
            "placed": [body.id for body in self.bodies if body.is_placed],
            "terrain": [
                [piece.kind, [list(corner) for corner in piece.outline], piece.height, piece.marks, piece.cover, marks]
                for piece, marks in self.added
            ],
        }

    def load(self, data: dict[str, Any]) -> None:
        """Restores what `save` gave, on a table with the same layout and bodies."""
        poses = data["poses"]
        if len(poses) != len(self.bodies):
            raise ValueError(f"the save has {len(poses)} models, and the table {len(self.bodies)}")
        placed = set(data["placed"])
        self.bodies = [body.posed(poses[body.id]) for body in self.bodies]
        for body in self.bodies:
            body.is_placed = body.id in placed
        self._lay(self.pieces[: len(self.layout.terrain)])
        self.added = ()
        for kind, outline, height, own_marks, cover, marks in data["terrain"]:
            self.add_terrain(Terrain(kind, tuple([(x, y) for x, y in outline]), height, own_marks, cover), marks)

    def add_terrain(self, terrain: Terrain, marks: cython.int) -> None:
        self._lay([*self.pieces, shape_of_terrain(terrain, marks)])
        self.added = (*self.added, (terrain, marks))

    def outline(self, id: cython.int) -> tuple[Point, ...]:
        """A body's footprint: an octagon for a round base."""
        body = self.bodies[id]
        if body.is_hull:
            return tuple([(edge.x, edge.y) for edge in body.edges])
        turns = range(body.facing, body.facing + 360, 45)
        return tuple([(body.x + body.radius * cosine(turn), body.y + body.radius * sine(turn)) for turn in turns])

    def put(self, id: cython.int, pose: Pose) -> None:
        self.bodies[id] = self.bodies[id].posed(pose)

    def remove(self, id: cython.int) -> None:
        """Takes a body off the table. It remembers its pose, so that passengers can still leave a wreck."""
        body = self.bodies[id]
        body = body.at(body.x, body.y, body.facing)
        body.is_placed = False
        self.bodies[id] = body

    def apply(self, move: Move) -> None:
        for end in move.ends:
            self.bodies[end.id] = end

    def make_move(self, ids: Ids, paths: list[list[Pose]], flies: bool = False) -> Move:
        """Explicit paths as a move, unchecked. A body that is off the table starts at its first pose."""
        starts = self.shapes(ids)
        ends: list[Shape] = []
        for place in range(len(starts)):
            start = starts[place]
            path = paths[place]
            ends.append(start.posed(path[-1]) if path else start)
            if path and not start.is_placed:
                starts[place] = start.posed(path[0])
        return Move(self.pieces, starts, ends, [list(path[:-1]) for path in paths], flies)

    def is_placed(self, id: cython.int) -> bool:
        return self.bodies[id].is_placed

    def pose(self, id: cython.int) -> Pose:
        return self.bodies[id].pose()

    def centre(self, ids: Ids) -> Point:
        middle = self.group(ids).disc
        return (middle.x, middle.y)

    def gap(self, ids: Ids, others: Ids) -> float:
        """The least gap between two groups: 1e9 if either is empty."""
        return self.group(others).gap(self.group(ids).models)

    def gaps(self, ids: Ids, others: Ids) -> list[float]:
        theirs = self.shapes(others)
        return [max(least_gap(model, theirs, FAR), 0.0) for model in self.shapes(ids)]

    def group_gaps(self, ids: Ids, groups: list[Ids]) -> list[float]:
        ours = self.group(ids)
        return [ours.gap(self.group(others).models) for others in groups]

    def gap_to(self, ids: Ids, x: float, y: float) -> float:
        least = FAR
        id: cython.int
        for id in ids:
            least = min(least, self.bodies[id].distance(x, y))
        return max(least, 0.0)

    def gaps_to(self, ids: Ids, x: float, y: float) -> list[float]:
        return [max(model.distance(x, y), 0.0) for model in self.shapes(ids)]

    def nearest_pair(self, ids: Ids, others: Ids) -> tuple[int, int]:
        """One of `ids` and one of `others`: (-1, -1) if either is empty."""
        theirs = self.group(others).models
        least = FAR
        ours = other_id = -1
        for model in self.group(ids).models:
            for other in theirs:
                if model.is_within(other, least - SLACK):
                    least = model.gap(other)
                    ours = model.id
                    other_id = other.id
        return (ours, other_id)

    def within(self, x: float, y: float, radius: float) -> list[int]:
        """Every body on the table with some part in a disc."""
        reach = radius + SLACK
        return [
            body.id
            for body in self.bodies
            if body.is_placed & (body.left - reach <= x) & (x <= body.right + reach) and body.is_near(x, y, reach)
        ]

    def near(self, id: cython.int, reach: float) -> list[int]:
        """The other bodies within `reach` of this one's edge."""
        model = self.bodies[id]
        reach += SLACK
        return [body.id for body in self.bodies if body.is_placed and body.id != id and model.is_within(body, reach)]

    def covers(self, id: cython.int, x: float, y: float) -> bool:
        return self.bodies[id].distance(x, y) <= 0

    def marks_under(self, ids: Ids, margin: float = 0.0) -> list[int]:
        """The terrain that each base overlaps. Merely touching counts only with a margin."""
        return [marks_at(self.pieces, model, margin) for model in self.shapes(ids)]

    def is_coherent(self, ids: Ids, gap: float, mates: cython.int = 1) -> bool:
        return count_breaks(self.shapes(ids), gap, mates) <= 1

    def stragglers(self, ids: Ids, gap: float, mates_from: cython.int) -> list[int]:
        """The fewest models whose loss leaves the rest coherent. `mates_from` models or more need two mates each."""
        is_kept = self.roll_call(largest_coherent(self.shapes(ids), gap, mates_from))
        return [id for id in ids if not is_kept[id]]

    def removal_order(self, ids: Ids, x: float, y: float, gap: float, mates: cython.int = 1) -> list[int]:
        """Casualties furthest from a point first, except where that would break coherency."""
        models = self.shapes(ids)
        order = chain_order(models, [model.distance(x, y) for model in models], gap, [], mates)
        if mates > 1:
            return [model.id for model in thinning_order([models[place] for place in reversed(order)], gap, mates)]
        return [ids[place] for place in reversed(order)]

    def engaged(self, ids: Ids, enemies: Ids, reach: float) -> list[int]:
        """For each model: 2 in contact with an enemy, 1 within `reach` of one of `ids` that is, else 0."""
        models = self.shapes(ids)
        theirs = self.shapes(enemies)
        touch: float = CONTACT + SLACK
        fighting: list[Shape] = [model for model in models if any_within(model, theirs, touch)]
        is_fighting = self.roll_call(fighting)
        return [
            2 if is_fighting[model.id] else 1 if any_within(model, fighting, reach + SLACK) else 0 for model in models
        ]

    def fighters(self, ids: Ids, enemies: Ids, reach: float, support: float) -> list[bool]:
        """For each model, whether it is within `reach` of an enemy, or within `support` of a mate that is of one."""
        models = self.shapes(ids)
        theirs = self.shapes(enemies)
        front: list[Shape] = [model for model in models if any_within(model, theirs, support + SLACK)]
        return [
            bool(any_within(model, front, support + SLACK) or any_within(model, theirs, reach + SLACK))
            for model in models
        ]

    def faults(self) -> list[str]:
        """Overlapping bodies, and those off the table or in impassable ground. Empty when all is sound."""
        faults = []
        placed: list[Shape] = [body for body in self.bodies if body.is_placed]
        for place in range(len(placed)):
            body = placed[place]
            if not body.is_inside(0.0, 0.0, self.width, self.depth):
                faults.append(f"model {body.id} is off the table")
            if marks_at(self.pieces, body, 0.0) & IMPASSABLE:
                faults.append(f"model {body.id} is in impassable ground")
            for earlier in range(place):
                if body.is_within(placed[earlier], -SLACK):
                    faults.append(f"models {placed[earlier].id} and {body.id} overlap")
        return faults


def is_compiled() -> bool:
    """Whether the table runs as machine code. As plain Python it gives the same answers, slowly."""
    return bool(cython.compiled)
