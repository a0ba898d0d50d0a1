"""For bots: where on a table there is cover. The rules judge it model by model, and this by a unit's middle."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from houserule.rules.common.field import distance, towards
from houserule.rules.ninth.traits import DENSE, LIGHT
from houserule.table.terrain import AREA, SOLID, Point, Terrain

BESIDE = 2.5
"""From an obstacle, so that most of a unit is within the 3" that it shelters."""
_WELL_INSIDE = 1.2
_CELL = 6.0


class _Piece(NamedTuple):
    traits: int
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
        margin = 0.0 if traits & AREA else BESIDE
        box = left, low, right, top = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
        edges = list(zip(outline, (*outline[1:], outline[0]), strict=True))
        piece = _Piece(traits, edges, (sum(xs) / len(xs), sum(ys) / len(ys)), box)
        if traits & AREA:
            self._areas.append(piece)
        for column in range(int(left // _CELL), int(right // _CELL) + 1):
            for row in range(int(low // _CELL), int(top // _CELL) + 1):
                self._cells.setdefault((column, row), []).append(piece)

    def traits_at(self, x: float, y: float) -> int:
        """LIGHT and DENSE for the areas that a point is in, and SOLID if it is beside an obstacle that gives cover."""
        found = 0
        for piece in self._cells.get((x // _CELL, y // _CELL), ()):
            left, low, right, top = piece.box
            if left < x < right and low < y < top and not found & LIGHT:
                if piece.traits & AREA:
                    found |= piece.traits & (LIGHT | DENSE) if piece.holds(x, y) else 0
                elif distance((x, y), piece.rim_nearest(x, y)) < BESIDE:
                    found |= SOLID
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
