"""For prospects: how much of its fire a vehicle can bring to bear on a target."""

from functools import lru_cache

from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Gun, Profile, Weapon
from houserule.rules.fifth.shots import is_marker, reach_of
from houserule.rules.fifth.state import STATIONARY, Unit
from houserule.rules.fifth.subjects import Gunner, Shot


def can_work_its_guns(game: Battle, unit: Unit, target: Unit) -> bool:
    """Whether a vehicle's crew and its speed let it fire anything."""
    for model in unit.models:
        moved = game.ask.counts_as_moved(Gunner(unit, model), unit.band > STATIONARY)
        for gun in model.profile.guns:
            if game.ask.bursts(Shot(unit, model, gun.modes[0], gun.modes[0].least_range, moved, target), 1):
                return True
    return False


def has_fixed_guns(unit: Unit) -> bool:
    return unit.is_hull and _is_fixed(unit.models[0].profile)


@lru_cache(maxsize=256)
def _is_fixed(profile: Profile) -> bool:
    return any(gun.arc < 360 for gun in profile.guns)


def _weight(weapon: Weapon) -> float:
    """A rule of thumb for a gun's part in a vehicle's fire."""
    spread = 5 if q.LARGE_BLAST in weapon.qualities else 2 if is_marker(weapon) else 1
    return (weapon.strength.mean or 4) ** 2 * weapon.shots.mean * spread


@lru_cache(maxsize=256)
def _battery(profile: Profile) -> list[tuple[int, Gun, float, float, float]]:
    """Each gun with its place, its least and greatest range, and its weight."""
    return [
        (at, gun, gun.modes[-1].least_range, reach_of(gun.modes[-1]), _weight(gun.modes[-1]))
        for at, gun in enumerate(profile.guns)
    ]


def share_that_bears(game: Battle, unit: Unit, target: Unit, gap: float) -> float:
    """Of the guns that are in range. A squadron is judged by its first vehicle."""
    model, space = unit.models[0], game.state.space
    in_range = bearing = 0.0
    for at, gun, least, most, weight in _battery(model.profile):
        if least <= gap <= most and at not in model.lost_guns and at not in model.spent_guns:
            in_range += weight
            if gun.arc == 360 or space.bears(model, gun, target):
                bearing += weight
    return bearing / in_range if in_range else 1.0
