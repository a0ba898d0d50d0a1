"""Lines and points that fill an outline, from which scenery's textures are made."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, dist, sin
from random import Random

from houserule.engine.scene import Point

Outline = Sequence[Point]
Line = tuple[Point, Point]

_MOST_ROWS = 24
"""Textures coarsen beyond this, so that a table-sized wood does not swell the page."""


def middle(points: Outline) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def edges(outline: Outline) -> list[Line]:
    return list(zip(outline, [*outline[1:], outline[0]], strict=True))


def _grain(outline: Outline) -> float:
    """The direction of the longest edge."""
    (ax, ay), (bx, by) = max(edges(outline), key=lambda edge: round(dist(*edge), 3))
    return atan2(by - ay, bx - ax)


def along(line: Line, share: float) -> Point:
    (ax, ay), (bx, by) = line
    return ax + (bx - ax) * share, ay + (by - ay) * share


def shrunk(outline: Outline, share: float) -> list[Point]:
    centre = middle(outline)
    return [along((centre, corner), share) for corner in outline]


def hatching(outline: Outline, gap: float, turn: float = 0.0) -> Iterator[Line]:
    """Parallel lines inside the outline, `turn` radians off its grain."""
    angle = _grain(outline) + turn
    c, s = cos(angle), sin(angle)
    turned = [(x * c + y * s, y * c - x * s) for x, y in outline]
    low, high = min(y for _, y in turned), max(y for _, y in turned)
    rows = min(_MOST_ROWS, max(1, round((high - low) / gap)))
    for row in range(rows):
        y = low + (row + 0.5) * (high - low) / rows
        crossings = sorted(
            ax + (bx - ax) * (y - ay) / (by - ay) for (ax, ay), (bx, by) in edges(turned) if (ay < y) != (by < y)
        )
        for start, end in zip(crossings[::2], crossings[1::2], strict=True):
            yield (start * c - y * s, start * s + y * c), (end * c - y * s, end * s + y * c)


def scatter(outline: Outline, gap: float, jitter: float = 0.25) -> list[Point]:
    """Points about `gap` apart inside the outline, the same in every picture."""
    chance = Random(0)
    points = []
    for line in hatching(outline, gap):
        count = min(_MOST_ROWS, round(dist(*line) / gap))
        for step in range(count):
            x, y = along(line, (step + 0.5) / count)
            points.append((x + chance.uniform(-jitter, jitter) * gap, y + chance.uniform(-jitter, jitter) * gap))
    return points
