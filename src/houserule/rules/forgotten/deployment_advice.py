"""The prospects of the places where a team might deploy."""

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.forgotten.appraisal import matchups
from houserule.rules.forgotten.heights import limits_of
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import objective
from houserule.rules.forgotten.move_advice import APPROACH
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.state import STATIONARY, Model
from houserule.table.station import Pose

SHOT_FIRST = 0.5
"""The chance that an enemy with a line to a deployed model fires before it has acted."""
JAM = 0.06
"""What it costs to start beside another team, and so queue for its door, as a share of a team's points."""
ELBOW_ROOM = 4.0


def weigh_deployments(game: Battle, odds: Odds, models: list[Model], ways: list[list[Pose]]) -> list[Prospect]:
    """Near the objective by the way that must be walked, out of the enemy's lines of fire, and clear of other teams."""
    state, station, lead = game.state, game.state.station, models[0]
    side, points, limits = lead.side, sum([model.profile.points for model in models]), limits_of(game, lead)
    friends = [each.id for each in state.sides[side] if station.is_placed(each.id)]
    foes, table, within = state.sides[1 - side], matchups(game, odds), game.rules[Cover].within
    doors = station.ways_into(1 - side)
    # An enemy that has yet to deploy is looked for along the middle of its zone.
    watchers = [(each.id, station.pose(each.id)) for each in foes if station.is_placed(each.id) and not each.member]
    watchers = watchers or [(foes[0].id, door) for door in doors]
    goals = (station.objectives if game.setup.written or objective(game) else ()) or doors[1:2]
    prospects = []
    for poses in ways:
        risks = 0.0
        for number, watcher in watchers:
            line, theirs = station.line(watcher, poses[0]), table[number][lead.id]
            in_cover = line.cover <= within
            showing = station.light, line.is_lit, line.crosses_fog, in_cover, STATIONARY, False
            if line.is_clear and line.distance <= theirs.sight[showing]:
                risks += SHOT_FIRST * len(foes) / len(watchers) * theirs.threat[int(line.distance) + 1, in_cover]
        route = min(100.0, *[station.route_length(poses[0], goal, limits) for goal in goals])
        is_crowded = any(gap < ELBOW_ROOM for gap in station.distances(poses[0], friends))
        prospects.append(Prospect(risks=risks, progress=-APPROACH * route * points, spends=JAM * points * is_crowded))
    return prospects
