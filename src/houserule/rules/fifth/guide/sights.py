"""What a squad has in range and in sight, asked of the rules as if it were about to shoot."""

from functools import reduce
from operator import or_

from houserule.engine.guide import Reach, Sighting
from houserule.rules.common.field_guide import rings
from houserule.rules.fifth.guide.words import FACINGS
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.salvos import cover_of, possible_salvos
from houserule.rules.fifth.shots import as_wielded, listed_shots, reach_of
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Encounter, Going, Pace, Strike
from houserule.rules.fifth.tabletop.ground import ground_of
from houserule.rules.fifth.tabletop.rough_ground import met_on, perilous_to, slowing_of, starts_rough
from houserule.rules.fifth.weapons import RapidFire
from houserule.table.table import Move
from houserule.table.terrain import DIFFICULT

PLAIN_GUN = Weapon("", "assault", 24)
"""Cover is told against a weapon with no special rule."""


def weapons_of(game: Battle, unit: Unit, target: Unit) -> list[Weapon]:
    """Those that it still has, as the rules in force change them."""
    gunners = unit.squad if unit.is_vehicle else [models[0] for models in unit.groups.values()]
    shots = [shot for model in gunners for _, shot in listed_shots(game, unit, model, target, 0.0, NO_SAVE)]
    return [(as_wielded(game, shot) or shot).weapon for shot in shots]


def ranges(game: Battle, unit: Unit) -> list[Reach]:
    weapons = weapons_of(game, unit, next(iter(game.state.squads(1 - unit.side)), unit))
    reaches = [(weapon.name, reach_of(weapon)) for weapon in weapons]
    if RapidFire in game.rules and any(weapon.type == "rapid-fire" for weapon in weapons):
        reaches.append(("Rapid fire", game.rules[RapidFire].close_range))
    if not unit.is_hull and not unit.transport:
        reaches.append(("Charge", game.ask.charge_pace(unit, Pace("charge", 0)).inches))
    return rings(reaches)


def has_a_salvo(game: Battle, unit: Unit, enemy: Unit) -> bool:
    """Whether the choice of weapons would offer any that the squad may take."""
    firers = [model for model in unit.squad if model.profile.guns]
    salvos, limits = possible_salvos(game, unit, enemy, game.state.space.sighting(unit, firers, enemy))
    return bool(set(range(len(salvos))).difference(*[among for among, most in limits if not most]))


def sighting(game: Battle, unit: Unit, enemy: Unit) -> Sighting:
    """An enemy that is seen is in range if some weapon could fire at it, given how the squad has moved."""
    ground = ground_of(game)
    seen, gap = ground.sighting(unit, unit.squad, enemy), ground.table.gap(ground.eyes(unit), enemy.ids)
    aims = sorted([aim for aim in seen.aims.values() if aim.sees])
    firers = {model for salvo in possible_salvos(game, unit, enemy, seen)[0] for model, _, _ in salvo.lines}
    in_range = bool(firers) or (not aims and any(gap <= reach_of(each) for each in weapons_of(game, unit, enemy)))
    notes = []
    if enemy.is_locked and not game.ask.shoots_into_melee(Encounter(unit, enemy), False):
        in_range = False
        notes.append("locked in combat")
    elif firers and len(unit.squad) > 1 and not unit.transport:
        notes.append(f"{len(firers)} of {len(unit.squad)} can fire")
    if aims and enemy.is_vehicle:
        notes.append(f"{FACINGS[aims[0].facing]} armour")
    save = NO_SAVE
    if aims or firers:
        strike = Strike(unit, unit.squad[:1], PLAIN_GUN, enemy, range=gap, cover=cover_of(game, enemy, seen.saves))
        if aims:
            _, _, strike.facing, strike.glimpsed = aims[0]
        save = game.ask.cover_save(strike, strike.cover)
    cover = f"{save}+ cover" if save < NO_SAVE else ""
    return Sighting(enemy.id, round(gap, 1), bool(aims), in_range, cover, ", ".join(notes))


def hazards(game: Battle, unit: Unit, pace: Pace, move: Move) -> list[str]:
    """The tests that a move would call for."""
    met, ground = reduce(or_, met_on(move, pace), 0), ground_of(game)
    slowing = slowing_of(game, unit, pace) if starts_rough(ground, unit) or move.crossed & DIFFICULT else None
    notes = [f"{'must roll for' if slowing.roll else 'slowed by'} difficult terrain"] if slowing else []
    is_tested = met & perilous_to(pace) and game.ask.tests_terrain(Going(unit, pace, unit.shared), False)
    return notes + ["takes a dangerous terrain test"] * bool(is_tested)
