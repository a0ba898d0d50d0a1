"""The stats and words of models and weapons, as a patch reads and rewrites them."""

from dataclasses import replace
from typing import Any, get_args

from houserule.engine.amounts import Amount
from houserule.engine.glossary import Change, Lists, Stat
from houserule.rules.common.bounds import only_of_guns
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists.stats import MOST_AP, MOST_RANGE, MOST_SHOTS, MOST_STAT, MOST_WOUNDS
from houserule.rules.ninth.profiles import NEVER, NONE, Profile, Role, UnitProfile, Weapon, WeaponType


def within(value: Any, least: float, most: float = MOST_STAT) -> Any:
    """A number or an Amount, of the same type, held to its bounds."""
    if isinstance(value, Amount):
        return value._replace(plus=within(value.plus, least - value.dice, most))
    return type(value)(max(least, min(most, value)))


def changed_ap(usual: int, change: Change) -> int:
    """No AP is positive, so to set it to 2 is to set it to -2."""
    ap: int = change(usual)
    return int(within(-ap if ap > 0 and change(usual - 1) == ap else ap, -MOST_AP, 0))


def _mean(value: Any) -> Any:
    return value.mean if isinstance(value, Amount) else value


def _stat(meaning: str, name: str, least: float, most: float, *also: str) -> Stat:
    def write(profile: Any, change: Change) -> Any:
        return replace(profile, **{name: within(change(getattr(profile, name)), least, most)})

    return Stat(meaning, lambda profile: _mean(getattr(profile, name)), write, also)


def _bracketed(meaning: str, name: str, least: float, most: float, *also: str) -> Stat:
    """It is read from the healthiest row, and changed in all."""

    def write(profile: Profile, change: Change) -> Profile:
        rows = [row._replace(**{name: within(change(getattr(row, name)), least, most)}) for row in profile.brackets]
        return replace(
            profile, brackets=tuple([row._replace(least_move=min(row.least_move, row.move)) for row in rows])
        )

    return Stat(meaning, lambda profile: _mean(getattr(profile.brackets[0], name)), write, also)


def _write_invulnerable(profile: Profile, change: Change) -> Profile:
    ranged, melee = (
        within(change(save), 2, NEVER) for save in (profile.invulnerable_ranged, profile.invulnerable_melee)
    )
    return replace(profile, invulnerable_ranged=ranged, invulnerable_melee=melee)


def _write_strength(weapon: Weapon, change: Change) -> Weapon:
    """One that has its user's Strength keeps it, unless it is set outright."""
    if weapon.strength != NONE:
        return replace(weapon, strength=within(change(weapon.strength), 1))
    plus = change(weapon.plus)
    times = change(weapon.plus + weapon.times) - plus
    return replace(weapon, times=times, plus=plus) if times else replace(weapon, strength=Amount(within(plus, 1)))


_GUN_TYPES = tuple(kind for kind in get_args(WeaponType) if kind != "melee")

MODEL_STATS = {
    "move": _bracketed("Move, in inches.", "move", 0, MOST_RANGE, "m", "movement"),
    "weapon-skill": _bracketed("What it needs to hit in melee: lower is better.", "weapon_skill", 2, NEVER, "ws"),
    "ballistic-skill": _bracketed("What its shots need to hit: lower is better.", "ballistic_skill", 2, NEVER, "bs"),
    "strength": _bracketed("Strength.", "strength", 1, MOST_STAT, "s"),
    "toughness": _stat("Toughness.", "toughness", 1, MOST_STAT, "t"),
    "wounds": _stat("The Wounds that it starts with.", "wounds", 1, MOST_WOUNDS, "w"),
    "attacks": _bracketed("Attacks.", "attacks", 0, MOST_STAT, "a"),
    "leadership": _stat("Leadership.", "leadership", 1, MOST_STAT, "ld"),
    "save": _stat("Its armour save: lower is better, and 7 is none.", "save", 1, NEVER, "sv", "armour-save"),
    "invulnerable-save": Stat(
        "Lower is better, and 7 is none.",
        lambda model: model.invulnerable_ranged,
        _write_invulnerable,
        ("invulnerable",),
    ),
    "ignore-wounds": _stat(
        "What keeps a wound that it would lose; 7 is never.", "ignores_wounds", 2, NEVER, "feel-no-pain"
    ),
}
WEAPON_STATS = {
    "range": only_of_guns(_stat("In inches.", "range", 0, MOST_RANGE)),
    "type": only_of_guns(
        Stat(
            "Its type.", lambda gun: gun.type, lambda gun, change: replace(gun, type=change(gun.type)), words=_GUN_TYPES
        )
    ),
    "shots": only_of_guns(_stat("The number after its type.", "shots", 1, MOST_SHOTS)),
    "strength": Stat("Strength; 0 for its user's.", lambda weapon: weapon.strength.mean, _write_strength, ("s",)),
    "ap": Stat(
        "Armour penetration, 0 or less: -1 improves it.",
        lambda weapon: weapon.ap,
        lambda weapon, change: replace(weapon, ap=changed_ap(weapon.ap, change)),
        is_signed=True,
    ),
    "damage": _stat("Damage.", "damage", 1, MOST_STAT, "d"),
    "extra-attacks": _stat("Further attacks that its bearer makes with it in melee.", "extra_attacks", 0, MOST_STAT),
    "extra-hits": _stat("Further hits for each natural 6 to hit.", "extra_hits", 0, MOST_STAT),
    "mortal-wounds-on-six": _stat("Mortal wounds for each natural 6 to wound.", "mortal_on_six", 0, MOST_STAT),
    "ap-on-six": Stat(
        "What a natural 6 to wound adds to its AP.",
        lambda weapon: weapon.ap_on_six,
        lambda weapon, change: replace(weapon, ap_on_six=changed_ap(weapon.ap_on_six, change)),
    ),
}


def _word(keyword: str) -> str:
    return "-".join(keyword.casefold().split())


def _model_words(unit: UnitProfile, model: Profile) -> frozenset[str]:
    return model.qualities | {unit.role, *map(_word, model.keywords)}


LISTS = Lists(
    model_type=Profile,
    weapon_type=Weapon,
    model_stats=MODEL_STATS,
    weapon_stats=WEAPON_STATS,
    model_words=_model_words,
    weapon_words=lambda weapon: weapon.qualities | {weapon.type, "melee" if weapon.type == "melee" else "ranged"},
    more_model_words=tuple(dict.fromkeys([*map(_word, q.KEYWORDS), *get_args(Role)])),
    more_weapon_words=(*get_args(WeaponType), "ranged"),
    model_qualities=q.MODEL_QUALITIES,
    weapon_qualities=q.WEAPON_QUALITIES,
    requalify=lambda profile, change: replace(profile, qualities=change(profile.qualities)),
)
