"""Dragging one model on its move, and a team into its zone."""

from collections.abc import Sequence
from itertools import product
from math import dist

from houserule.engine.decisions import Path
from houserule.engine.guide import Paths, Piece, Reach
from houserule.engine.scene import Zone
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.paces import HAIR, MovePlan
from houserule.rules.forgotten.state import SPRINT, Model
from houserule.table.compass import bearing_of
from houserule.table.station import BASE_RADIUS, Pose, Station

_NUDGE = 0.2
"""A drag that is shorter only turns the model, which then still counts as stationary."""
_FILE = 1.0
"""From one model of a team to the next, as they are set down."""
_FILES = 4


def _places_at(station: Station, model: Model, x: float, y: float, facing: int) -> list[Pose]:
    """One on each level over a point, from the top, or else the nearest place with room."""
    x, y = (min(max(at, BASE_RADIUS), most - BASE_RADIUS) for at, most in ((x, station.width), (y, station.depth)))
    heights = station.surfaces(x, y) or [station.pose(model.id)[2]]
    return [station.settle(model.id, (x, y, z, facing)) for z in heights]


class Stepper:
    def __init__(self, game: Battle, plan: MovePlan) -> None:
        self._game, self._plan, self._model, self._station = game, plan, plan.model, game.state.station
        self._start = self._station.pose(plan.model.id)
        self._most = max(plan.allowances.values())

    def pieces(self) -> Sequence[Piece]:
        return [Piece(self._model.name, BASE_RADIUS, self._start, turns=True)]

    def reaches(self) -> Sequence[Reach]:
        paces = [Reach(pace.capitalize(), inches) for pace, inches in self._plan.allowances.items() if inches]
        return sorted(paces, key=lambda reach: reach.inches)

    def zones(self) -> Sequence[Zone]:
        return ()

    def candidate(self, option: int) -> Paths:
        return [list(self._plan.moves[option][0].path)]

    def towards(self, x: float, y: float, facing: int | None) -> Paths:
        """To the highest level over the point that this move can reach, or else on the way to the nearest."""
        if dist((x, y), self._start[:2]) < _NUDGE:
            return [[self._start, (*self._start[:3], self._start[3] if facing is None else facing)]]
        station = self._station
        ways = [way for goal in _places_at(station, self._model, x, y, 0) if (way := self._way_to(goal))]
        way = next(filter(self._is_in_reach, ways), None) or min(ways, key=station.length, default=None)
        if way is None:
            # Nothing leads there, so it goes to the nearest place that it knows a way to.
            way = min((place for place, _ in self._plan.moves), key=lambda place: dist(place.pose[:2], (x, y))).path
        return [self._facing(self._as_far_as_allowed(way), facing)]

    def route(self, piece: int, x: float, y: float, facing: int | None) -> list[Pose]:
        """It keeps to the level nearest its own, and so goes under a gantry."""
        if dist((x, y), self._start[:2]) < _NUDGE:
            return self.towards(x, y, facing)[0]
        level = self._start[2]
        goal = x, y, min(self._station.surfaces(x, y), key=lambda z: abs(z - level), default=level), 0
        way = self._way_to(goal)
        return self._facing(way if way and way[-1] == goal else [self._start, goal], facing)

    def _way_to(self, goal: Pose) -> list[Pose] | None:
        """It takes a test only to get there in this move, or without sprinting."""
        station, limits, model = self._station, self._plan.limits, self._model.id
        way = station.way_to(model, goal, limits)
        if way is None or all(leg.kind in ("walk", "ladder") for leg in station.legs(way)):
            return way
        safe = station.way_to(model, goal, limits._replace(climb=0.0, drop=limits.free_drop, jump=limits.free_jump))
        if safe is None or safe[-1] != way[-1] or not self._is_in_reach(safe):
            return way
        return way if self._plan.pace_along(safe) == SPRINT != self._plan.pace_along(way) else safe

    def _is_in_reach(self, way: list[Pose]) -> bool:
        return self._station.length(way) <= self._allowed(way) + HAIR

    def _allowed(self, way: list[Pose]) -> float:
        climbs = any(leg.kind == "climb" for leg in self._station.legs(way))
        return self._most * (self._plan.limits.climb_pace if climbs else 1.0)

    def _as_far_as_allowed(self, way: list[Pose]) -> list[Pose]:
        """A climb halves the move, so it stops at the foot of one that it has not the move left for."""
        station, foot = self._station, 0.0
        for leg in station.legs(way):
            if leg.kind == "climb":
                break
            foot += leg.length
        inches = min(self._most, max(self._allowed(way), foot - HAIR))
        # Where enemies bar the way on, it may end on a friend's base.
        if station.objection(self._model.id, way, self._plan.limits):
            inches = min(inches, station.length(way) - _NUDGE)
        return station.split(self._model.id, way, inches)[0]

    def _facing(self, way: list[Pose], facing: int | None) -> list[Pose]:
        """Unless it is told, it ends facing the nearest enemy in view, or else the way that it was going."""
        station, end = self._station, way[-1]
        if facing is None:
            enemies = [enemy.id for enemy in self._game.state.sides[1 - self._model.side] if not enemy.harm]
            views, before = station.in_view(end, enemies), way[max(0, len(way) - 2)]
            going = bearing_of(end[0] - before[0], end[1] - before[1], self._start[3])
            facing = views[0][1].bearing if views else going
        return [*(way[:-1] or way), (*end[:3], facing)]


class Deployer:
    def __init__(self, game: Battle, decision: Path[list[Pose]], models: list[Model]) -> None:
        self._station, self._options, self._models = game.state.station, decision.options, models
        self._side = models[0].side
        self._forwards = self._station.ways_into(self._side)[0][3]

    def pieces(self) -> Sequence[Piece]:
        return [Piece(model.name, BASE_RADIUS, None, turns=True) for model in self._models]

    def reaches(self) -> Sequence[Reach]:
        return ()

    def zones(self) -> Sequence[Zone]:
        return [self._station.scene().zones[self._side]]

    def candidate(self, option: int) -> Paths:
        return [[pose] for pose in self._options[option].value]

    def towards(self, x: float, y: float, facing: int | None) -> Paths | None:
        """Huddled about the nearest point of the zone, and not parted by a wall."""
        station, side = self._station, self._side
        (left, low), _, (right, top), _ = self.zones()[0].outline
        x, y = min(max(x, left), right), min(max(y, low), top)
        half = 0.5 * (len(self._models) > 1)
        files = [_FILE * (file + half) for file in range(-_FILES, _FILES + 1)]
        spots = [self.route(0, x + across, y + along, facing)[0] for across, along in product(files, files)]
        free = [spot for spot in spots if not station.deployment_objection(side, [spot])]
        if len(free) < len(self._models):
            return None
        free.sort(key=lambda spot: dist(spot[:2], (x, y)))
        first, near = free[0], free[: 8 * len(self._models)]
        near.sort(key=lambda spot: dist(spot[:2], (x, y)) + station.route_length(spot, first) / 2)
        return [[spot] for spot in near[: len(self._models)]]

    def route(self, piece: int, x: float, y: float, facing: int | None) -> list[Pose]:
        z = min(self._station.surfaces(x, y), default=0.0)
        return [(x, y, z, self._forwards if facing is None else facing)]
