"""The prospects of a model's moves. Attacks' worth comes from the rules; the rest are rules of thumb."""

from bisect import bisect_left

from houserule.engine.prospects import Odds, Prospect
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.appraisal import NO_GRENADE, Grenade, matchups, worth
from houserule.rules.forgotten.coherence import Coherence
from houserule.rules.forgotten.heights import Climbing, Jumping, fall_attack
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import scores, turns_left
from houserule.rules.forgotten.paces import MovePlan
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.state import DOWN, HOLDING, NORMAL, SHOWN, SPRINT, STATIONARY, Model, Pace
from houserule.rules.forgotten.stats import physique_test
from houserule.rules.forgotten.subjects import Stance
from houserule.rules.forgotten.written_missions import Errand
from houserule.table.station import FAR, Place, View

# Shares of the model's points.
CLOSING = 0.03
"""For each inch nearer to the enemy, when there is nothing else to fight for."""
EAGERNESS = (0.5, 1.3)
"""What that is multiplied by for the side that is ahead, and for the one behind."""
APPROACH = 0.035
"""For each inch nearer to the objective."""
LATENESS = 0.1
"""For each inch by which it would fail to reach the objective in time."""
AT_OBJECTIVE = (1.5, 0.3, 0.1)
"""In the last turn, the one before, and any other."""
SCORING_NOW = 0.6
"""At an objective that scores at the end of this turn."""
STRAYING = 0.08
SHELTER = 0.02

LEISURE, TURNS_TO_SPARE = 0.5, 5
"""What ground gained counts for while so many turns are left."""
CAUGHT = 2.5
"""How much worse it is to end a sprint under guns, with no shot to thin them first."""
ATTENTION = (0.5, 0.3, 0.2)
"""How much of their fire the nearest enemies in view are expected to give this model."""

Views = list[View]
Best = tuple[float, bool]
"""An attack's worth, and whether it flashes."""

_new = tuple.__new__


def has_grenade(model: Model) -> bool:
    for weapon in model.weapons:  # noqa: SIM110
        if weapon.kind == "grenade":
            return True
    return False


def prize_share(errand: Errand, turns_left: int) -> float:
    """What a model earns by being at its errand's place, as a share of its points."""
    return errand.weight * max(AT_OBJECTIVE[min(turns_left, 2)], SCORING_NOW * errand.scores_now)


def _eagerness(game: Battle, side: int) -> float:
    """A side that has the greater toll can wait, and one that is behind must come on."""
    tolls = scores(game)
    return 1.0 if tolls[0] == tolls[1] else EAGERNESS[tolls[side] < tolls[1 - side]]


def _grenade_threat(game: Battle, odds: Odds, plan: MovePlan) -> tuple[Grenade, list[int]]:
    """That of the nearest enemy who has one, and the friends who could share its blast: not mates yet to move."""
    state, model, station = game.state, plan.model, game.state.station
    if not (throwers := [each.id for each in state.sides[1 - model.side] if has_grenade(each) and not each.harm]):
        return NO_GRENADE, []
    gap, number = min(zip(station.distances(station.pose(model.id), throwers), throwers, strict=True))
    grenade = matchups(game, odds)[number][model.id].grenade
    if not grenade.worth or gap > grenade.range + max(plan.allowances.values()):
        return NO_GRENADE, []
    others = [each.id for each in state.sides[model.side] if each.team is not model.team or each.harm]
    return grenade, others + [mate.id for mate in plan.mates]


def weigh_moves(game: Battle, odds: Odds, plan: MovePlan, may_attack: bool = True) -> list[Prospect]:
    state, model, held = game.state, plan.model, plan.held
    table, models, light = matchups(game, odds), state.models, state.station.light
    ours, me, points = table[model.id], model.id, model.profile.points
    within, grenade, shining = game.rules[Cover].within, has_grenade(model), model.is_shining
    may_attack = may_attack and game.ask.may_attack(Stance(model, STATIONARY, held), True)
    coherence = game.rules[Coherence]
    leash = coherence.inches if plan.mates and Coherence in game.rules else FAR
    is_strict = coherence.contact == "every-mate"
    errand, left = plan.errand, turns_left(game)
    radius, prize, stake = (
        (errand.radius, prize_share(errand, left) * points, errand.weight * points) if errand else (0, 0, 0)
    )
    in_time = radius + left * plan.allowances.get(NORMAL, 0.0)
    closing = 0.0 if errand or not left else CLOSING * points * _eagerness(game, model.side)
    approach = APPROACH
    if left >= TURNS_TO_SPARE:
        approach, closing = LEISURE * approach, LEISURE * closing
    was_shown = held and SHOWN in model.statuses

    def best_attack(views: Views, pace: Pace) -> Best:
        best = (0.0, False)
        for number, out, back in views:
            inches, _, cover, fog, is_lit, _, off_facing, off_its_facing = out
            enemy, mine, in_cover = models[number], ours[number], cover <= within
            if inches > mine.senses and (
                off_facing > mine.half_arc
                or inches > mine.sight[light, is_lit, fog, in_cover, enemy.pace, SHOWN in enemy.statuses]
            ):
                continue
            theirs = table[number][me]
            unseen = inches > theirs.senses and (
                off_its_facing > theirs.half_arc
                or inches > theirs.sight[light, back.is_lit or shining, fog, back.cover <= within, pace, was_shown]
            )
            band = bisect_left(mine.edges, inches)
            found = mine.best[band, pace, held, in_cover, off_its_facing > 90, unseen, enemy.harm == DOWN, grenade]
            if found[0] > best[0]:
                best = found
        return best

    def fire_drawn(views: Views, pace: Pace, is_shown: bool) -> float:
        risks = 0.0
        for (number, _out, back), attention in zip(views, ATTENTION):  # noqa: B905
            inches, _, cover, fog, is_lit, _, _, off_facing = back
            theirs, in_cover = table[number][me], cover <= within
            seen_at = theirs.sight[light, is_lit or shining, fog, in_cover, pace, is_shown]
            if inches > seen_at and inches > theirs.senses:
                # It may yet come near enough to see.
                attention *= 0.4 if inches - theirs.stride <= seen_at else 0.05
            elif HOLDING in models[number].statuses and not held:
                attention *= 1.3
            if off_facing > 90:
                attention, in_cover = 1.2 * attention, False
            risks += attention * theirs.threat[int(inches) + 1, in_cover]
        return risks

    (throw, blast, burst), friends = _grenade_threat(game, odds, plan)
    prospects = []
    for place, pace in plan.moves:
        views = place.views
        deals, flashes = best_attack(views, pace) if views and may_attack else (0.0, False)
        risks = fire_drawn(views, pace, flashes or was_shown) if views else 0.0
        if views and not deals and pace == SPRINT:
            risks *= CAUGHT
        if friends and place.nearest_enemy <= throw:
            risks += burst * min(2, sum([gap <= blast for gap in state.station.distances(place.pose, friends)]))
        distance = min(place.to_goals[-1], 100.0)
        later, progress = -closing * distance, 0.0
        if errand:
            if distance <= radius:
                progress = prize
            else:
                progress = -stake * (approach * (distance - radius) + LATENESS * max(0.0, distance - in_time))
        if not views and place.cover <= within:
            later += SHELTER * points
        spends = STRAYING * points if (place.farthest_mate if is_strict else place.nearest_mate) > leash else 0.0
        prospects.append(_new(Prospect, (deals, risks, progress, later, 0.0, spends, distance, 1.0)))
    staying = prospects[0]
    for index, (place, pace) in enumerate(plan.moves):
        if place.is_risky:
            prospects[index] = _gamble(game, odds, plan, place, pace, prospects[index], staying)
    return prospects


def _gamble(
    game: Battle, odds: Odds, plan: MovePlan, place: Place, pace: Pace, arrived: Prospect, staying: Prospect
) -> Prospect:
    """A move that takes a test. One that fails is supposed to gain nothing."""
    model, limits = plan.model, plan.limits
    tests = (rolls.CLIMB, place.climb, 0), (rolls.DROP, place.drop, limits.free_drop)
    chance = 1.0
    for roll, size, free in (*tests, (rolls.JUMP, place.jump, limits.free_jump)):
        if size > free:
            chance *= odds.chance(physique_test(game, roll, model))
    can_fall = place.drop > limits.free_drop or (
        place.jump > limits.free_jump and game.rules[Jumping].on_failure == "fall"
    )
    fall = fall_attack(game, model, place.fall) if can_fall else None
    injury = (1 - chance) * worth(game, odds, fall) if fall else 0.0
    if place.climb and place.length > plan.allowances[pace] * game.rules[Climbing].move_left:
        chance /= 2
    return arrived._replace(
        deals=chance * arrived.deals,
        progress=chance * arrived.progress + (1 - chance) * staying.progress,
        later=chance * arrived.later + (1 - chance) * staying.later,
        spends=arrived.spends + injury,
    )
