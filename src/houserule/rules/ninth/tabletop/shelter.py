"""For bots: where on a table there is cover. The rules judge it model by model, and this by a unit's middle."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.rules.common.field import distance, towards
from houserule.rules.ninth.traits import DENSE, LIGHT
from houserule.table.terrain import AREA, Point, Terrain

_BESIDE = 3.0
"""From an obstacle to those that it shelters."""
_WELL_INSIDE = 1.2
_CELL = 6.0


class _Piece(NamedTuple):
    traits: int
    is_area: bool
    edges: list[tuple[Point, Point]]
    middle: Point
    box: tuple[float, float, float, float]
    """Round all the ground that it shelters."""

    def holds(self, x: float, y: float) -> bool:
        is_inside = False
        for (ax, ay), (bx, by) in self.edges:
            if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                is_inside = not is_inside
        return is_inside

    def is_met(self, x: float, y: float, enemy: Point) -> bool:
        """Whether the first few inches of the line from a point to an enemy cross it."""
        end_x, end_y = towards((x, y), enemy, _BESIDE)
        dx, dy = end_x - x, end_y - y
        for (ax, ay), (bx, by) in self.edges:
            if ((ax - x) * dy > (ay - y) * dx) != ((bx - x) * dy > (by - y) * dx):
                ex, ey = bx - ax, by - ay
                if ((x - ax) * ey > (y - ay) * ex) != ((end_x - ax) * ey > (end_y - ay) * ex):
                    return True
        return False

    def rim_nearest(self, x: float, y: float) -> Point:
        nearest, least = self.middle, inf
        for (ax, ay), (bx, by) in self.edges:
            dx, dy = bx - ax, by - ay
            share = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0)
            share = 0.0 if share < 0 else 1.0 if share > 1 else share
            across, along = ax + share * dx - x, ay + share * dy - y
            if (squared := across * across + along * along) < least:
                nearest, least = (x + across, y + along), squared
        return nearest


class ShelterMap:
    def __init__(self, terrain: Sequence[Terrain], marks: Sequence[int]) -> None:
        self._areas: list[_Piece] = []
        self._cells: dict[Point, list[_Piece]] = {}
        self._posts: dict[Point, list[Point]] = {}
        for piece, traits in zip(terrain, marks, strict=True):
            if traits & (LIGHT | DENSE):
                self._add(piece.outline, traits)

    def _add(self, outline: tuple[Point, ...], traits: int) -> None:
        xs, ys = zip(*outline, strict=True)
        margin = 0.0 if traits & AREA else _BESIDE
        box = left, low, right, top = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
        edges = list(zip(outline, (*outline[1:], outline[0]), strict=True))
        piece = _Piece(
            traits & (LIGHT | DENSE), bool(traits & AREA), edges, (sum(xs) / len(xs), sum(ys) / len(ys)), box
        )
        if traits & AREA:
            self._areas.append(piece)
        for column in range(int(left // _CELL), int(right // _CELL) + 1):
            for row in range(int(low // _CELL), int(top // _CELL) + 1):
                self._cells.setdefault((column, row), []).append(piece)

    def traits_at(self, x: float, y: float, enemy: Point | None = None) -> int:
        """LIGHT and DENSE, of the areas that a point is in and the obstacles that it is hard behind."""
        found = 0
        for piece in self._cells.get((x // _CELL, y // _CELL), ()):
            left, low, right, top = piece.box
            if not (left < x < right and low < y < top and piece.traits & ~found):
                continue
            if piece.holds(x, y) if piece.is_area else enemy and piece.is_met(x, y, enemy):
                found |= piece.traits
        return found

    def posts(self, aim: Point) -> list[Point]:
        """In each area, the place that is nearest to an objective and has most of a squad in cover. Nearest first."""
        if aim not in self._posts:
            posts = [
                towards(aim if area.holds(*aim) else area.rim_nearest(*aim), area.middle, _WELL_INSIDE)
                for area in self._areas
            ]
            self._posts[aim] = sorted(posts, key=lambda post: distance(post, aim))
        return self._posts[aim]
