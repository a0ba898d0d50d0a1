"""What a unit has in range and in sight, asked of the rules as if it were about to shoot."""

from houserule.engine.guide import Reach, Sighting
from houserule.rules.common.field_guide import rings
from houserule.rules.ninth import rolls, space
from houserule.rules.ninth.charges import Charging
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import Weapon
from houserule.rules.ninth.shooting import batteries_of, possible_orders
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Blow, Shot, Strike, Targeting
from houserule.rules.ninth.weapons import RapidFire, is_clear

PLAIN_GUN = Weapon("", "assault", 24)
"""Cover is told against a weapon with no special rule."""


def weapons_of(game: Battle, unit: Unit, target: Unit) -> list[Weapon]:
    """Those that it can still fire, as the rules in force change them."""
    modes = [mode for battery in batteries_of(unit) for mode in battery.modes]
    return [game.ask.weapon_used(Shot(unit, mode, target), mode) for mode in modes]


def ranges(game: Battle, unit: Unit) -> list[Reach]:
    weapons = weapons_of(game, unit, next(iter(game.state.fielded(1 - unit.side)), unit))
    reaches = [(weapon.name, weapon.range) for weapon in weapons]
    if RapidFire in game.rules:
        reaches += [("Rapid fire", weapon.range / 2) for weapon in weapons if weapon.type == "rapid-fire"]
    if game.ask.may_charge(unit, True):
        reaches.append(("Charge", game.ask.charge_range(unit, game.rules[Charging].within)))
    return rings(reaches)


def sighting(game: Battle, unit: Unit, enemy: Unit) -> Sighting:
    """An enemy that is seen is in range if some weapon could be declared at it."""
    state = game.state
    seen = state.space.sighting(unit, enemy)
    gap, is_seen = min(seen.ranges), any(seen.sees)
    orders = [
        order for each in batteries_of(unit) for order in possible_orders(game, unit, each, {enemy: seen}, {}, {}, [])
    ]
    firers = {place for order in orders for place in order.carriers}
    in_range = bool(firers) or (not is_seen and any(gap <= each.range for each in weapons_of(game, unit, enemy)))
    near = [each for _, each in state.space.by_distance(unit, state.fielded(1 - unit.side))]
    note = f"{len(firers)} of {len(unit.ids)} can fire" if firers and len(unit.ids) > 1 else ""
    if firers and not game.ask.may_target(Targeting(unit, enemy, is_seen, near), True):
        in_range, note = False, "shielded by other units"
    elif not firers and not is_clear(game, Shot(unit, PLAIN_GUN, enemy)):
        in_range, note = False, "in a fight"
    cover = cover_of(game, unit, enemy, seen) if is_seen or firers else ""
    return Sighting(enemy.id, round(gap, 1), is_seen, in_range, cover, note)


def cover_of(game: Battle, unit: Unit, enemy: Unit, seen: space.Sighting) -> str:
    """Such as "+1 to save for 3 of 5, -1 to hit"."""
    strike = Strike(unit, unit.models[:1], PLAIN_GUN, enemy, 1, 4, 4, cover=seen.cover, range=min(seen.ranges))
    blows = [Blow(strike, model.profile, seen.cover.get(model.id, 0), False, model) for model in enemy.models]
    bonuses = [bonus for blow in blows if (bonus := game.ask.cover_bonus(blow, 0))]
    words = []
    if bonuses:
        some = f" for {len(bonuses)} of {len(blows)}" * (len(bonuses) < len(blows))
        words.append(f"{max(bonuses):+} to save{some}")
    lines = [is_screened for is_screened, sees in zip(seen.screened, seen.sees, strict=True) if sees]
    clear = game.shape(rolls.HIT, strike).modifier
    strike.screened = any(lines)
    if penalty := game.shape(rolls.HIT, strike).modifier - clear:
        words.append(f"{penalty:+} to hit" + " for some" * (not all(lines)))
    return ", ".join(words)
