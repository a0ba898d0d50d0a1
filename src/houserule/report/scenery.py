"""How each kind of terrain looks from above. The colours are in templates/map.css.

Textures are worked out from the outline, not tiled from <pattern>s. A picture therefore has no ids, and any number
of them can share a page, hidden or shown.
"""

from collections.abc import Callable, Iterator, Sequence
from math import cos, dist, pi, sin

from markupsafe import Markup

from houserule.engine.scene import Point, Shape
from houserule.report import decks
from houserule.report.svg import disc, dots, element, polygon, strokes
from houserule.report.textures import Outline, along, edges, hatching, middle, scatter, shrunk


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
    return _foliage(scatter(shrunk(outline, 0.88), 2.1), 0.85)


def _hedge(outline: Outline) -> list[Markup]:
    return _foliage(scatter(outline, 0.7, jitter=0.1), 0.45)


def _ruin(outline: Outline) -> list[Markup]:
    """A paved floor with rubble. Walls that block sight are shapes of their own, so none are made up here."""
    paving = [*hatching(outline, 1.6), *hatching(outline, 1.6, pi / 2)]
    spots = enumerate(scatter(shrunk(outline, 0.9), 1.9, jitter=0.4))
    rubble = [((x, y), (x + 0.45 * cos(2 * n), y + 0.45 * sin(2 * n))) for n, (x, y) in spots]
    return [strokes("lines", paving), strokes("rubble", rubble)]


def _crater(outline: Outline) -> list[Markup]:
    centre = middle(outline)
    radius = 0.68 * min(dist(centre, along(edge, 0.5)) for edge in edges(outline))
    rays = zip(shrunk(outline, 0.72), shrunk(outline, 0.92), strict=True)
    floor = disc("floor", _shifted([centre], radius / 9)[0], 0.8 * radius)
    return [strokes("lines", rays), disc("inner", centre, radius), floor]


def _rows(outline: Outline) -> list[Markup]:
    return [strokes("lines", hatching(outline, 0.7))]


def _courses(outline: Outline) -> list[Markup]:
    return [strokes("lines", hatching(outline, 0.9, pi / 2))]


def _stripes(outline: Outline) -> list[Markup]:
    return [strokes("lines", hatching(outline, 0.7, pi / 4))]


def _mesh(outline: Outline) -> list[Markup]:
    return [strokes("lines", [*hatching(outline, 0.6, pi / 4), *hatching(outline, 0.6, -pi / 4)])]


def _swamp(outline: Outline) -> list[Markup]:
    return [strokes("lines", (((x - 0.4, y), (x + 0.4, y)) for x, y in scatter(shrunk(outline, 0.9), 1.4)))]


def _building(outline: Outline) -> list[Markup]:
    return [polygon("inner", shrunk(outline, 0.8))]


def _rock(outline: Outline) -> list[Markup]:
    top = _shifted(shrunk(outline, 0.5), -0.1)
    return [strokes("lines", zip(outline, top, strict=True)), polygon("inner", top)]


def _road(outline: Outline) -> list[Markup]:
    return [strokes("lines", hatching(outline, float("inf")))]


def _wreck(outline: Outline) -> list[Markup]:
    corners = shrunk(outline, 0.6)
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
    "corridor": lambda _: [],
    "wreck": _wreck,
    **decks.TEXTURES,
}
_AREAS = {"wood", "ruin", "crater", "crops", "wire", "swamp", "road"}
_FLAT = _AREAS | {"ladder", "light"}
"""These cast no shadow."""
_OVERHEAD = {"fog": 1, "bulkhead": 2}
_LEVELS = {"platform", "gantry", "gap"}


def has_own_look(kind: str) -> bool:
    return kind in _TEXTURES


def bottom_up(shapes: Sequence[Shape]) -> list[Shape]:
    """The order to paint in: areas lie under what stands in them, and low things under high ones."""
    drawable = (shape for shape in shapes if len(shape.outline) > 2)
    return sorted(
        drawable,
        key=lambda shape: (_OVERHEAD.get(shape.kind, 0), shape.height > 0 and shape.kind not in _AREAS, shape.height),
    )


def describe(shape: Shape) -> str:
    name = shape.label or shape.kind
    if not shape.height:
        return name
    return f'{name}, {abs(round(shape.height, 1)):g}" {"high" if shape.height > 0 else "deep"}'


def levels(shapes: Sequence[Shape]) -> Iterator[tuple[Point, float]]:
    """Where to write the height of each surface that models use: near a corner that nothing higher covers."""

    def covers(shape: Shape, x: float, y: float) -> bool:
        xs, ys = zip(*shape.outline, strict=True)
        return bool(min(xs) - 0.4 < x < max(xs) + 0.4 and min(ys) - 0.2 < y < max(ys) + 0.2)

    for shape in shapes:
        if shape.kind in _LEVELS and shape.height:
            above = [other for other in shapes if other.height > shape.height and other.kind not in ("deck", "light")]
            corners = decks.inset(shape.outline, 0.9)
            spots = [*corners, *(along(edge, 0.5) for edge in edges(corners))]
            yield min(spots, key=lambda spot: sum(covers(other, *spot) for other in above)), shape.height


def draw_shape(shape: Shape) -> Markup:
    """The piece with its texture, and a shadow that grows with its height."""
    parts = [element("title", "", describe(shape))]
    if shape.height > 0 and shape.kind not in _FLAT:
        parts.append(polygon("shadow", _shifted(shape.outline, min(0.7, 0.1 + shape.height / 12))))
    parts.append(polygon("ground", shape.outline))
    if has_own_look(shape.kind):
        parts += _TEXTURES[shape.kind](shape.outline)
    return element("g", f"terrain {shape.kind if has_own_look(shape.kind) else 'plain'}", *parts)
