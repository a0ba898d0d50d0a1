"""An order to fire, and what it comes to where house rules may tell one firer from the next."""

from math import ceil
from typing import NamedTuple

from houserule.engine.hooks import EVERY_INCH
from houserule.rules.common.house_rules import step_of
from houserule.rules.ninth.attack import Attack, hit_roll, save_roll, shots_of, wield
from houserule.rules.ninth.attack_rules import stats_of
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.house_rules import AFTER_HITTING, ATTACK_HOOKS, range_steps
from houserule.rules.ninth.profiles import Weapon
from houserule.rules.ninth.space import Sighting
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Shot, Strike, is_half_under
from houserule.rules.ninth.traits import LIGHT


class Order(NamedTuple):
    """Those of a battery's carriers that can fire one of its modes at a target."""

    weapon: Weapon
    target: Unit
    carriers: list[int]
    sighting: Sighting


def _declared(game: Battle, unit: Unit, order: Order, place: int) -> Strike:
    weapon, target, _, (ranges, sees, screened, cover) = order
    model, gap = unit.models[place], ranges[place]
    stats = stats_of(game, model)
    numbers = stats.ballistic_skill, weapon.strength_of(stats), 2 * gap <= weapon.range, screened[place], not any(sees)
    return Strike(unit, [model], weapon, target, 1, *numbers, bool(unit.foes), 0, len(target.models), (), cover, gap)


def aimed(game: Battle, strike: Strike) -> Strike:
    """Completes one model's fire from its weapon and its range."""
    weapon = wield(game, strike).weapon
    strike.close = 2 * strike.range <= weapon.range
    shot = Shot(strike.attacker, weapon, strike.target, strike.close, strike.range, strike.models[0])
    strike.count = game.ask.bursts(shot, 1)
    return strike


def strike_of(game: Battle, unit: Unit, order: Order, place: int) -> Strike:
    """The fire of one of the carriers."""
    return aimed(game, _declared(game, unit, order, place))


def _alike(game: Battle, unit: Unit, order: Order) -> list[list[int]]:
    """The carriers that have the same profile, wounds and line of fire, at ranges that no rule tells apart.

    Where that is not known, ranges are told apart to the next half inch.
    """
    ranges, _, screened, _ = order.sighting
    steps, half = range_steps(game, ATTACK_HOOKS), order.weapon.range / 2
    is_known = len(steps) < len(EVERY_INCH) and "weapon_used" not in game.state.amended
    alike: dict[object, list[int]] = {}
    for place in order.carriers:
        model, gap = unit.models[place], ranges[place]
        step = (step_of(steps, gap), gap <= half) if is_known else ceil(2 * gap)
        alike.setdefault((model.profile, model.wounds, step, screened[place]), []).append(place)
    return [sorted(places, key=ranges.__getitem__) if is_known else places for places in alike.values()]


def those_allowed(game: Battle, order: Order, unit: Unit) -> list[int]:
    weapon, target, carriers, sighting = order
    cover, barred = sighting.screened[carriers[0]] or is_half_under(LIGHT, target, sighting.cover), set()
    for places in _alike(game, unit, order):
        gap, model = sighting.ranges[places[0]], unit.models[places[0]]
        if not game.ask.can_fire(Shot(unit, weapon, target, 2 * gap <= weapon.range, gap, model, cover), True):
            barred.update(places)
    return [place for place in carriers if place not in barred]


def _numbers(game: Battle, strike: Strike) -> tuple[object, ...]:
    """All that decides how a model's fire turns out."""
    numbers = strike.weapon, strike.count, strike.strength, strike.close, shots_of(game, strike), hit_roll(game, strike)
    if AFTER_HITTING.isdisjoint(game.state.amended):
        return numbers
    attack = Attack(strike)
    saves = [save_roll(game, attack.blow(group)) for group in range(len(attack.groups))]
    return *numbers, attack.wound_roll(game), *saves, attack.damage_roll(game), attack.damage_taken(game, 0, 2)


def strikes_by_model(game: Battle, unit: Unit, order: Order) -> list[Strike]:
    """Models roll together if the rules give them the same numbers."""
    strikes: dict[object, Strike] = {}
    groups = _alike(game, unit, order)
    with game.supposing:
        for places in groups:
            strike = strike_of(game, unit, order, places[0])
            same = strikes.setdefault(len(groups) > 1 and _numbers(game, strike), strike)
            count, models = strike.count * len(places), [unit.models[place] for place in places]
            if same is strike:
                strike.count, strike.models = count, models
            else:
                same.count, same.models = same.count + count, same.models + models
                same.range = min(same.range, strike.range)
    for strike in strikes.values():
        # Asked in earnest, so that the rules that allow it are counted.
        shot = strike.shot._replace(weapon=strike.weapon)
        game.ask.can_fire(shot, True)
        game.ask.needs_sight(shot, True)
        game.ask.bursts(shot, 1)
        if shot.weapon.type in ("pistol", "grenade"):
            game.note(shot.weapon.type)
    return list(strikes.values())
