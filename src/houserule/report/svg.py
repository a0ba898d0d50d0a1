"""Writing SVG elements, so that whatever users have named stays text."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from houserule.engine.scene import Point


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def element(name: str, classes: str = "", /, *children: str, **attributes: str | float) -> Markup:
    """Children and values are escaped unless they are Markup already."""
    written = {"class": classes} if classes else {}
    for key, value in attributes.items():
        written[key.replace("_", "-")] = value if isinstance(value, str) else number(value)
    opening = name + "".join(f' {key}="{escape(value)}"' for key, value in written.items())
    return Markup(f"<{opening}>{Markup().join(children)}</{name}>" if children else f"<{opening}/>")


def trace(points: Iterable[Point]) -> str:
    """Path data for a line through the points. A scene's y runs up and SVG's runs down."""
    return "M" + " ".join(f"{number(x)} {number(-y)}" for x, y in points)


def polygon(classes: str, outline: Iterable[Point], *children: str, **attributes: str | float) -> Markup:
    return element("path", classes, *children, d=trace(outline) + "z", **attributes)


def strokes(classes: str, lines: Iterable[Iterable[Point]], **attributes: str | float) -> Markup:
    data = "".join(map(trace, lines))
    return element("path", classes, d=data, **attributes) if data else Markup()


def dots(classes: str, centres: Iterable[Point], radius: float) -> Markup:
    """Many discs in one element: each is the round cap of a line with no length."""
    data = "".join(trace([centre]) + "h0" for centre in centres)
    return element("path", f"dots {classes}", d=data, stroke_width=2 * radius) if data else Markup()


def disc(classes: str, centre: Point, radius: float, *children: str) -> Markup:
    return element("circle", classes, *children, cx=centre[0], cy=-centre[1], r=radius)


def upright(classes: str, at: Point, size: float, *children: str) -> Markup:
    """A mark drawn in units of `size` around `at`, which the stylesheet keeps upright when it turns a map."""
    place = f"translate({number(at[0])} {number(-at[1])})scale({size:.3g})"
    return element("g", classes, element("g", "upright", *children), transform=place)
