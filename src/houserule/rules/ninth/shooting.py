"""The Shooting phase: a unit declares a target for each of its weapons, and then they are resolved target by target."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Rule, rule
from houserule.rules.common.house_rules import weighing_up
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import advice, cues, rolls
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack import shots_of, wield
from houserule.rules.ninth.attack_rules import stats_of
from houserule.rules.ninth.casualties import carry_out, remove, settle_fallen
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.house_rules import PERMISSIONS
from houserule.rules.ninth.orders import Order, strikes_by_model, those_allowed
from houserule.rules.ninth.profiles import NEVER, Arm, Bracket, Weapon
from houserule.rules.ninth.space import Sighting
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Shot, Strike, Targeting
from houserule.rules.ninth.turns import acting_units, begin_phase
from houserule.rules.ninth.weapons import Grenade, is_clear

HOLD_FIRE: Option[Any] = Option("hold-fire", None, "Hold fire")
_RANKS = {"grenade": 0, "pistol": 2}


class Battery(NamedTuple):
    """All of a unit's copies of one weapon, with the place in the unit of the model that carries each."""

    name: str
    modes: list[Weapon]
    carriers: list[int]


class Aiming(NamedTuple):
    """What a choice of target is about: one battery, after the orders that the unit has already been given."""

    battery: Battery
    orders: list[Order]


def batteries_of(unit: Unit) -> list[Battery]:
    """Grenades come first and pistols last, since a model that uses either fires nothing else."""
    batteries: dict[tuple[str, Weapon], Battery] = {}
    for place, model in enumerate(unit.models):
        spent = list(model.spent) if model.spent else None
        for arm in model.profile.arms:
            if spent and arm.name in spent:
                spent.remove(arm.name)
            elif battery := batteries.get((arm.name, arm.modes[0])):
                battery.carriers.append(place)
            else:
                batteries[arm.name, arm.modes[0]] = Battery(arm.name, _ranged(arm), [place])
    return sorted(
        [each for each in batteries.values() if each.modes], key=lambda each: _RANKS.get(each.modes[0].type, 1)
    )


def _ranged(arm: Arm) -> list[Weapon]:
    return [mode for mode in arm.modes if mode.type != "melee"]


def find_targets(game: Battle, unit: Unit, reach: float, blind: bool) -> dict[Unit, Sighting]:
    """The enemy units that a unit could declare fire at, nearest first. With `blind` it need not see them."""
    space = game.state.space
    near = [enemy for gap, enemy in space.by_distance(unit, game.state.fielded(1 - unit.side)) if gap <= reach]
    targets = {}
    for enemy in near:
        sighting = space.sighting(unit, enemy)
        is_seen = any(sighting.sees)
        if (is_seen or blind) and game.ask.may_target(Targeting(unit, enemy, is_seen, near), True):
            targets[enemy] = sighting
    return targets


Finder = Callable[[Battle, Unit, float, bool], dict[Unit, Sighting]]


def declare_fire(game: Battle, unit: Unit, find: Finder = find_targets, overwatch: int = 0) -> Step[list[Strike]]:
    """All of a unit's shooting, as its owner declares it and frozen as it then stands, in order of target."""
    batteries = batteries_of(unit)
    if not batteries or not (overwatch or game.ask.may_shoot(unit, True)):
        return []
    modes = [mode for battery in batteries for mode in battery.modes]
    with game.supposing:
        if "weapon_used" in game.state.amended:
            enemies = game.state.fielded(1 - unit.side)
            modes += [game.ask.weapon_used(Shot(unit, mode, enemy), mode) for mode in modes for enemy in enemies]
        blind = any(mode.qualities and not game.ask.needs_sight(Shot(unit, mode, unit), True) for mode in modes)
    sightings = find(game, unit, max([mode.range for mode in modes]), blind)
    orders: list[Order] = []
    fired: dict[int, str] = {}
    in_sight: dict[Unit, Sequence[float]] = {}
    weighed: dict[Hashable, float] = {}
    while batteries and sightings:
        battery = batteries.pop(0)
        possible = weighing_up(game, partial(possible_orders, game, unit, battery, sightings, in_sight, fired, orders))
        if not possible:
            continue

        def foresight(odds: Odds, possible: list[Order] = possible) -> Sequence[Prospect]:
            return [Prospect(distance=1e5), *advice.weigh_orders(game, odds, unit, possible, orders, weighed)]

        options = [HOLD_FIRE, *[Option("shoot", order, order.target.name, True) for order in possible]]
        order = yield from Choose(
            Targets.id, unit.side, "shoot", options, unit=unit.id, foresight=foresight, about=Aiming(battery, orders)
        )
        if order:
            orders.append(order)
            fired |= dict.fromkeys(order.carriers, _hand(order.weapon))
            if q.ONE_SHOT in order.weapon.qualities:
                for place in order.carriers:
                    unit.models[place].spent.append(battery.name)
            if len(order.carriers) < len(battery.carriers) and order.weapon.type != "grenade":
                # Those that cannot reach or see this target may fire at another.
                rest = [place for place in battery.carriers if place not in order.carriers]
                batteries.insert(0, Battery(battery.name, battery.modes, rest))
    if not orders:
        return []
    auras = game.ask.auras(unit, ())
    targets = list(
        dict.fromkeys(
            [*(order.target for order in orders if order.target in unit.foes), *(order.target for order in orders)]
        )
    )
    strikes = [
        strike
        for target in targets
        for order in orders
        if order.target is target
        for strike in _freeze(game, unit, order)
    ]
    for strike in strikes:
        strike.auras, strike.overwatch = auras, overwatch
    return (yield from cues.cue_fire(game, unit, strikes)) if game.state.amended else strikes


def _hand(weapon: Weapon) -> str:
    """A model fires its pistols, or one grenade, or all its other weapons."""
    return weapon.type if weapon.type in _RANKS else "other"


def possible_orders(
    game: Battle,
    unit: Unit,
    battery: Battery,
    sightings: dict[Unit, Sighting],
    in_sight: dict[Unit, Sequence[float]],
    fired: dict[int, str],
    orders: list[Order],
) -> list[Order]:
    ask, amended, possible = game.ask, game.state.amended, []
    is_choosy, aimed_at = not amended.isdisjoint(PERMISSIONS), [order.target for order in orders]
    for weapon in battery.modes:
        hand = _hand(weapon)
        throws = game.rules[Grenade].throwers - list(fired.values()).count(hand) if hand == "grenade" else None
        if throws is not None and throws <= 0:
            continue
        free = [place for place in battery.carriers if fired.get(place, hand) == hand] if fired else battery.carriers
        if throws:
            # The commonest models throw, so that a special weapon is not given up.
            free = [place for place in dict.fromkeys(free[::-1]) if place not in fired]
            if len(unit.groups) > 1:
                free.sort(key=lambda place: -len(unit.groups[unit.models[place].profile]))
        free = [place for place in free if unit.models[place].profile.brackets[0].ballistic_skill < NEVER]
        used = weapon
        for target, sighting in sightings.items() if free else ():
            ranges, sees = sighting.ranges, sighting.sees
            if "weapon_used" in amended:
                used = ask.weapon_used(Shot(unit, weapon, target), weapon)
            least, most = used.least_range, used.range
            if min(ranges) > most or is_torn(target, aimed_at):
                continue
            shot = Shot(unit, used, target)
            if not is_choosy and not ask.can_fire(shot, True):
                continue
            blind = not ask.needs_sight(shot, True)
            if not blind and any(sees):
                # One and the same model must be in range and in sight.
                if target not in in_sight:
                    in_sight[target] = game.state.space.ranges_in_sight(unit, target, sighting)
                ranges = in_sight[target]
            able = [place for place in free if least <= ranges[place] <= most and (blind or sees[place])]
            if able and is_choosy:
                able = those_allowed(game, Order(used, target, able, sighting), unit)
            if able:
                possible.append(Order(weapon, target, able[:throws], sighting))
    return possible


def is_torn(target: Unit, others: Iterable[Unit]) -> bool:
    """No unit fires at both a transport and those inside it."""
    return bool(target.passengers or target.transport) and any(
        other is target.transport or other.transport is target for other in others
    )


def _freeze(game: Battle, unit: Unit, order: Order) -> list[Strike]:
    if game.state.has_odd_attacks:
        return strikes_by_model(game, unit, order)
    weapon, target, carriers, (ranges, sees, screened, cover) = order
    alike: dict[tuple[Bracket, bool, bool], list[Model]] = {}
    half, unseen = weapon.range / 2, not any(sees)
    is_blind = not all(map(sees.__getitem__, carriers))
    tells_range = weapon.type == "rapid-fire" or bool(weapon.qualities)
    for place in carriers:
        model = unit.models[place]
        key = stats_of(game, model), tells_range and ranges[place] <= half, screened[place]
        alike.setdefault(key, []).append(model)
    strikes: dict[tuple[object, ...], Strike] = {}
    gap = min(ranges)
    for (stats, close, is_screened), models in alike.items():
        shot = Shot(unit, weapon, target, close)
        if unit.foes or is_blind or st.ADVANCED in unit.statuses or weapon.type in _RANKS:
            # Asked in earnest, so that the rules that allow it are counted.
            game.ask.can_fire(shot, True)
            game.ask.needs_sight(shot, True)
            game.note(weapon.type if weapon.type in _RANKS else Targets.id)
        count = len(models) * game.ask.bursts(shot, 1)
        numbers = (
            stats.ballistic_skill,
            weapon.strength_of(stats),
            close and bool(weapon.qualities),
            is_screened,
            unseen,
        )
        if same := strikes.get(numbers):
            same.models, same.count = same.models + models, same.count + count
        else:
            strikes[numbers] = Strike(
                unit, models, weapon, target, count, *numbers, bool(unit.foes), 0, len(target.models), (), cover, gap
            )
    return list(strikes.values())


def fire(game: Battle, strike: Strike) -> Step[list[Model]]:
    """Resolves declared shots, and gives the firers that their weapons will kill.

    An engaged unit's shots at others are lost unless all that engaged it is dead by now.
    """
    unit = strike.attacker
    if strike.engaged and unit.foes and strike.target not in unit.foes:
        return []
    if strike.weapon.strength.dice:
        strike.strength = game.roll_amount(rolls.STAT, strike.weapon.strength, unit, unit.id)
    firers = list(dict.fromkeys(strike.models[::-1]))
    with game.supposing:
        times, shots = shots_of(game, wield(game, strike))
    has_one_shot_each = not shots.dice and times * shots.plus <= len(firers)
    if q.OVERHEAT not in strike.weapon.qualities or has_one_shot_each:
        return firers[: (yield from carry_out(game, Targets.id, strike))]
    # Each model rolls by itself, since two 1s of its own kill nobody else.
    doomed = []
    for model in firers:
        count = strike.count * strike.models.count(model) // len(strike.models)
        if (yield from carry_out(game, Targets.id, replace(strike, models=[model], count=count))):
            doomed.append(model)
    return doomed


def shoot(game: Battle, unit: Unit, find: Finder = find_targets, overwatch: int = 0) -> Step[None]:
    """The unit declares its fire, and each attack is then resolved."""
    overheated = []
    for strike in (yield from declare_fire(game, unit, find, overwatch)):
        overheated += yield from fire_next(game, strike)
    if overheated:
        yield from end_fire(game, overheated)


def fire_next(game: Battle, strike: Strike) -> Step[list[Model]]:
    """As `fire`, and what it kills explodes before the next weapon is fired."""
    overheated = yield from fire(game, strike)
    if game.state.fallen:
        yield from settle_fallen(game)
    return overheated


def end_fire(game: Battle, overheated: Sequence[Model]) -> Step[None]:
    if overheated:
        remove(game, "overheat", list(dict.fromkeys(overheated)))
        yield from settle_fallen(game)
    yield from game.react()


def shooters(game: Battle) -> list[int]:
    """By default the strongest guns go first, so that the rest can fire at whoever climbs out of a wreck."""
    begin_phase(game)
    return [unit.id for unit in sorted(acting_units(game), key=lambda unit: -unit.wound_points * unit.most_wounds)]


@rule("targets", essential=True)
class Targets(Rule):
    """A unit declares all its weapons first. Each firer needs range and sight, and none shoots into or out of melee."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(40, "shooting", shooters, self._activate))

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from game.ask.next_unit(self.id, queue)):
            yield from shoot(game, unit)

    def may_shoot(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and st.SPENT not in unit.statuses

    may_cast = may_shoot

    def can_fire(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual and not shot.unit.foes and is_clear(game, shot)
