"""One model's shot with one weapon, as the rules in force make it."""

from dataclasses import replace
from itertools import product
from math import sqrt

from houserule.engine.amounts import Amount
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.muster import requalified
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.space import Glance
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


def as_fired(game: Battle, shot: Shot) -> Shot | None:
    """A shot with its weapon as house rules change it, or None if it is then out of range or forbidden."""
    ask, weapon = game.ask, requalified(game, shot, shot.weapon)
    if q.TEMPLATE not in weapon.qualities and (reach := ask.weapon_range(shot, float(weapon.range))) != weapon.range:
        weapon = replace(weapon, range=reach)
    if not weapon.least_range <= shot.range <= reach_of(weapon):
        return None
    if weapon is not shot.weapon:
        shot = shot._replace(weapon=weapon)
    if shot.moved and ask.fires_as_if_still(shot, False):
        shot = shot._replace(moved=False)
    return shot if ask.may_fire(shot, True) else None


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


def could_fire(game: Battle, unit: Unit, target: Unit, glance: Glance) -> bool:
    """Whether house rules leave a squad any weapon for a target, from its front or its rear, and in cover or not."""
    depth = sqrt(len(unit.squad) - 1)
    for gap, cover in product(dict.fromkeys((glance[0], glance[0] + 2 * depth)), (NO_SAVE, USUAL_COVER)):
        for models in unit.groups.values():
            for _, shot in listed_shots(game, unit, models[-1], target, gap, cover):
                if as_fired(game, shot):
                    return True
    return False
