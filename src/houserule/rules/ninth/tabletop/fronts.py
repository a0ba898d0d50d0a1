"""For bots: what a place is worth towards Engage on All Fronts."""

from math import sqrt

from houserule.engine.prospects import Prospect
from houserule.rules.common.field import distance
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import Ground
from houserule.rules.ninth.tabletop.objectives import Supremacy
from houserule.table.terrain import Point

POINT_WORTH = 0.009
"""A victory point, as a share of an army's points."""


def _quarter(ground: Ground, unit: Unit, centre: Point, from_centre: float) -> tuple[bool, bool] | None:
    """The one that a unit would be wholly in, if it is taken to be round."""
    size, (x, y) = unit.models[0].profile.size, centre
    radius = (size.diameter or size.length) * (sqrt(len(unit.ids)) - 0.5) + 0.3 * (sqrt(len(unit.ids)) - 1)
    middle = half_x, half_y = ground.width / 2, ground.depth / 2
    is_clear = min(abs(x - half_x), abs(y - half_y), distance(centre, middle) - from_centre) > radius
    return (x > half_x, y > half_y) if is_clear else None


def credit_empty_quarters(ground: Ground, unit: Unit, points: list[Point], prospects: list[Prospect]) -> None:
    """Before two quarters are held, one more is still worth something, since other units may have yet to move."""
    game = ground.game
    if "engage-on-all-fronts" not in game.state.players[unit.side].points:
        return
    rule, held = game.rules[Supremacy], set[tuple[bool, bool] | None]([None])
    for friend in game.state.fielded(unit.side):
        if friend is not unit and len(held) <= 4:
            held.add(_quarter(ground, friend, ground.table.centre(friend.ids), rule.from_centre))
    third, fourth = rule.three_quarters, rule.four_quarters - rule.three_quarters
    worth = {1: third / 3, 2: third, 3: fourth}.get(len(held) - 1, 0) * POINT_WORTH * ground.points
    for at, point in enumerate(points) if worth else ():
        if _quarter(ground, unit, point, rule.from_centre) not in held:
            prospects[at] = prospects[at]._replace(progress=prospects[at].progress + worth)
