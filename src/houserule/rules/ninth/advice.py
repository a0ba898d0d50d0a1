"""Prospects for the decisions of shooting, charging and fighting, in any space."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import sqrt

from houserule.engine.adding import sum
from houserule.engine.cues import SLAIN, Forecast
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.rules.common import reach
from houserule.rules.common.reach import Threat
from houserule.rules.ninth import cues, rolls
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.appraisal import appraisal, aspect_of, hit_table, hits_of
from houserule.rules.ninth.attack import Attack, hit_roll, shots_of
from houserule.rules.ninth.attack_rules import move_of, stats_of
from houserule.rules.ninth.close_appraisal import close_appraisal, strike_worth, swing_worth
from houserule.rules.ninth.command import chance_of
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.orders import Order, strike_of
from houserule.rules.ninth.profiles import Weapon
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Clash, Shot, Strike, is_half_under
from houserule.rules.ninth.traits import LIGHT

SEAT_WORTH = 2.0
"""What each passenger adds to a transport's worth as a target."""


def threat(game: Battle, odds: Odds, unit: Unit) -> Threat:
    """A unit as it now stands, against the enemy army."""
    sketch: Threat | None = unit.sketch
    if game.state.amended and (standing := _standing(game, unit)) != unit.sketched_for:
        sketch, unit.sketched_for = None, standing
    if sketch is None:
        is_odd = game.state.has_odd_attacks
        ours = close_appraisal(game, odds, unit, unit.sketched_for[0]) if is_odd else appraisal(game, odds, unit.side)
        rows = {profile: stats_of(game, models[0]) for profile, models in unit.groups.items()}
        kits = [
            (ours.kits[unit.index, profile, stats], float(len(unit.groups[profile]))) for profile, stats in rows.items()
        ]
        sketch = unit.sketch = Threat(ours.curves, ours.rows, kits)
        sketch.row, sketch.worth = unit.index, unit.worth + SEAT_WORTH * unit.models[0].profile.capacity
        sketch.depth = sqrt(len(unit.models) - 1)
        sketch.speed = 1.5 + move_of(game, unit)
        sketch.scores = game.ask.secures_objectives(unit, False)
        if unit.keywords.isdisjoint((q.AIRCRAFT, q.BUILDING)):
            sketch.sure_charge, sketch.longest_charge = _charge_reach(game, odds, unit)
    return sketch


_DECLARED_WITHIN = 12.0


def _standing(game: Battle, unit: Unit) -> tuple[object, ...]:
    """All that house rules can change of a sketch while its unit stays as it is."""
    ask, amended = game.ask, game.state.amended
    return (
        ask.circumstances(unit.id, frozenset()),
        "charge_roll" in amended and game.shape(rolls.CHARGE, unit),
        "charge_range" in amended and ask.charge_range(unit, _DECLARED_WITHIN),
        "move" in amended and ask.move(unit, 6.0),
        "secures_objectives" in amended and ask.secures_objectives(unit, False),
    )


def _charge_reach(game: Battle, odds: Odds, unit: Unit) -> tuple[float, float]:
    """The gaps at which a charge is all but sure, and hopeless. They are 4" and 12.5" for 2D6."""
    roll, within = game.shape(rolls.CHARGE, unit), game.ask.charge_range(unit, _DECLARED_WITHIN)
    if roll == rolls.CHARGE and within == _DECLARED_WITHIN:
        return 4.0, 12.5
    key = _charge_reach, roll, within
    if key not in game.rules.cache:
        game.rules.cache[key] = _fitted_reach(odds, roll, within)
    found: tuple[float, float] = game.rules.cache[key]
    return found


def _fitted_reach(odds: Odds, roll: Roll, within: float) -> tuple[float, float]:
    totals = range(-1, round(within) + 1)
    chances = {total: charge_chance(odds, roll, total) for total in totals}
    sure = max([total for total in totals if chances[total] > 0.97], default=-1) + 1.0
    # The line between the two has the same area under it as the true chances.
    longest = 2 * (sum(chances.values()) - 0.75) - sure
    return min(sure, within), max(0.5, min(within + 0.5, max(sure + 0.5, longest)))


def charge_chance(odds: Odds, roll: Roll, needs: float) -> float:
    chance = chance_of(odds, roll, needs)
    return chance * (2 - chance) if roll.reroll == "failures" else chance


def _order_worth(game: Battle, odds: Odds, unit: Unit, order: Order, hits: dict[Hashable, float]) -> float:
    """By the built-in rules. `hits` keeps the weapon's hits between targets, where the target does not change them."""
    weapon, target, carriers, sighting = order
    middle = carriers[len(carriers) // 2]
    model, screened = unit.models[middle], sighting.screened[middle]
    stats, close = stats_of(game, model), 2 * sighting.ranges[middle] <= weapon.range
    if (key := (weapon, screened, aspect_of(weapon, target))) not in hits:
        strike = Strike(unit, [model], weapon, target, 1, stats.ballistic_skill, 0, close, screened)
        strike.target_size, strike.engaged = len(target.models), bool(unit.foes)
        hits[key] = hits_of(game, odds, strike)
    bursts = game.ask.bursts(Shot(unit, weapon, target, True), 1) if close else 1
    worths = hit_table(game, odds, unit.side).worths(weapon, weapon.strength_of(stats))[target.index]
    return len(carriers) * bursts * hits[key] * worths[2 * close + is_half_under(LIGHT, target, sighting.cover)]


def weigh_orders(
    game: Battle,
    odds: Odds,
    unit: Unit,
    possible: Sequence[Order],
    given: Sequence[Order],
    known: dict[Hashable, float],
) -> list[Prospect]:
    """Fire is worth less the more that is already meant for its target, and more if it may finish a unit off.

    `known` keeps what has been worked out while this unit declares its fire.
    """
    is_odd = game.state.has_odd_attacks

    def typical(order: Order) -> Strike:
        return strike_of(game, unit, order, order.carriers[len(order.carriers) // 2])

    def worth_of(order: Order, strike: Strike | None) -> float:
        if (key := (order.weapon, order.target, *order.carriers)) not in known:
            if is_odd:
                known[key] = len(order.carriers) * strike_worth(game, odds, strike or typical(order))
            else:
                known[key] = _order_worth(game, odds, unit, order, known)
        return known[key]

    coming = dict(game.ask.fire_on_its_way(unit.side, odds))
    for order in given:
        coming[order.target] = coming.get(order.target, 0.0) + worth_of(order, None)
    prospects = []
    for order in possible:
        weapon, target, strike = order.weapon, order.target, typical(order) if game.rules.foresees else None
        dealt, worth, before = worth_of(order, strike), target.worth + 1, coming.get(target, 0.0)
        share = _taken(before + dealt, worth) - _taken(before, worth)
        prize = game.state.space.importance(target) if share > 0.08 else 0.0
        prize += _bounty(game, target, _taken(before + dealt, worth))
        deals, risks, spends = share * (worth + 0.1 * target.profile.points), 0.0, 0.0
        if target.transport:
            deals *= min(1.0, _taken(coming.get(target.transport, 0.0), target.transport.worth + 1) ** 2)
        elif unit.foes and target not in unit.foes:
            deals *= 0.2
        if weapon.qualities or weapon.type == "grenade":
            firer = unit.models[order.carriers[0]].wounds * unit.wound_points
            risks = len(order.carriers) * firer * weapon.shots.mean / 4 * (q.OVERHEAT in weapon.qualities)
            spends = 0.08 * firer * (weapon.type == "grenade") + 3 * (q.ONE_SHOT in weapon.qualities)
        prospect = Prospect(deals, risks, prize * share, 0.0, 0.0, spends, min(order.sighting.ranges))
        prospects.append(_foreseen(game, odds, strike, order, given, prospect) if strike else prospect)
    return prospects


class _RollsToCome(Mapping[str, tuple[float, float]]):
    """For a forecast. Few rules ask about the rolls to hit and wound, so they are worked out only then."""

    def __init__(self, game: Battle, odds: Odds, strike: Strike, firers: int, slain: float) -> None:
        self._game, self._odds, self._strike, self._firers, self._slain = game, odds, strike, firers, slain

    def __iter__(self) -> Iterator[str]:
        return iter((rolls.HIT.name, rolls.WOUND.name, SLAIN))

    def __len__(self) -> int:
        return 3

    def __getitem__(self, name: str) -> tuple[float, float]:
        if name == SLAIN:
            return self._slain, 1.0
        if name not in (rolls.HIT.name, rolls.WOUND.name):
            raise KeyError(name)
        game, odds, strike = self._game, self._odds, self._strike
        times, shots = shots_of(game, strike)
        count, hits = self._firers * times * shots.mean, odds.chance(hit_roll(game, strike))
        return (count, hits) if name == rolls.HIT.name else (count * hits, odds.chance(Attack(strike).wound_roll(game)))


def _foreseen(
    game: Battle, odds: Odds, strike: Strike, order: Order, given: Sequence[Order], prospect: Prospect
) -> Prospect:
    made = _RollsToCome(game, odds, strike, len(order.carriers), _models_in(order.target, prospect.deals))
    prospect = game.ask.foreseen(Forecast(odds, cues.FIRES, strike, made), prospect)
    if any(other.target is order.target for other in given):
        return prospect
    return game.ask.foreseen(Forecast(odds, cues.SHOOTS, Clash(strike.attacker, order.target)), prospect)


def _bounty(game: Battle, target: Unit, share: float) -> float:
    """What a user's mission pays for a unit, of which so large a share is about to be destroyed."""
    written = game.state.space.written
    return written.stakes.bounty(target.worth, min(1.0, share)) if written else 0.0


def _models_in(unit: Unit, points: float) -> float:
    return len(unit.models) * min(1.0, points / (unit.worth or 1.0))


def _taken(dealt: float, worth: float) -> float:
    """The share of a unit that so much expected damage takes off it, allowing for overkill."""
    share = dealt / worth
    return share / sqrt(1 + share * share)


def fire_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """Of shots that have been declared."""
    if game.state.has_odd_attacks:
        return strike_worth(game, odds, strike)
    each = hit_table(game, odds, strike.attacker.side).of(strike, bool(strike.cover))
    return strike.count * hits_of(game, odds, strike) * each


def overwatch_worth(game: Battle, odds: Odds, unit: Unit, charger: Unit, faces: int) -> float:
    """A usual shot hits on about four faces of the die."""
    gap = game.state.space.gap(unit.models, charger.models)
    has_flamers = any(
        q.AUTO_HIT in mode.qualities for profile in unit.groups for arm in profile.arms for mode in arm.modes
    )
    dealt = threat(game, odds, unit).fire(charger.index, reach.STILL, reach.CLEAR, gap)
    return 1.3 * min(charger.worth, dealt * (0.6 if has_flamers else faces / 4))


def blows_worth(game: Battle, odds: Odds, model: Model, weapon: Weapon, target: Unit) -> float:
    if game.state.has_odd_attacks or not model.wounds:
        return min(target.worth, swing_worth(game, odds, model, stats_of(game, model), weapon, target))
    ours = appraisal(game, odds, model.unit.side)
    return min(
        target.worth,
        ours.blows(ours.kits[model.unit.index, model.profile, stats_of(game, model)], weapon, target.index),
    )


def first_blow_worth(game: Battle, odds: Odds, unit: Unit) -> float:
    """What it saves to strike before the chargers that have yet to."""
    own = threat(game, odds, unit)
    waiting = [threat(game, odds, foe) for foe in unit.foes if st.FOUGHT not in foe.statuses]
    return max(
        [own.blows(foe, True) * foe.blows(own, True) * (1 / (1 + foe.worth) + 1 / (1 + own.worth)) for foe in waiting],
        default=0.0,
    )


def weigh_charge(
    game: Battle,
    odds: Odds,
    unit: Unit,
    target: Unit,
    needs: Callable[[], float] | None = None,
    rivals: Sequence[Prospect] = (),
) -> Prospect:
    """An engaged unit cannot shoot as it likes, which counts for the target and against the charger.

    A character that can hardly hurt its target gives up its bodyguard's protection for nothing, and a transport holds
    up its passengers. `needs` measures the way round whatever is between. That is slow, and is left out if even the
    straight way gains nothing, or less in every part than one of the `rivals`.
    """
    own, enemy, space = threat(game, odds, unit), threat(game, odds, target), game.state.space
    gap = space.gap(unit.models, target.models)
    gain = own.charge_gain(enemy) + 0.4 * enemy.blows(own, False) * bool(target.foes)
    silenced = 0.5 * (not target.foes) * enemy.fire(own.row, reach.STILL, reach.CLEAR, 6.0)
    silenced *= q.TITANIC not in target.keywords and enemy.blows(own, False) < own.worth
    far = [own.fire(each.index, reach.STILL, reach.CLEAR, 27.0) for each in game.state.fielded(target.side)]
    fire = max(own.fire(enemy.row, reach.STILL, reach.CLEAR, 6.0), *far)
    muted = 0.4 * fire * (own.blows(enemy, True) < enemy.worth)
    share = own.blows(enemy, True) / (1 + enemy.worth)
    contests = own.scores or len(unit.ids) > len(target.ids)
    progress = space.importance(target) * (0.3 * contests + share) - 0.3 * space.importance(unit)
    progress += share * _bounty(game, target, share)
    exposed = 0.2 * own.worth * (q.CHARACTER in unit.keywords and not unit.is_big and share < 0.1)
    exposed += 0.3 * sum([rider.worth for rider in unit.passengers])
    roll = game.shape(rolls.CHARGE, unit)

    def by_way_of(inches: float) -> Prospect:
        chance = charge_chance(odds, roll, inches)
        prospect = Prospect(gain - muted - exposed, 0.0, progress, 0.0, silenced, 0.5, gap, chance)
        return _charge_foreseen(game, odds, Clash(unit, target, True), own.blows(enemy, True), prospect)

    straight = by_way_of(gap - game.ask.engagement_range(None, 0.0))
    is_tempting = straight.deals + straight.progress + straight.statuses > 0 or straight.spends < 0
    if not needs or not is_tempting or any(_outdoes(rival, straight) for rival in rivals):
        return straight
    return by_way_of(needs())


def _outdoes(one: Prospect, other: Prospect) -> bool:
    """Whatever a bot's weights, and however much less likely the other may turn out to be."""
    parts = (one.deals, other.deals), (one.progress, other.progress), (one.statuses, other.statuses)
    return one.spends <= other.spends and all(
        one.chance * ours >= max(0.0, other.chance * theirs) for ours, theirs in parts
    )


def _charge_foreseen(game: Battle, odds: Odds, clash: Clash, blows: float, prospect: Prospect) -> Prospect:
    if not game.rules.foresees:
        return prospect
    chance = prospect.chance
    slain = _models_in(clash.target, blows) if chance else 0.0
    prospect = game.ask.foreseen(Forecast(odds, cues.CHARGES, clash, {SLAIN: (slain, chance)}), prospect)
    return game.ask.foreseen(Forecast(odds, cues.CHARGES_AT, clash), prospect)
