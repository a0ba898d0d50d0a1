"""The stats and words of an army list, as a patch reads and rewrites them."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any, get_args

from houserule.engine.amounts import Amount
from houserule.engine.glossary import Change, Lists, Stat
from houserule.rules.common.bounds import only_of_guns
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.profiles import NO_SAVE, Armour, Profile, Role, UnitProfile, Weapon, WeaponType

MOST_STAT, MOST_SHOTS, LONGEST_RANGE = 10, 100, 1000.0
_ROLES = {"fast": "fast-attack", "heavy": "heavy-support", "transport": "dedicated-transport"}
"""Under their full names, since a vehicle may be fast and a weapon heavy."""


def within(value: Any, least: float, most: float) -> Any:
    """A number, or a roll's fixed part, brought inside a stat's bounds."""
    if isinstance(value, Amount):
        return value if value.dice else Amount(within(value.plus, least, most))
    return type(value)(max(least, min(most, value)))


def changed_ap(usual: int, change: Change) -> int:
    """The AP "-" counts as 7, so that a lower number is always the better."""
    return within(change(usual or NO_SAVE), 1, NO_SAVE) % NO_SAVE  # type: ignore[no-any-return]


def _stat(meaning: str, name: str, least: float, most: float, *also: str, lacking: object = None) -> Stat:
    """A profile whose value is `lacking` has no such stat."""

    def read(profile: Any) -> Any:
        value = getattr(profile, name)
        return value.mean if isinstance(value, Amount) else value

    def write(profile: Any, change: Change) -> Any:
        usual = getattr(profile, name)
        changed = usual if usual == lacking else within(change(usual), least, most)
        return profile if changed == usual else replace(profile, **{name: changed})

    return Stat(meaning, read, write, also)


def _of_the_living(stat: Stat) -> Stat:
    """Whatever has armour lacks it."""
    return stat._replace(write=lambda model, change: model if model.armour else stat.write(model, change))


def _facing(facing: str) -> Stat:
    def write(model: Profile, change: Change) -> Profile:
        if not model.armour:
            return model
        armour = model.armour._replace(**{facing: within(change(getattr(model.armour, facing)), 1, 20)})
        return model if armour == model.armour else replace(model, armour=armour)

    return Stat(f"A vehicle's {facing} armour.", lambda model: getattr(model.armour, facing, 0), write)


def _write_strength(weapon: Weapon, change: Change) -> Weapon:
    """A melee weapon that has no Strength of its own changes what it adds to its wielder's."""
    if weapon.type == "melee" and not weapon.strength.mean:
        low, high = change(0), change(1)
        if low == high:
            return replace(weapon, strength=Amount(within(low, 1, MOST_STAT)))
        return replace(weapon, strength_bonus=within(change(weapon.strength_bonus), -MOST_STAT, MOST_STAT))
    return replace(weapon, strength=within(change(weapon.strength), 1, MOST_STAT)) if weapon.strength.mean else weapon


def _write_ap(weapon: Weapon, change: Change) -> Weapon:
    ap = change(weapon.ap if weapon.ap.mean else Amount(NO_SAVE))
    return replace(weapon, ap=ap if ap.dice else Amount(within(ap.plus, 1, NO_SAVE) % NO_SAVE))


def _write_type(weapon: Weapon, change: Change) -> Weapon:
    kind = change(weapon.type)
    return weapon if "melee" in (kind, weapon.type) else replace(weapon, type=kind)


def _requalify(profile: Profile | Weapon, change: Change) -> Profile | Weapon:
    """Whether a model is a vehicle goes with its armour, and whether it is a character with its unit's size."""
    fixed = frozenset((q.VEHICLE, q.ARTILLERY, q.WALKER, q.CHARACTER))
    qualities = (change(profile.qualities) - fixed) | (profile.qualities & fixed)
    qualities = with_blast(qualities)
    return profile if qualities == profile.qualities else replace(profile, qualities=qualities)


def with_blast(qualities: frozenset[str]) -> frozenset[str]:
    """A large blast and a barrage are blasts."""
    return qualities | {q.BLAST} if q.LARGE_BLAST in qualities or q.BARRAGE in qualities else qualities


@lru_cache(maxsize=1024)
def _model_words(unit: UnitProfile, model: Profile) -> frozenset[str]:
    words = {
        "infantry": model.qualities.isdisjoint(q.UNIT_TYPES),
        "character": q.CHARACTER in model.qualities,
        "transport": bool(model.hold),
        _ROLES.get(unit.role, unit.role): True,
    }
    return model.qualities.union([word for word, holds in words.items() if holds])


@lru_cache(maxsize=1024)
def _weapon_words(weapon: Weapon) -> frozenset[str]:
    return weapon.qualities | {weapon.type} | (set() if weapon.type == "melee" else {"ranged"})


@lru_cache(maxsize=1024)
def kinds_in(unit: UnitProfile) -> tuple[Profile, ...]:
    return tuple([model for model, _ in Counter(unit.models).most_common()])


LISTS = Lists(
    model_type=Profile,
    weapon_type=Weapon,
    model_stats={
        "weapon-skill": _stat("Weapon Skill.", "weapon_skill", 1, MOST_STAT, "ws", lacking=0),
        "ballistic-skill": _stat("Ballistic Skill.", "ballistic_skill", 0, MOST_STAT, "bs"),
        "strength": _stat("Strength.", "strength", 1, MOST_STAT, "s", lacking=0),
        "toughness": _of_the_living(_stat("Toughness.", "toughness", 1, MOST_STAT, "t")),
        "wounds": _of_the_living(_stat("Wounds.", "wounds", 1, MOST_STAT, "w")),
        "initiative": _stat("Initiative.", "initiative", 1, MOST_STAT, "i", lacking=0),
        "attacks": _stat("Attacks.", "attacks", 0, MOST_STAT, "a"),
        "leadership": _stat("Leadership.", "leadership", 2, MOST_STAT, "ld"),
        "save": _of_the_living(
            _stat("The armour save: 3 for 3+, and 7 for none.", "save", 2, NO_SAVE, "sv", "armour-save")
        ),
        "invulnerable-save": _stat("7 for none.", "invulnerable", 2, NO_SAVE, "invulnerable"),
        **{f"{facing}-armour": _facing(facing) for facing in Armour._fields},
    },
    weapon_stats={
        "range": _stat("In inches.", "range", 1, LONGEST_RANGE, lacking=0),
        "strength": Stat("Strength.", lambda weapon: weapon.strength.mean, _write_strength, ("s",)),
        "ap": Stat('Lower is better, and "-" is 7.', lambda weapon: weapon.ap.mean or NO_SAVE, _write_ap),
        "shots": only_of_guns(_stat("As in Heavy 3. Rapid fire doubles it at close range.", "shots", 1, MOST_SHOTS)),
        "type": Stat("How it fires.", lambda weapon: weapon.type, _write_type, words=get_args(WeaponType)),
    },
    model_words=_model_words,
    weapon_words=_weapon_words,
    more_model_words=("infantry", "character", "transport", *(_ROLES.get(role, role) for role in get_args(Role))),
    more_weapon_words=(*get_args(WeaponType), "ranged"),
    model_qualities=q.MODEL_QUALITIES,
    weapon_qualities=(*q.GUN_QUALITIES, *q.MELEE_QUALITIES),
    requalify=_requalify,
)
