"""How each kind of terrain looks from above. The colours are in templates/map.css.

Textures are worked out from the outline, not tiled from <pattern>s. A picture therefore has no ids, and any number
of them can share a page, hidden or shown.
"""

from collections.abc import Callable, Iterator, Sequence
from math import atan2, cos, dist, pi, sin
from random import Random

from markupsafe import Markup

from houserule.engine.scene import Point, Shape
from houserule.report.svg import disc, dots, element, polygon, strokes

Outline = Sequence[Point]
Line = tuple[Point, Point]

_MOST_ROWS = 24
"""Textures coarsen beyond this, so that a table-sized wood does not swell the page."""


def middle(points: Outline) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _edges(outline: Outline) -> list[Line]:
    return list(zip(outline, [*outline[1:], outline[0]], strict=True))


def _grain(outline: Outline) -> float:
    """The direction of the longest edge."""
    (ax, ay), (bx, by) = max(_edges(outline), key=lambda edge: round(dist(*edge), 3))
    return atan2(by - ay, bx - ax)


def _along(line: Line, share: float) -> Point:
    (ax, ay), (bx, by) = line
    return ax + (bx - ax) * share, ay + (by - ay) * share


def _shrunk(outline: Outline, share: float) -> list[Point]:
    centre = middle(outline)
    return [_along((centre, corner), share) for corner in outline]


def _hatching(outline: Outline, gap: float, turn: float = 0.0) -> Iterator[Line]:
    """Parallel lines inside the outline, `turn` radians off its grain."""
    angle = _grain(outline) + turn
    c, s = cos(angle), sin(angle)
    turned = [(x * c + y * s, y * c - x * s) for x, y in outline]
    low, high = min(y for _, y in turned), max(y for _, y in turned)
    rows = min(_MOST_ROWS, max(1, round((high - low) / gap)))
    for row in range(rows):
        y = low + (row + 0.5) * (high - low) / rows
        crossings = sorted(
            ax + (bx - ax) * (y - ay) / (by - ay) for (ax, ay), (bx, by) in _edges(turned) if (ay < y) != (by < y)
        )
        for start, end in zip(crossings[::2], crossings[1::2], strict=True):
            yield (start * c - y * s, start * s + y * c), (end * c - y * s, end * s + y * c)


def _scatter(outline: Outline, gap: float, jitter: float = 0.25) -> list[Point]:
    """Points about `gap` apart inside the outline, the same in every picture."""
    chance = Random(0)
    points = []
    for line in _hatching(outline, gap):
        count = min(_MOST_ROWS, round(dist(*line) / gap))
        for step in range(count):
            x, y = _along(line, (step + 0.5) / count)
            points.append((x + chance.uniform(-jitter, jitter) * gap, y + chance.uniform(-jitter, jitter) * gap))
    return points


def _shifted(points: Outline, by: float) -> list[Point]:
    """Moved away from the light, which comes from the top left."""
    return [(x + by, y - by) for x, y in points]


def _foliage(centres: Outline, radius: float) -> list[Markup]:
    return [
        dots("shade", _shifted(centres, radius / 5), radius),
        dots("leaf", centres, radius),
        dots("lit", _shifted(centres, -radius / 4), radius / 2),
    ]


def _wood(outline: Outline) -> list[Markup]:
    return _foliage(_scatter(_shrunk(outline, 0.88), 2.1), 0.85)


def _hedge(outline: Outline) -> list[Markup]:
    return _foliage(_scatter(outline, 0.7, jitter=0.1), 0.45)


def _ruin(outline: Outline) -> list[Markup]:
    """A paved floor with rubble. Walls that block sight are shapes of their own, so none are made up here."""
    paving = [*_hatching(outline, 1.6), *_hatching(outline, 1.6, pi / 2)]
    spots = enumerate(_scatter(_shrunk(outline, 0.9), 1.9, jitter=0.4))
    rubble = [((x, y), (x + 0.45 * cos(2 * n), y + 0.45 * sin(2 * n))) for n, (x, y) in spots]
    return [strokes("lines", paving), strokes("rubble", rubble)]


def _crater(outline: Outline) -> list[Markup]:
    centre = middle(outline)
    radius = 0.68 * min(dist(centre, _along(edge, 0.5)) for edge in _edges(outline))
    rays = zip(_shrunk(outline, 0.72), _shrunk(outline, 0.92), strict=True)
    floor = disc("floor", _shifted([centre], radius / 9)[0], 0.8 * radius)
    return [strokes("lines", rays), disc("inner", centre, radius), floor]


def _rows(outline: Outline) -> list[Markup]:
    return [strokes("lines", _hatching(outline, 0.7))]


def _courses(outline: Outline) -> list[Markup]:
    return [strokes("lines", _hatching(outline, 0.9, pi / 2))]


def _stripes(outline: Outline) -> list[Markup]:
    return [strokes("lines", _hatching(outline, 0.7, pi / 4))]


def _mesh(outline: Outline) -> list[Markup]:
    return [strokes("lines", [*_hatching(outline, 0.6, pi / 4), *_hatching(outline, 0.6, -pi / 4)])]


def _swamp(outline: Outline) -> list[Markup]:
    return [strokes("lines", (((x - 0.4, y), (x + 0.4, y)) for x, y in _scatter(_shrunk(outline, 0.9), 1.4)))]


def _building(outline: Outline) -> list[Markup]:
    return [polygon("inner", _shrunk(outline, 0.8))]


def _rock(outline: Outline) -> list[Markup]:
    top = _shifted(_shrunk(outline, 0.5), -0.1)
    return [strokes("lines", zip(outline, top, strict=True)), polygon("inner", top)]


def _road(outline: Outline) -> list[Markup]:
    return [strokes("lines", _hatching(outline, float("inf")))]


def _wreck(outline: Outline) -> list[Markup]:
    corners = _shrunk(outline, 0.6)
    a, b, c, d = (corners[quarter * len(corners) // 4] for quarter in range(4))
    return [strokes("lines", [(a, c), (b, d)])]


_TEXTURES: dict[str, Callable[[Outline], list[Markup]]] = {
    "wood": _wood,
    "ruin": _ruin,
    "crater": _crater,
    "crops": _rows,
    "wall": _courses,
    "hedge": _hedge,
    "barricade": _stripes,
    "fortification": _courses,
    "wire": _mesh,
    "swamp": _swamp,
    "building": _building,
    "rock": _rock,
    "road": _road,
    "hill": _building,
    "wreck": _wreck,
}
_AREAS = {"wood", "ruin", "crater", "crops", "wire", "swamp", "road"}


def has_own_look(kind: str) -> bool:
    return kind in _TEXTURES


def bottom_up(shapes: Sequence[Shape]) -> list[Shape]:
    """The order to paint in: areas lie under what stands in them, and low things under high ones."""
    drawable = (shape for shape in shapes if len(shape.outline) > 2)
    return sorted(drawable, key=lambda shape: (shape.height > 0 and shape.kind not in _AREAS, shape.height))


def describe(shape: Shape) -> str:
    name = shape.label or shape.kind
    return f'{name}, {round(shape.height, 1):g}" high' if shape.height else name


def draw_shape(shape: Shape) -> Markup:
    """The piece with its texture, and a shadow that grows with its height."""
    parts = [element("title", "", describe(shape))]
    if shape.height > 0 and shape.kind not in _AREAS:
        parts.append(polygon("shadow", _shifted(shape.outline, min(0.7, 0.1 + shape.height / 12))))
    parts.append(polygon("ground", shape.outline))
    if has_own_look(shape.kind):
        parts += _TEXTURES[shape.kind](shape.outline)
    return element("g", f"terrain {shape.kind if has_own_look(shape.kind) else 'plain'}", *parts)
