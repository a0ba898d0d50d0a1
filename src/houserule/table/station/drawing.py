"""A station's part of a scene."""

from collections.abc import Sequence
from functools import lru_cache

from houserule.engine.scene import Arc, Point, Scene, Shape, Zone
from houserule.table.compass import cosine, sine
from houserule.table.station.boxes import Structure
from houserule.table.station.deck import Plan
from houserule.table.station.facts import MODEL_HEIGHT

_RUNG = 0.4
_LAMP = 0.2
_MARKER = 0.6


def _rectangle(x0: float, y0: float, x1: float, y1: float) -> tuple[Point, ...]:
    return ((x0, y0), (x1, y0), (x1, y1), (x0, y1))


@lru_cache(maxsize=200)
def _pool(structure: Structure, x: float, y: float, z: float, radius: float) -> Shape:
    """What a light reaches at its own level."""
    outline = []
    for bearing in range(0, 360, 4):
        to_x = min(max(x + radius * cosine(bearing), 0.0), structure.width)
        to_y = min(max(y + radius * sine(bearing), 0.0), structure.depth)
        share = structure.share_before_wall(x, y, to_x, to_y, z + 0.9 * MODEL_HEIGHT)
        outline.append((round(x + share * (to_x - x), 2), round(y + share * (to_y - y), 2)))
    return Shape("light", tuple(outline), height=z)


def _ladder(structure: Structure, x: float, y: float) -> Shape:
    """Drawn leaning out from its edge, with the first side of the outline against it."""
    tops = {
        (dx, dy): structure.surface_under(x + dx / 10, y + dy / 10, 50.0)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
    }
    dx, dy = min(tops, key=lambda way: tops[way] - tops[-way[0], -way[1]])
    sides = [(x - dy * _RUNG, y + dx * _RUNG), (x + dy * _RUNG, y - dx * _RUNG)]
    return Shape("ladder", (*sides, *[(a + dx, b + dy) for a, b in reversed(sides)]), height=tops[-dx, -dy])


def scene_of(plan: Plan, structure: Structure, carried: Sequence[Sequence[float]]) -> Scene:
    shapes = [Shape("deck", _rectangle(0, 0, plan["width"], plan["depth"]))]
    for piece in plan["pieces"]:
        x0, y0, z0, x1, y1, z1 = piece["extent"]
        height = {"gap": z0, "bulkhead": 0.0, "fog": 0.0}.get(piece["kind"], z1)
        shapes.append(Shape(piece["kind"], _rectangle(x0, y0, x1, y1), piece["name"], height))
    shapes += [_ladder(structure, x, y) for x, y in plan["ladders"]]
    if plan["light"] != "lit":
        shapes += [_pool(structure, *light) for light in (*plan["lamps"], *carried)]
    shapes += [Shape("lamp", _rectangle(x - _LAMP, y - _LAMP, x + _LAMP, y + _LAMP)) for x, y, _, _ in plan["lamps"]]
    return Scene(
        plan["width"],
        plan["depth"],
        tuple(shapes),
        tuple(Zone(_rectangle(*zone), side, "deployment zone") for side, zone in enumerate(plan["zones"])),
        tuple(Arc("objective", x, y, _MARKER) for x, y, _ in plan["objectives"]),
        light=plan["light"],
    )
