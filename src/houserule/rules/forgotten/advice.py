"""The prospects of naming, holding, forcing, interrupting and switching a light."""

from bisect import bisect_left

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.appraisal import Matchup, matchups
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import objective, scores, turns_left
from houserule.rules.forgotten.move_advice import has_grenade, prize_share
from houserule.rules.forgotten.paces import MovePlan
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.state import DOWN, HOLDING, NORMAL, SHOCKED, SHOWN, STATIONARY, Model, Team
from houserule.rules.forgotten.stats import quality_test
from houserule.table.station import FAR, Line

AMBUSH = 0.6
"""The chance that a hold gets its shot at an enemy who is near, free to come on, and bound to."""
UNSOUGHT = 0.12
"""What that is multiplied by if the enemy has no need to come."""
CONTACT_RANGE = 10.0
"""An enemy that could move to within this may well walk into view."""


def _shot(game: Battle, matchup: Matchup, model: Model, enemy: Model, line: Line, held: bool) -> float:
    """The best attack from where a model stands, or after a held move. It is not asked whether it can turn."""
    in_cover = line.cover <= game.rules[Cover].within
    showing = game.state.station.light, line.is_lit, line.crosses_fog, in_cover, enemy.pace, SHOWN in enemy.statuses
    if line.distance > matchup.senses and line.distance > matchup.sight[showing]:
        return 0.0
    look = held, in_cover, line.off_target_facing > 90, False, enemy.harm == DOWN, has_grenade(model)
    still = matchup.best[bisect_left(matchup.edges, line.distance), STATIONARY, *look][0]
    if not held:
        return still
    return max(still, matchup.best[bisect_left(matchup.edges, line.distance - matchup.held_stride), NORMAL, *look][0])


def shots_now(game: Battle, odds: Odds, team: Team) -> float:
    """What a team could do without moving, judged by one of its members."""
    state = game.state
    able = [model for model in team.models if not model.harm and SHOCKED not in model.statuses]
    if not able:
        return 0.0
    model, station = able[0], state.station
    ours = matchups(game, odds)[model.id]
    best = 0.0
    for number, line in station.in_view(station.pose(model.id), [enemy.id for enemy in state.sides[1 - team.side]])[:3]:
        best = max(best, _shot(game, ours[number], model, state.models[number], line, False))
    return best * len(able)


def weigh_naming(game: Battle, odds: Odds, teams: list[Team]) -> list[Prospect]:
    """A team with a shot goes first, and then one with far to go. Being named would end a hold that may yet pay."""
    station, prize = game.state.station, objective(game)
    enemies = [enemy.id for enemy in game.state.sides[1 - teams[0].side]]
    prospects = []
    for team in teams:
        standing = team.standing
        lead = (standing or [model for model in team.models if model.harm == DOWN])[0]
        points = sum([model.profile.points for model in standing])
        gaps = station.distances(prize, [lead.id]) if prize else station.distances(station.pose(lead.id), enemies)
        way = min(*gaps, 15.0)
        prospects.append(
            Prospect(
                deals=shots_now(game, odds, team),
                later=0.01 * way * points,
                spends=0.05 * points if HOLDING in lead.statuses and way < CONTACT_RANGE else 0.0,
                chance=odds.chance(quality_test(game, rolls.ACTIVATION, team)),
            )
        )
    return prospects


def weigh_orders(game: Battle, odds: Odds, team: Team, plan: MovePlan, moves: list[Prospect]) -> list[Prospect]:
    """Acting and holding, judged by the first member's moves."""
    state, model, standing = game.state, plan.model, team.standing
    count, stay = len(standing), moves[0]
    best = max(moves, key=lambda move: move.deals + move.progress + 0.7 * move.later - 0.6 * move.risks - move.spends)
    acting = Prospect(
        deals=max(count * best.deals, _others_shots(game, odds, standing[1:])),
        risks=count * (best.risks - stay.risks),
        progress=count * (best.progress - stay.progress) + _stragglers(game, plan, standing[1:]),
        later=count * (best.later - stay.later),
        statuses=sum([0.2 * each.profile.points for each in standing if SHOCKED in each.statuses]),
    )
    station, table = state.station, matchups(game, odds)
    enemies = [enemy for enemy in state.sides[1 - team.side] if not enemy.harm]
    ambush = 0.0
    for enemy, line in zip(enemies, station.lines(station.pose(model.id), [each.id for each in enemies]), strict=True):
        mine = table[model.id][enemy.id]
        if line.distance <= mine.senses or line.off_facing <= mine.half_arc:
            is_near = line.distance - table[enemy.id][model.id].stride <= CONTACT_RANGE
            ambush = max(ambush, mine.ambush * (0.08 if not is_near else 0.3 if HOLDING in enemy.statuses else AMBUSH))
    if not _is_sought(game, plan):
        ambush *= UNSOUGHT
    if not turns_left(game) and all(state.teams[n].side == team.side for n in state.agenda.queue or ()):
        ambush = 0.0
    # A shot that is there now is better taken now: a held one is hurried, and may come too late.
    return [acting, Prospect(deals=0.0 if stay.deals else count * ambush, distance=FAR)]


def _is_sought(game: Battle, plan: MovePlan) -> bool:
    """Whether the enemy must come to a model: it covers the objective or, with none, its side is ahead."""
    if errand := plan.errand:
        return plan.here.to_goals[-1] <= errand.radius + 2
    tolls, side = scores(game), plan.model.side
    return tolls[side] > tolls[1 - side]


def _others_shots(game: Battle, odds: Odds, models: list[Model]) -> float:
    state, total = game.state, 0.0
    for model in models:
        enemies = [enemy.id for enemy in state.sides[1 - model.side]]
        for number, line in state.station.in_view(state.station.pose(model.id), enemies)[:1]:
            total += _shot(game, matchups(game, odds)[model.id][number], model, state.models[number], line, False)
    return total


def _stragglers(game: Battle, plan: MovePlan, models: list[Model]) -> float:
    """What the rest of a team would gain by following its first member to the objective."""
    if not (errand := plan.errand) or not models:
        return 0.0
    prize = prize_share(errand, turns_left(game))
    gaps = game.state.station.distances(errand.place, [model.id for model in models])
    return sum([prize * each.profile.points for each, gap in zip(models, gaps, strict=True) if gap > errand.radius])


def weigh_forcing(game: Battle, odds: Odds, own: Prospect, enemy: Team) -> Prospect:
    """Making an enemy act pays when it has nothing to do. The forcing team must pass another test to act."""
    theirs = shots_now(game, odds, enemy)
    wasted = 0.0 if theirs else 0.05 * sum([model.profile.points for model in enemy.standing])
    return Prospect(0.8 * own.deals, theirs + own.risks, own.progress, own.later, wasted, distance=FAR)


def weigh_reaction(game: Battle, odds: Odds, team: Team, holders: list[Model], actor: Model) -> list[Prospect]:
    """Waiting and reacting. A hold is worth keeping only for a better shot, and only until the team is named."""
    state, table = game.state, matchups(game, odds)
    lines = state.station.lines_to([holder.id for holder in holders], state.station.pose(actor.id))
    deals = keeps = 0.0
    for holder, line in zip(holders, lines, strict=True):
        matchup = table[holder.id][actor.id]
        keeps += matchup.ambush
        if line.is_clear and SHOCKED not in holder.statuses:
            deals += _shot(game, matchup, holder, actor, line, True)
    patience = 0.1 if team.id in (state.agenda.queue or ()) else 0.35
    return [Prospect(), Prospect(deals, spends=patience * keeps + 1e-6)]


def weigh_light(game: Battle, odds: Odds, bearer: Model) -> Prospect:
    """Having it on: whom it would show of the enemy, against whom it would show of its own side."""
    state, station = game.state, game.state.station
    here, radius = station.pose(bearer.id), bearer.profile.light
    shown = [0.0, 0.0]
    for side, models in enumerate(state.sides):
        near = station.in_view(here, [model.id for model in models if model is not bearer and not model.harm])
        lit = [state.models[number] for number, line in near if line.distance <= radius]
        for model in (*lit, bearer) if side == bearer.side else lit:
            shown[side] += _exposure(game, odds, model)
    return Prospect(deals=shown[1 - bearer.side], risks=shown[bearer.side], spends=1e-6)


def _exposure(game: Battle, odds: Odds, model: Model) -> float:
    """The best shot at a model that only a light on it would allow."""
    state, table, best = game.state, matchups(game, odds), 0.0
    enemies = [enemy for enemy in state.sides[1 - model.side] if not enemy.harm]
    lines = state.station.lines_to([enemy.id for enemy in enemies], state.station.pose(model.id))
    for enemy, line in zip(enemies, lines, strict=True):
        if line.is_clear:
            matchup = table[enemy.id][model.id]
            lit, unlit = (_shot(game, matchup, enemy, model, line._replace(is_lit=on), False) for on in (True, False))
            best = max(best, lit - unlit)
    return best
