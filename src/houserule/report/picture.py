"""A scene as a battle-report map, in SVG. It is styled by templates/map.css, and knows no rule set."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, cos, dist, radians, sin
from typing import NamedTuple

from markupsafe import Markup

from houserule.engine.scene import Arc, Point, Scene, Shape, Token, Zone
from houserule.report.decks import PLATE
from houserule.report.scenery import bottom_up, describe, draw_shape, has_own_look, levels
from houserule.report.squads import Squad, place_badges, reach, squads
from houserule.report.svg import disc, element, number, polygon, strokes, upright
from houserule.report.textures import middle

_ARC_LOOKS = {"objective", "vision", "light"}
_BADGES_ACROSS = 64
"""A badge's radius is this fraction of the longer edge, which keeps numbers legible on a phone."""
_LEAST_HEIGHT = 0.25
_GLOOMS = {"dim": "low visibility", "dark": "darkness"}


class Swatch(NamedTuple):
    """An entry of a map's legend."""

    picture: Markup
    meaning: str


class _Move(NamedTuple):
    start: Point
    angle: float
    length: float
    side: int

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.start, _towards(self.start, self.angle, self.length)


def has_picture(scene: Scene) -> bool:
    return scene.width > 0 and scene.depth > 0


def draw(scene: Scene, *, before: Scene | None = None, title: str = "Map") -> Markup:
    """The map, with arrows from where units stood in the scene `before`. Empty for a scene with no extent."""
    if not has_picture(scene):
        return Markup()
    size = max(scene.width, scene.depth) / _BADGES_ACROSS
    units = squads(scene)
    moves = list(_moves(units, squads(before), size)) if before and not scene.is_diagram else []
    spots = place_badges(scene, units, size, avoiding=[point for move in moves for point in move.ends])
    return element(
        "svg",
        f"map {scene.light}{' diagram' if scene.is_diagram else ''}",
        element("rect", "board", y=-scene.depth, width=scene.width, height=scene.depth),
        *_shapes(scene, "deck") or [Markup() if scene.is_diagram else _grid(scene)],
        *map(_zone, scene.zones),
        *(draw_shape(shape) for shape in bottom_up(scene.shapes) if shape.kind not in ("deck", "light", "lamp")),
        _gloom(scene),
        _pools(_shapes(scene, "light")),
        *_shapes(scene, "lamp"),
        *(upright("level", at, size, element("text", "", f'{round(z, 1):+g}"')) for at, z in levels(scene.shapes)),
        *(_arc(arc, size) for arc in sorted(scene.arcs, key=lambda arc: arc.kind != "light")),
        *_captions(scene, size),
        *(_arrow(move, size) for move in moves),
        *(strokes(f"links {_side(squad.side)}", squad.links) for squad in units),
        *(_squad(squad, spots[squad.unit]) for squad in units),
        *(_height(token, size) for token in scene.tokens if abs(token.z) >= _LEAST_HEIGHT),
        *(_badge(squad, spots[squad.unit], size) for squad in units),
        viewBox=f"0 {number(-scene.depth)} {number(scene.width)} {number(scene.depth)}",
        role="img",
        aria_label=title,
    )


def grid_step(scene: Scene) -> float:
    """The side of a grid square: a foot on a full-sized table."""
    if any(shape.kind == "deck" for shape in scene.shapes):
        return PLATE
    longer = max(scene.width, scene.depth)
    return next((step for step in (1, 2, 6, 12, 24) if longer / step <= 8), longer / 8)


def _grid(scene: Scene) -> Markup:
    step = grid_step(scene)
    across = [((n * step, 0.0), (n * step, scene.depth)) for n in range(1, 9) if n * step < scene.width]
    along = [((0.0, n * step), (scene.width, n * step)) for n in range(1, 9) if n * step < scene.depth]
    return strokes("grid", across + along)


def _gloom(scene: Scene) -> Markup:
    if scene.light == "lit":
        return Markup()
    return element("rect", f"gloom {scene.light}", y=-scene.depth, width=scene.width, height=scene.depth)


def _shapes(scene: Scene, kind: str) -> list[Markup]:
    return [draw_shape(shape) for shape in bottom_up(scene.shapes) if shape.kind == kind]


def _pools(lights: Sequence[Markup]) -> Markup:
    """In one group, so that where two pools meet is no brighter."""
    return element("g", "pools", *lights) if lights else Markup()


def _side(side: int | None) -> str:
    return "nobody" if side is None else f"side{side}"


def _zone(zone: Zone) -> Markup:
    return polygon(f"zone {_side(zone.side)}", zone.outline, element("title", "", zone.label or "zone"))


def _towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + length * cos(angle), start[1] + length * sin(angle)


def _arc(arc: Arc, size: float) -> Markup:
    centre = (arc.x, arc.y)
    parts = [element("title", "", arc.label or arc.kind)]
    if arc.width >= 360:
        parts.append(disc("reach", centre, arc.radius))
    else:
        steps = arc.width // 6 + 1
        angles = (radians(arc.facing + arc.width * (step / steps - 0.5)) for step in range(steps + 1))
        parts.append(polygon("reach", [centre, *(_towards(centre, angle, arc.radius) for angle in angles)]))
    if arc.kind == "objective":
        star = [_towards((0, 0), radians(90 + 36 * n), 0.45 if n % 2 else 1.05) for n in range(10)]
        parts.append(upright("", centre, size, polygon("star", star)))
    return element("g", f"arc {arc.kind if arc.kind in _ARC_LOOKS else 'plain'} {_side(arc.side)}", *parts)


def _captions(scene: Scene, size: float) -> Iterator[Markup]:
    """The scene's own, and words for what the legend cannot explain: scenery with no look, and nobody's places."""
    for x, y, words, is_heading in scene.captions:
        yield upright("caption heading" if is_heading else "caption", (x, y), size, element("text", "", words))
    named = [(describe(shape), shape.outline) for shape in scene.shapes if not has_own_look(shape.kind)]
    named += [(zone.label, zone.outline) for zone in scene.zones if zone.side is None]
    for words, outline in named:
        if words and outline:
            yield upright("caption", middle(outline), size, element("text", "", words))


def _moves(units: Sequence[Squad], earlier: Sequence[Squad], size: float) -> Iterator[_Move]:
    were = {squad.unit: squad for squad in earlier}
    for squad in units:
        was = were.get(squad.unit)
        if was is None or dist(was.centre, squad.centre) < 1.5 * size:
            continue
        # Casualties shift a unit's centre although nobody moved.
        if {(token.x, token.y) for token in squad.tokens} <= {(token.x, token.y) for token in was.tokens}:
            continue
        clear = min(dist(was.centre, (token.x, token.y)) - reach(token) for token in squad.tokens)
        length = min(dist(was.centre, squad.centre), max(clear - 0.1 * size, 1.5 * size))
        angle = atan2(squad.centre[1] - was.centre[1], squad.centre[0] - was.centre[0])
        yield _Move(was.centre, angle, length, squad.side)


def _arrow(move: _Move, size: float) -> Markup:
    """A tapering arrow, as on a campaign map."""
    start, angle, length, side = move
    square = radians(90)
    neck = _towards(start, angle, length - size)
    widths = ((start, 0.06), (neck, 0.24), (neck, 0.6))
    left = [_towards(point, angle + square, width * size) for point, width in widths]
    right = [_towards(point, angle - square, width * size) for point, width in widths]
    return polygon(f"move {_side(side)}", [*left, _towards(start, angle, length), *reversed(right)])


def _token(token: Token) -> Markup:
    centre = (token.x, token.y)
    facing = radians(token.facing)
    if not token.outline:
        if not token.shows_facing:
            return disc("model", centre, token.radius)
        corners = ((0, 0.85), (125, 0.6), (180, 0.1), (235, 0.6))
        dart = [_towards(centre, facing + radians(turn), share * token.radius) for turn, share in corners]
        return disc("model", centre, token.radius) + polygon("front", dart)
    nose = max((x - token.x) * cos(facing) + (y - token.y) * sin(facing) for x, y in token.outline)
    flank = max((y - token.y) * cos(facing) - (x - token.x) * sin(facing) for x, y in token.outline)
    back = _towards(centre, facing, 0.6 * nose)
    wings = [_towards(back, facing + radians(turn), 0.55 * flank) for turn in (90, -90)]
    return polygon("model", token.outline) + polygon("front", [_towards(centre, facing, 0.92 * nose), *wings])


def _height(token: Token, size: float) -> Markup:
    below = (token.x, token.y - reach(token) - 0.6 * size)
    return upright("height", below, size, element("text", "", f'{round(token.z, 1):+g}"'))


def _told(squad: Squad) -> Markup:
    return element("title", "", ", ".join([squad.name, *squad.statuses]))


def _squad(squad: Squad, badge: Point) -> Markup:
    nearest = squad.nearest(badge)
    leader = strokes("leader", [(badge, (nearest.x, nearest.y))])
    return element("g", f"squad {_side(squad.side)}", _told(squad), leader, *map(_token, squad.tokens))


def _badge(squad: Squad, spot: Point, size: float) -> Markup:
    plate = element("rect", "plate", x=-0.95, y=-0.9, width=1.9, height=1.8, rx=0.25)
    parts = [_told(squad), plate, element("text", "", str(squad.number))]
    if squad.statuses:
        parts.append(_flag((0.95, 0.95), 0.55))
    return upright(f"badge {_side(squad.side)}", spot, size, *parts)


def _flag(at: Point, size: float) -> Markup:
    return polygon("flag", [_towards(at, radians(angle), size) for angle in (0, 90, 180, 270)])


def legend(scenes: Iterable[Scene]) -> list[Swatch]:
    """What the marks in these scenes mean. Units are left to the key beside each picture."""
    drawn = [scene for scene in scenes if has_picture(scene)]
    marks: dict[str, Markup] = {}
    block = ((0.4, 0.4), (5.6, 0.4), (5.6, 3.6), (0.4, 3.6))
    strip = ((0.4, 1.5), (5.6, 1.5), (5.6, 2.5), (0.4, 2.5))
    blob = tuple((3 + 2.5 * cos(radians(angle)), 2 + 1.7 * sin(radians(angle))) for angle in range(0, 360, 40))
    outlines = dict.fromkeys(("wall", "hedge", "barricade", "fortification", "wire", "bulkhead"), strip)
    outlines["lamp"] = ((2.2, 1.2), (3.8, 1.2), (3.8, 2.8), (2.2, 2.8))
    outlines["ladder"] = ((1, 1.2), (1, 2.8), (5, 2.8), (5, 1.2))
    rounded = {"wood", "crater", "swamp", "rock", "light"}
    for kind in sorted({shape.kind for scene in drawn for shape in scene.shapes if has_own_look(shape.kind)}):
        marks[kind] = draw_shape(Shape(kind, blob if kind in rounded else outlines.get(kind, block)))
    for kind, is_disc in {arc.kind: arc.width >= 360 for scene in drawn for arc in scene.arcs}.items():
        marks[kind] = _arc(Arc(kind, 3, 2, 1.8) if is_disc else Arc(kind, 1, 2, 4, 0, 50), 1.2)
    for zone in (zone for scene in drawn for zone in scene.zones if zone.side is not None and zone.label):
        marks.setdefault(zone.label, _zone(Zone(block, zone.side)))
    tokens = [token for scene in drawn for token in scene.tokens]
    if any(token.outline for token in tokens):
        hull = Token(0, 0, "", 3, 2, 2, 0, ((1, 0.8), (5, 0.8), (5, 3.2), (1, 3.2)))
        marks["vehicle, pointing to its front"] = element("g", "side0", _token(hull))
    if any(token.shows_facing and not token.outline for token in tokens):
        marks["model, pointing the way it faces"] = element(
            "g", "side0", _token(Token(0, 0, "", 3, 2, 1.5, shows_facing=True))
        )
    if any(abs(token.z) >= _LEAST_HEIGHT for token in tokens):
        marks["a model's height above the floor"] = _height(Token(0, 0, "", 3, 3.8, 0, z=3), 3)
    for scene in (scene for scene in drawn if scene.light != "lit"):
        marks[_GLOOMS[scene.light]] = _gloom(Scene(6, 4, light=scene.light))
    if tokens and sum(not scene.is_diagram for scene in drawn) > 1:
        marks["move since the picture before"] = _arrow(_Move((0.5, 2), 0, 5, 0), 1.8)
    if any(token.statuses for token in tokens):
        marks["has a status, named in the key"] = _flag((3, 2), 1.2)
    ground = element("rect", "board", y=-4, width=6, height=4)
    return [
        Swatch(element("svg", "map swatch", ground, mark, viewBox="0 -4 6 4", aria_hidden="true"), meaning)
        for meaning, mark in marks.items()
    ]
