"""A scene's tokens gathered into units, and a clear spot for each unit's number."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import cos, dist, pi, sin
from typing import NamedTuple

from houserule.engine.scene import Point, Scene, Token
from houserule.report.textures import middle


class Squad(NamedTuple):
    """The models of one unit that are in the picture."""

    unit: int
    tokens: tuple[Token, ...]

    @property
    def number(self) -> int:
        """What the map and its key call it, in every picture of a game."""
        return self.unit + 1

    @property
    def side(self) -> int:
        return self.tokens[0].side

    @property
    def name(self) -> str:
        return self.tokens[0].label

    @property
    def centre(self) -> Point:
        return middle([(token.x, token.y) for token in self.tokens])

    @property
    def statuses(self) -> list[str]:
        return list(dict.fromkeys(status.replace("-", " ") for token in self.tokens for status in token.statuses))

    @property
    def links(self) -> list[tuple[Point, Point]]:
        """The shortest lines that join all its models, which tell it from a unit that it is mixed up with."""
        first, *rest = ((token.x, token.y) for token in self.tokens)
        loose = dict.fromkeys(rest, first)
        links = []
        while loose:
            joined, anchor = min(loose.items(), key=lambda link: dist(*link))
            links.append((anchor, joined))
            del loose[joined]
            loose = {spot: min(old, joined, key=partial(dist, spot)) for spot, old in loose.items()}
        return links

    def nearest(self, spot: Point) -> Token:
        return min(self.tokens, key=lambda token: dist(spot, (token.x, token.y)))


def squads(scene: Scene) -> list[Squad]:
    units: dict[int, list[Token]] = {}
    for token in scene.tokens:
        units.setdefault(token.unit, []).append(token)
    return [Squad(unit, tuple(tokens)) for unit, tokens in sorted(units.items())]


def reach(token: Token) -> float:
    """About how far a model extends from its centre."""
    if not token.outline:
        return token.radius
    return 0.8 * max(dist(corner, (token.x, token.y)) for corner in token.outline)


def place_badges(
    scene: Scene, units: Sequence[Squad], radius: float, avoiding: Sequence[Point] = ()
) -> dict[int, Point]:
    """For each unit, a spot beside it that hides as little as it can. A big lone model wears its number."""
    spots = {
        squad.unit: squad.centre
        for squad in units
        if len(squad.tokens) == 1 and reach(squad.tokens[0]) >= 1.02 * radius
    }
    models = [((token.x, token.y), reach(token), token.unit) for token in scene.tokens]
    markers = [((arc.x, arc.y), radius, -1) for arc in scene.arcs if arc.kind == "objective"]
    markers += [(point, 0.0, -1) for point in avoiding]
    markers += [
        ((caption.x + (letter - len(caption.words) / 2) * radius / 2, caption.y), radius / 2, -1)
        for caption in scene.captions
        for letter in range(0, len(caption.words) + 1, 2)
    ]
    for squad in sorted(units, key=lambda squad: len(squad.tokens)):
        if squad.unit in spots:
            continue
        centre = squad.centre
        extent = max(dist(centre, (token.x, token.y)) + reach(token) for token in squad.tokens) + 7 * radius
        badges = [(spot, 1.2 * radius, -1) for spot in spots.values()]
        near = [each for each in (*models, *markers, *badges) if dist(each[0], centre) < extent + each[1]]
        costs = (
            (_cost(squad.unit, spot, radius, near) + gap + 0.12 * dist(spot, centre), spot)
            for spot, gap in _candidates(squad, radius)
            if radius <= min(spot[0], spot[1], scene.width - spot[0], scene.depth - spot[1])
        )
        spots[squad.unit] = min(costs, default=(0.0, centre))[1]
    return spots


def _candidates(squad: Squad, radius: float) -> Iterator[tuple[Point, float]]:
    """Spots round the unit's outermost models, each with its gap from that model."""
    for step in range(12):
        dx, dy = cos(step * pi / 6), sin(step * pi / 6)
        outermost = max([(token.x * dx + token.y * dy, token) for token in squad.tokens])[1]
        for token in dict.fromkeys((outermost, squad.nearest(squad.centre))):
            for gap in (0.15 * radius, 1.6 * radius, 3.2 * radius):
                away = reach(token) + radius + gap
                yield (token.x + dx * away, token.y + dy * away), gap


def _cost(unit: int, spot: Point, radius: float, near: Sequence[tuple[Point, float, int]]) -> float:
    cost = 0.0
    for centre, size, owner in near:
        gap = dist(spot, centre) - size - radius
        if gap < 0:
            cost -= gap * (12 if owner < 0 else 5)
        # A number beside another unit would be read as that unit's.
        if owner != unit and gap < radius:
            cost += 0.3 * (radius - gap)
    return cost
