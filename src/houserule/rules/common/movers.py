"""A player's hand on a field: it takes a unit, one model or a marker as near to a point as the rules allow."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import MOST_POSES, Path, Pose
from houserule.engine.guide import Paths, Piece, Reach
from houserule.engine.scene import Zone
from houserule.rules.common.field import Field, distance, towards
from houserule.rules.common.leeway import Leeway, Marker, Stride, outline_of
from houserule.table.compass import cosine, sine
from houserule.table.table import Move, Table
from houserule.table.terrain import CONTACT, Area, Point

NEAR_ENOUGH = 0.4
"""Inches by which a later way of getting there must be nearer, to be taken in place of a plainer one."""
SNAP = 0.5
"""A model that is let go this near to one that it may touch is put in contact."""
HAIR = 1e-3
SEARCH = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 11.0, 15.0, 20.0, 27.0, 36.0, 48.0)


def middle_of(paths: Paths) -> Point:
    """Of where the models end."""
    return sum([path[-1][0] for path in paths]) / len(paths), sum([path[-1][1] for path in paths]) / len(paths)


def _zones(area: Area | None, side: int) -> list[Zone]:
    return [Zone(outline_of(area), side)] if area else []


def _turned(paths: Paths, facing: int | None) -> Paths:
    return paths if facing is None else [[*path[:-1], (*path[-1][:3], facing % 360)] for path in paths]


class UnitMover:
    """`pieces` are the leeway's bodies, in its order."""

    def __init__(self, field: Field, decision: Path[Any], leeway: Leeway, pieces: Sequence[Piece]) -> None:
        self._field, self._decision, self._leeway, self._pieces = field, decision, leeway, pieces
        self._ids = list(leeway.ids)

    def pieces(self) -> Sequence[Piece]:
        return self._pieces

    def reaches(self) -> list[Reach]:
        labels = {stride.inches: stride.label for stride in reversed(self._leeway.strides)}
        return [Reach(label, inches) for inches, label in sorted(labels.items())]

    def zones(self) -> list[Zone]:
        return _zones(self._leeway.area, self._decision.owner)

    def candidate(self, option: int) -> Paths | None:
        return self._paths(self._leeway.candidate(self._decision.options[option].value))

    def towards(self, x: float, y: float, facing: int | None) -> Paths | None:
        """If nothing that it tries is legal, it gives the first, so that the player is told what forbids it."""
        field = self._field
        point = min(max(x, 0.0), field.width), min(max(y, 0.0), field.depth)
        first = best = None
        least = 0.0
        for paths in self._placings(point, facing) if self._leeway.place else self._walks(point, facing):
            first = first or paths
            away = distance(middle_of(paths), point) if paths else 0.0
            if paths and (not best or away < least - NEAR_ENOUGH) and self._will_do(paths):
                best, least = paths, away
                if least <= NEAR_ENOUGH:
                    break
        return best or first

    def route(self, piece: int, x: float, y: float, facing: int | None) -> list[Pose]:
        field, body, start = self._field, self._ids[piece], self._pieces[piece].pose
        if self._leeway.place or not start:
            return [(x, y, 0.0, self._facing_as_placed(piece, (x, y)) if facing is None else facing % 360)]
        # Its mates are moving too, and the rules let it pass through them.
        table = field.table.copy()
        for mate in self._ids:
            if mate != body:
                table.remove(mate)
        if facing is None:
            is_driven = self._pieces[piece].turns and distance(start[:2], (x, y)) > 1
            facing = round(degrees(atan2(y - start[1], x - start[0]))) if is_driven else start[3]
        end = self._snapped(table, body, (x, y, 0.0, facing % 360))
        way = [end]
        if not (0 <= x <= field.width and 0 <= y <= field.depth):
            return way
        for _, inches, gait, _ in self._leeway.strides:
            if self._leeway.targets:
                gait = gait._replace(keep_off=0.0)
            if table.check_move([body], [[end]], 1e3, gait) in (None, "overlap", "off-table"):
                way = [end]
            else:
                [planned] = table.plan_move([body], *end[:2], 2 * distance(start[:2], end[:2]) + 12, gait).paths
                is_there = distance(planned[-1][:2], end[:2]) < SNAP
                way = [*planned[: min(len(planned), MOST_POSES) - 1], end] if is_there else [end]
            if not table.check_move([body], [way], inches, gait):
                break
        return way

    def _will_do(self, paths: Paths) -> bool:
        return not self._decision.objection(paths) and not self._leeway.is_cut_short(paths)

    def _paths(self, move: Move | None) -> Paths | None:
        """In the answer's order. None unless every model has a place."""
        ways = dict(zip(move.ids, move.paths, strict=True)) if move else {}
        return [ways[body] for body in self._ids] if len(ways) == len(self._ids) else None

    def _placings(self, point: Point, facing: int | None) -> Iterator[Paths | None]:
        place, area = self._leeway.place, self._leeway.area
        assert place
        if paths := self._paths(place(point)):
            yield _turned(paths, facing)
        if area and facing is not None:
            yield self._paths(self._field.table.plan_formation(self._ids, *point, facing % 360, area))

    def _walks(self, point: Point, facing: int | None) -> Iterator[Paths | None]:
        table, strides = self._field.table, self._leeway.strides
        if self._leeway.steer:
            yield from map(self._paths, self._leeway.steer(point))
            yield from map(self.candidate, range(len(self._decision.options)))
            return
        starts = [table.pose(body) for body in self._ids]
        here = middle_of([[start] for start in starts])
        is_driven = any(piece.turns for piece in self._pieces)

        def in_step(inches: float) -> Paths:
            x, y = towards(here, point, max(0.0, inches - HAIR))
            return _turned([[(at[0] + x - here[0], at[1] + y - here[1], at[2], at[3])] for at in starts], facing)

        for stride in strides:
            if not is_driven or facing is not None:
                yield in_step(stride.inches)
            if paths := self._paths(self._plan(point, stride)):
                yield _turned(paths, facing)
        # Where a move must be straight, or end in contact, the planner's is refused.
        longest = min(distance(here, point), max([stride.inches for stride in strides], default=0.0))
        for share in (1.0, 0.85, 0.7, 0.55, 0.4, 0.2):
            yield in_step(longest * share)
        if paths := self.candidate(0):
            yield _turned(paths, facing)
        yield in_step(0.0)

    def _plan(self, point: Point, stride: Stride) -> Move:
        return self._field.table.plan_move(self._ids, *point, stride.inches, stride.gait)

    def _facing_as_placed(self, piece: int, point: Point) -> int:
        paths = self._paths(self._leeway.place(point)) if self._leeway.place and self._pieces[piece].turns else None
        return paths[piece][-1][3] if paths else self._field.forwards(self._decision.owner)

    def _snapped(self, table: Table, body: int, pose: Pose) -> Pose:
        """No hand is steady enough to make base contact by itself."""
        trial, targets = table.copy(), list(self._leeway.targets)
        trial.put(body, pose)
        if not targets or trial.gap([body], targets) > SNAP:
            return pose
        _, target = trial.nearest_pair([body], targets)
        x, y = trial.pose(target)[:2]
        if (away := distance((x, y), pose[:2])) < HAIR:
            return pose
        near, far, snapped = 0.0, away + 12, pose
        for _ in range(20):
            middle = (near + far) / 2
            spot = (x + (pose[0] - x) * middle / away, y + (pose[1] - y) * middle / away, pose[2], pose[3])
            trial.put(body, spot)
            if trial.gap([body], [target]) > CONTACT / 2:
                far, snapped = middle, spot
            else:
                near = middle
        return snapped


class MarkerMover:
    def __init__(self, field: Field, decision: Path[Any], marker: Marker) -> None:
        self._field, self._decision, self._marker = field, decision, marker

    def pieces(self) -> list[Piece]:
        return [Piece(self._marker.label, self._marker.radius, None)]

    def reaches(self) -> list[Reach]:
        return []

    def zones(self) -> list[Zone]:
        return _zones(self._marker.area, self._decision.owner)

    def candidate(self, option: int) -> Paths:
        x, y = self._decision.options[option].value
        return [self.route(0, x, y, None)]

    def towards(self, x: float, y: float, facing: int | None) -> Paths:
        if area := self._marker.area:
            x, y = min(max(x, area.left), area.right), min(max(y, area.bottom), area.top)
        ring = [(cosine(turn), sine(turn)) for turn in range(0, 360, 15)]
        for across, along in [(0.0, 0.0), *[(ux * inches, uy * inches) for inches in SEARCH for ux, uy in ring]]:
            if not self._decision.objection(paths := [self.route(0, x + across, y + along, None)]):
                return paths
        return [self.route(0, x, y, None)]

    def route(self, piece: int, x: float, y: float, facing: int | None) -> list[Pose]:
        return [(x, y, 0.0, 0)]
