# cython: cdivision=True, infer_types=True, wraparound=False, boundscheck=False, annotation_typing=False
"""How much slow ground holds up a long march. It takes each piece as a box, so it is only a guide for bots."""

from array import array
from collections.abc import Iterable, Sequence

import cython

from houserule.table.terrain import Point

if not cython.compiled:
    from math import sqrt


def boxes_of(outlines: Iterable[Sequence[Point]]) -> Sequence[float]:
    """The left, bottom, right and top of each outline, in a row."""
    boxes = array("d")
    for outline in outlines:
        xs, ys = zip(*outline, strict=True)
        boxes.extend([min(xs), min(ys), max(xs), max(ys)])
    return boxes


def delays(
    boxes: Sequence[float], points: list[Point], goal: Point, near: float, breadth: float, toll: float
) -> list[float]:
    """From each point, the inches that a march to within `near` of the goal loses, by the best of five bent ways.

    An inch within `breadth` of a box loses `toll` more.
    """
    goal_x, goal_y = goal
    found = []
    for x, y in points:
        straight = sqrt((goal_x - x) * (goal_x - x) + (goal_y - y) * (goal_y - y))
        length = straight - near
        if length <= 0 or len(boxes) == 0:
            found.append(0.0)
            continue
        ux = (goal_x - x) / straight
        uy = (goal_y - y) / straight
        least = toll * _slow(boxes, x, y, ux, uy, length, breadth)
        for bend in range(-2, 3):
            if bend == 0 or least == 0:
                continue
            ahead = min(8.0, length / 2)
            aside = 0.45 * bend * ahead
            dx = ux * ahead - uy * aside
            dy = uy * ahead + ux * aside
            first = sqrt(ahead * ahead + aside * aside)
            second = sqrt((straight - ahead) * (straight - ahead) + aside * aside)
            slow = _slow(boxes, x, y, dx / first, dy / first, first, breadth)
            vx = (goal_x - x - dx) / second
            vy = (goal_y - y - dy) / second
            slow += _slow(boxes, x + dx, y + dy, vx, vy, second - near, breadth)
            least = min(least, first + second - straight + toll * slow)
        found.append(least)
    return found


def _slow(boxes: Sequence[float], x: float, y: float, ux: float, uy: float, length: float, breadth: float) -> float:
    """The inches of a line that are within `breadth` of the boxes."""
    across = 1 / ux if abs(ux) > 1e-9 else 1e9
    along = 1 / uy if abs(uy) > 1e-9 else 1e9
    total = 0.0
    for at in range(0, len(boxes), 4):
        left = (boxes[at] - breadth - x) * across
        right = (boxes[at + 2] + breadth - x) * across
        bottom = (boxes[at + 1] - breadth - y) * along
        top = (boxes[at + 3] + breadth - y) * along
        enters = max(0.0, min(left, right), min(bottom, top))
        leaves = min(length, max(left, right), max(bottom, top))
        total += max(0.0, leaves - enters)
    return min(total, length)
