"""An army as the rules in force field it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from houserule.engine.army import Army
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Profile, UnitProfile, Weapon
from houserule.rules.fifth.subjects import Shot, Strike

T = TypeVar("T")


class Muster(NamedTuple):
    units: tuple[UnitProfile, ...]
    changed_by: dict[Profile | Weapon, tuple[str, ...]]
    """The rules that changed each profile. They count as fired when it is used."""


def muster(game: Battle, army: Army[UnitProfile]) -> Muster:
    key = (Muster, army)
    if key not in game.rules.cache:
        changed_by: dict[Any, tuple[str, ...]] = {}

        def traced(hook: Callable[[Any, T], T], subject: object, usual: T) -> T:
            changed, rules = game.trace(partial(hook, subject, usual))
            if rules:
                changed_by[changed] = rules
            return changed

        def field(unit: UnitProfile, model: Profile) -> Profile:
            def arm(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
                return tuple(traced(game.ask.weapon_profile, model, weapon) for weapon in weapons)

            guns = tuple(replace(gun, modes=arm(gun.modes)) for gun in model.guns)
            return traced(game.ask.model_profile, unit, replace(model, guns=guns, melee=arm(model.melee)))

        units = []
        for unit in army.units:
            fielded = {model: field(unit, model) for model in dict.fromkeys(unit.models)}
            units.append(replace(unit, models=tuple(fielded[model] for model in unit.models)))
        game.rules.cache[key] = Muster(tuple(units), changed_by)
    mustered: Muster = game.rules.cache[key]
    return mustered


def note_use(game: Battle, side: int, profile: Profile | Weapon) -> None:
    for rule in game.state.musters[side].changed_by.get(profile, ()):
        game.note(rule)


Qualified = TypeVar("Qualified", Profile, Weapon)


def granting(profile: Qualified, holder: str, *granted: str) -> Qualified:
    """The profile with further qualities, if it has the quality `holder`."""
    if holder in profile.qualities and not profile.qualities.issuperset(granted):
        return replace(profile, qualities=profile.qualities.union(granted))
    return profile


def requalified(game: Battle, use: Shot | Strike, weapon: Weapon) -> Weapon:
    """A weapon with the qualities that it has in this attack, and those that they bring with them."""
    qualities = game.ask.weapon_qualities(use, weapon.qualities)
    if qualities == weapon.qualities:
        return weapon
    bearer = use.model.profile if isinstance(use, Shot) else use.profile
    return game.ask.weapon_profile(bearer, replace(weapon, qualities=qualities))
