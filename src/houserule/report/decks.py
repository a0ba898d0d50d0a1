"""How the pieces of a space station look from above. The colours are in templates/map.css."""

from collections.abc import Callable, Sequence
from math import ceil, pi

from markupsafe import Markup

from houserule.engine.scene import Point
from houserule.report.svg import disc, dots, polygon, strokes
from houserule.report.textures import Outline, along, hatching, middle, scatter


def inset(outline: Outline, by: float) -> Sequence[Point]:
    """For an upright rectangle."""
    x, y = middle(outline)
    return [(a + max(-by, min(by, x - a)), b + max(-by, min(by, y - b))) for a, b in outline]


PLATE = 2
"""The side of a deck's square plates, which stand in for a grid."""


def _deck(outline: Outline) -> list[Markup]:
    (x0, y0), _, (x1, y1), *_ = outline
    across = [((x0 + step, y0), (x0 + step, y1)) for step in range(PLATE, ceil(x1 - x0), PLATE)]
    along = [((x0, y0 + step), (x1, y0 + step)) for step in range(PLATE, ceil(y1 - y0), PLATE)]
    return [strokes("lines", across + along)]


def _bulkhead(outline: Outline) -> list[Markup]:
    return [polygon("inner", inset(outline, 0.28))]


def _crate(outline: Outline) -> list[Markup]:
    lid = inset(outline, 0.14)
    return [polygon("inner", lid), strokes("lines", zip(lid[:2], lid[2:], strict=False))]


def _console(outline: Outline) -> list[Markup]:
    return [polygon("inner", inset(outline, 0.2)), dots("dials", scatter(inset(outline, 0.25), 0.5, 0), 0.08)]


def _platform(outline: Outline) -> list[Markup]:
    return [polygon("inner", inset(outline, 0.2))]


def _gantry(outline: Outline) -> list[Markup]:
    return [strokes("lines", hatching(outline, 0.35, pi / 2)), polygon("rail", inset(outline, 0.06))]


def _gap(outline: Outline) -> list[Markup]:
    return [polygon("inner", inset(outline, 0.35)), polygon("warning", outline)]


def _ladder(outline: Outline) -> list[Markup]:
    a, b, c, d = outline[:4]
    rungs = [(along((a, d), share), along((b, c), share)) for share in (0.15, 0.38, 0.62, 0.85)]
    return [strokes("lines", [(a, d), (b, c), *rungs])]


def _fog(outline: Outline) -> list[Markup]:
    puffs = scatter(inset(outline, 0.3), 1.1)
    return [dots("puffs", puffs[::2], 0.7), dots("puffs", puffs[1::2], 0.55)]


def _lamp(outline: Outline) -> list[Markup]:
    return [disc("inner", middle(outline), abs(outline[0][0] - middle(outline)[0]))]


TEXTURES: dict[str, Callable[[Outline], list[Markup]]] = {
    "deck": _deck,
    "bulkhead": _bulkhead,
    "crate": _crate,
    "console": _console,
    "platform": _platform,
    "gantry": _gantry,
    "gap": _gap,
    "ladder": _ladder,
    "fog": _fog,
    "lamp": _lamp,
    "light": lambda _: [],
}
