"""For bots as they deploy: the places that are out of the enemy's sight, and what it is worth to stand in them."""

from collections.abc import Callable

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.placing import FILES, middle_of
from houserule.rules.common.prospecting import roughly
from houserule.rules.ninth.advice import threat
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import Ground
from houserule.rules.ninth.tabletop.outlook import Outlook, is_battery
from houserule.rules.ninth.traits import DENSE, LIGHT
from houserule.table.table import Move
from houserule.table.terrain import Area, Point

_HIDEOUTS = 5
_TRIAL_DRIVE = 12.0
_FOUND = 0.3
"""The share of the enemy's fire that finds even a hidden unit, in the turns that it may stay there."""


def _front(ground: Ground, side: int, zone: Area, files: int, aheads: tuple[float, ...]) -> list[Point]:
    """Rows of points along a zone, so many inches ahead of its front."""
    corners = ground.from_own_edge(side, zone.left, zone.bottom), ground.from_own_edge(side, zone.right, zone.top)
    (left, back), (right, front) = sorted(corners)
    across = [left + (right - left) * (file + 0.5) / files for file in range(files)]
    points = [ground.on_table(side, along, max(back, front + ahead)) for ahead in aheads for along in across]
    return [point for point in points if ground.is_clear_ground(*point)]


def shares_seen(ground: Ground, side: int, points: list[Point], theirs: Area) -> list[float]:
    """Of the places along the front of the enemy's zone and a move ahead of it, by the terrain alone."""
    known = ground.shares_seen[side]
    if new := [point for point in points if point not in known]:
        trial, armies = ground.table.copy(), ground.game.state.armies
        for model in ground.game.state.models:
            trial.remove(model.id)
        hider, watcher = (
            max([unit.roster[0] for unit in armies[each]], key=lambda model: model.profile.size.height).id
            for each in (side, 1 - side)
        )
        posts, seen = _front(ground, 1 - side, theirs, FILES, (-1.0, 7.0)), [0.0] * len(new)
        for post in posts:
            trial.put(watcher, (*post, 0.0, 0))
            looks = trial.survey([hider], new, [[watcher]])[2]
            seen = [share + (look != reach.HIDDEN) / len(posts) for share, look in zip(seen, looks, strict=True)]
        known.update(zip(new, seen, strict=True))
    return [known[point] for point in points]


def hideouts(ground: Ground, side: int, ours: Area, theirs: Area) -> list[Point]:
    """The free places in a zone that are least seen."""
    points = [] if ours.holes else _front(ground, side, ours, 2 * FILES, (-2.5, -7.0))
    ranked = sorted(zip(shares_seen(ground, side, points, theirs), range(len(points)), strict=True))
    found: list[Point] = []
    for share, at in ranked:
        if share > 0.5 or len(found) == _HIDEOUTS:
            break
        if not ground.table.within(*points[at], 1.5):
            found.append(points[at])
    return found


def fearing_first_blow(
    outlook: Outlook, odds: Odds, points: list[Point], theirs: Area, prospects: list[Prospect]
) -> list[Prospect]:
    """The enemy may go first, with all its guns. A unit that hides can step out and fire, unless it must keep still.

    Cover counts in a hiding place too, since the enemy will move to find a line.
    """
    ground, unit = outlook.ground, outlook.unit
    guns = [threat(ground.game, odds, each) for each in ground.game.state.armies[1 - unit.side] if each.models]
    fire, covered = (
        sum([each.fire(unit.index, reach.MOVED, look, 23.0) for each in guns]) for look in (reach.CLEAR, reach.IN_COVER)
    )
    feared, keenness = min(unit.worth, fire), 1.0 if is_battery(unit) else 0.4
    seen = []
    for point, share in zip(points, shares_seen(ground, unit.side, points, theirs), strict=True):
        cover = ground.shelter.traits_at(*point, middle_of(theirs))
        taken = covered / fire if cover & LIGHT and fire else outlook.through_dense if cover & DENSE else 1.0
        seen.append((share + _FOUND) * taken - _FOUND)
    return [
        each._replace(deals=keenness * each.deals, risks=each.risks + feared * share)
        for each, share in zip(prospects, seen, strict=True)
    ]


def fearing_dead_ends(
    ground: Ground, unit: Unit, points: list[Point], plan: Callable[[Point], Move | None], prospects: list[Prospect]
) -> list[Prospect]:
    """A hiding place may be a pocket that a big model takes turns to leave. The best are judged by trying."""
    prospects, scores, tried = list(prospects), list(map(roughly, prospects)), set[int]()
    worth, gait = unit.worth + sum([rider.worth for rider in unit.passengers]), ground.gait(unit)
    front = max([ground.from_own_edge(unit.side, *point)[1] for point in points])
    while (at := scores.index(max(scores))) not in tried:
        tried.add(at)
        if not (placing := plan(points[at])):
            continue
        trial = ground.table.copy()
        trial.apply(placing)
        start = trial.centre(unit.ids)
        along, ahead = ground.from_own_edge(unit.side, *start)
        trial.apply(trial.plan_move(unit.ids, *ground.on_table(unit.side, along, ahead + 24), _TRIAL_DRIVE, gait))
        gained = ground.from_own_edge(unit.side, *trial.centre(unit.ids))[1] - front
        if (lost := 0.8 * _TRIAL_DRIVE - gained) > 0:
            prospects[at] = prospects[at]._replace(later=prospects[at].later - 0.012 * worth * lost * lost)
            scores[at] = roughly(prospects[at])
    return prospects
