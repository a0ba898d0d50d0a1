"""A mission that a user wrote, on a station: its map, how it stands, and where bots send each team."""

from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.missions import Mission
from houserule.engine.ruleset import TablePlan
from houserule.engine.scene import Arc
from houserule.engine.state import State
from houserule.rules.common.mission_map import MissionMap, is_inside
from houserule.rules.common.mission_scores import Position
from houserule.rules.common.mission_stakes import Runner, Stakes
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import DOWN, OUT, Model
from houserule.table.station import BASE_RADIUS, Pose
from houserule.table.station.boxes import Structure
from houserule.table.station.deck import structure_of
from houserule.table.station.plans import level_at
from houserule.table.terrain import Area

THREAT_RANGE = 8.0
WAY_IN_RADIUS = 1.0
FULL_STAKE = 0.2
"""An aim that is worth this share of an army's points draws a team as hard as the objective of `seize` does."""
FURTHEST_SHIFT = 3
_SHIFTS = sorted(
    [
        (a / 2, b / 2)
        for a, b in product(range(-2 * FURTHEST_SHIFT, 2 * FURTHEST_SHIFT + 1), repeat=2)
        if a * a + b * b <= 4 * FURTHEST_SHIFT**2
    ],
    key=lambda shift: shift[0] * shift[0] + shift[1] * shift[1],
)


class Errand(NamedTuple):
    """Where a model is bound. `weight` scales what it gives to get there, and `scores_now` is for this turn's end."""

    place: Pose
    radius: float
    weight: float = 1.0
    scores_now: bool = False


@dataclass(slots=True, eq=False)
class TeamErrands(State):
    by_team: list[list[float]] = field(default_factory=list)
    """The fields of each team's `Errand`, in a row; empty for a team that has none."""


def plan_for(plan: TablePlan, mission: Mission) -> dict[str, Any]:
    """The map, with the mission's objectives in place of its own, and the mission's zones if it has any."""
    laid, structure = MissionMap(mission, plan["width"], plan["depth"]), structure_of(plan)
    objectives = [
        _with_room(structure, x, y, each.height)
        for (x, y), each in zip(laid.objectives, mission.objectives, strict=True)
    ]
    zones = [list(zone[:4]) for zone in laid.zones] if mission.zones else plan["zones"]
    return {**plan, "objectives": objectives, "zones": zones}


def _with_room(structure: Structure, x: float, y: float, height: float | None) -> list[float]:
    """A mission is played on many maps, so an objective in a wall moves to a place to stand, if one is near."""
    for across, along in _SHIFTS:
        z = level_at(structure, x + across, y + along, height)
        if structure.has_room(x + across, y + along, z):
            return [x + across, y + along, z]
    return [x, y, level_at(structure, x, y, height)]


def _radii(mission: Mission, usual: float) -> list[float]:
    return [each.radius or usual for each in mission.objectives]


def _zone(game: Battle, side: int) -> Area:
    return Area(*game.state.station.plan["zones"][side])


def holders(game: Battle, mission: Mission, usual_radius: float) -> list[int | None]:
    """The side with more models up within an objective's radius holds it."""
    station = game.state.station
    up = [[model.id for model in models if not model.harm] for models in game.state.sides]
    held: list[int | None] = []
    for place, radius in zip(station.objectives, _radii(mission, usual_radius), strict=True):
        first, second = (sum([gap <= radius for gap in station.distances(place, models)]) for models in up)
        held.append(None if first == second else int(second > first))
    return held


def position(game: Battle, mission: Mission, usual_radius: float, downed_share: float) -> Position:
    """A unit is destroyed when all of it is out, and is in a zone when half of those who are up are."""
    state = game.state
    units_lost, points_lost, intruders = [0, 0], [0.0, 0.0], [0, 0]
    for unit, side in enumerate(game.setup.unit_sides):
        models = [model for model in state.models if model.unit == unit]
        units_lost[side] += all(model.harm == OUT for model in models)
        hurt = [model for model in models if model.harm]
        points_lost[side] += sum([each.profile.points * (downed_share if each.harm == DOWN else 1) for each in hurt])
        inside = [is_inside(_zone(game, 1 - side), state.station.pose(each.id)[:2]) for each in models if not each.harm]
        intruders[side] += 0 < len(inside) <= 2 * sum(inside)
    return Position(holders(game, mission, usual_radius), units_lost, points_lost, intruders)


def objectives_drawn(game: Battle, mission: Mission, usual_radius: float) -> list[Arc]:
    places, held = game.state.station.objectives, holders(game, mission, usual_radius)
    parts = zip(places, _radii(mission, usual_radius), held, mission.objectives, strict=True)
    return [
        Arc("objective", x, y, radius + BASE_RADIUS, side=each.owner if holder is None else holder, label=each.label)
        for (x, y, _, _), radius, holder, each in parts
    ]


def stake_claims(game: Battle, mission: Mission, usual_radius: float, usual_turns: int) -> None:
    state, station, stakes = game.state, game.state.station, Stakes(game, mission, usual_turns)
    errands = game.memory(TeamErrands).by_team = [[] for _ in state.teams]
    for side in (0, 1):
        aims = list(zip(station.objectives, _radii(mission, usual_radius), strict=True))
        if mission.scoring.units_in_enemy_zone:
            aims += [(pose, WAY_IN_RADIUS) for pose in station.ways_into(1 - side)]
        teams = [team for team in state.teams if team.side == side and team.standing]
        runners = []
        for team in teams:
            start, pace = station.pose(team.standing[0].id), max(1.0, team.standing[0].profile.move)
            turns = [max(0.0, station.route_length(start, place) - radius) / pace for place, radius in aims]
            runners.append(Runner(sum([model.profile.points for model in team.standing]), True, turns))
        enemies = [model.id for model in state.sides[1 - side] if not model.harm]
        threatened = [any(gap < near + THREAT_RANGE for gap in station.distances(at, enemies)) for at, near in aims]
        full = FULL_STAKE * game.setup.armies[side].points or 1.0
        for team, aim in zip(teams, stakes.allot(side, runners, threatened), strict=True):
            if aim >= 0:
                now, at_end = stakes.worth(side, aim, threatened[aim])
                weight = min(1.0, (now * (1 + stakes.turns_left) + at_end) / full)
                errands[team.id] = [*aims[aim][0], aims[aim][1], weight, now > 0]


def errand(game: Battle, model: Model) -> Errand | None:
    if not (row := game.memory(TeamErrands).by_team[model.team.id]):
        return None
    x, y, z, facing, radius, weight, scores_now = row
    return Errand((x, y, z, int(facing)), radius, weight, bool(scores_now))
