"""One model's shot with one weapon, as the rules in force make it."""

from dataclasses import replace
from functools import lru_cache
from math import sqrt

from houserule.engine.amounts import Amount
from houserule.rules.common.house_rules import step_of
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.house_rules import house_rules, range_steps
from houserule.rules.fifth.muster import requalified
from houserule.rules.fifth.profiles import NO_SAVE, Profile, Weapon
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Gunner, Shot, Strike
from houserule.rules.fifth.weapons import TEMPLATE_LENGTH

USUAL_COVER = 4


def reach_of(weapon: Weapon) -> float:
    return weapon.range or TEMPLATE_LENGTH


def is_marker(weapon: Weapon) -> bool:
    return q.BLAST in weapon.qualities or q.TEMPLATE in weapon.qualities


def mean_strike(game: Battle, shot: Shot, facing: int) -> Strike:
    """One shot, with any random Strength and AP at their means."""
    unit, model, weapon, distance, _, target, cover = shot
    assert target
    strike = Strike(unit, [model], weapon, target, 1, 0, round(weapon.ap.mean), distance, cover=cover, facing=facing)
    strike.strength = game.ask.strength(strike, min(10, round(weapon.strength.mean)))
    return strike


def as_wielded(game: Battle, shot: Shot) -> Shot | None:
    """A shot with its weapon as house rules change it, or None if they forbid it."""
    ask, weapon = game.ask, shot.weapon
    if house_rules(game.rules).change_weapons:
        weapon = requalified(game, shot, weapon)
        reach = weapon.range if q.TEMPLATE in weapon.qualities else ask.weapon_range(shot, float(weapon.range))
        weapon = weapon if reach == weapon.range else replace(weapon, range=reach)
    if shot.range > (weapon.range or TEMPLATE_LENGTH):
        return None
    if weapon is not shot.weapon:
        shot = shot._replace(weapon=weapon)
    if shot.moved and ask.fires_as_if_still(shot, False):
        shot = shot._replace(moved=False)
    return shot if ask.may_fire(shot, True) else None


def as_fired(game: Battle, shot: Shot) -> Shot | None:
    """The same, or None if the target is too near."""
    return as_wielded(game, shot) if shot.range >= shot.weapon.least_range else None


def shots_of(game: Battle, shot: Shot, bursts: int) -> Amount:
    """Of one model."""
    plus, dice, sides = shot.weapon.shots
    return game.ask.shots(shot, Amount(plus * bursts, dice * bursts, sides))


def listed_shots(
    game: Battle, unit: Unit, model: Model, target: Unit, gap: float, cover: int
) -> list[tuple[int, Shot]]:
    """A shot with each mode of each gun that a model still has, in range or not, after the gun's number."""
    moved = game.ask.counts_as_moved(Gunner(unit, model), st.MOVED in unit.statuses)
    return [
        (at, Shot(unit, model, weapon, gap, moved, target, cover))
        for at, gun in enumerate(model.profile.guns)
        if at not in model.lost_guns and at not in model.spent_guns
        for weapon in gun.modes
    ]


def could_fire(game: Battle, unit: Unit, target: Unit, gap: float) -> bool:
    """Whether house rules leave a squad a weapon for a target, from its front or its rear, and in cover or not."""
    moved, guns, steps = st.MOVED in unit.statuses, _longest_first(*unit.groups), range_steps(game)
    rear, keeps_ranges = gap + 2 * sqrt(len(unit.squad) - 1), "weapon_range" not in house_rules(game.rules).hooks
    for distance in (gap, rear):
        for profile, weapon in guns:
            if keeps_ranges and distance > reach_of(weapon):
                break
            for cover in (NO_SAVE, USUAL_COVER):
                if as_wielded(game, Shot(unit, unit.groups[profile][0], weapon, distance, moved, target, cover)):
                    return True
        if step_of(steps, gap) == step_of(steps, rear):
            break
    return False


@lru_cache(maxsize=1024)
def _longest_first(*profiles: Profile) -> list[tuple[Profile, Weapon]]:
    guns = [(profile, weapon) for profile in profiles for gun in profile.guns for weapon in gun.modes]
    return sorted(guns, key=lambda each: -reach_of(each[1]))
