"""The stats and actions of The Forgotten, and the hooks through which a patch changes them."""

from collections.abc import Mapping
from math import inf

from houserule.engine.glossary import Alter, Change, Lever, Lists, Moment, directly
from houserule.rules.common.bounds import inches, of_field, only_forbidding, stat, whole
from houserule.rules.forgotten.profiles import FLASHLESS, MODEL_QUALITIES, Profile, Weapon
from houserule.rules.forgotten.state import CAUTIOUS, NORMAL, SPRINT, Pace
from houserule.rules.forgotten.subjects import (
    ACTIVATES,
    AIM_TO_HARM,
    AIM_TO_HIT,
    BLIND_FIRE,
    CLOSE_QUARTERS,
    FIGHTS,
    FIRE,
    GRENADE,
    MOVES,
    SHOOTS,
    WEAPON_FIRES,
)

_NEEDED, _PHYSIQUE, _RATING, _RATE = whole(1, 11), whole(1, 9), whole(1, 20), whole(1, 10)


def _if_any(alter: Alter) -> Alter:
    """For a distance that only some weapons have."""
    return lambda usual, change: usual and alter(usual, change)


def _of_guns(weapon: Weapon, change: Change) -> Weapon:
    return of_field("rate", _RATE)(weapon, change) if weapon.kind == "gun" else weapon


def _pace(pace: Pace) -> Alter:
    def alter(usual: tuple[Pace, ...], change: Change) -> tuple[Pace, ...]:
        is_allowed = change(pace in usual)
        return tuple(each for each in (CAUTIOUS, NORMAL, SPRINT) if (is_allowed if each == pace else each in usual))

    return alter


def _ways(*ways: str, given: str = "") -> Alter:
    """They can be forbidden, and permitted to a weapon that has the way `given`."""

    def alter(usual: tuple[str, ...], change: Change) -> tuple[str, ...]:
        has = ways[0] in usual
        if change(has) == has:
            return usual
        if has:
            return tuple(way for way in usual if way not in ways)
        return (*usual, *ways) if given in usual else usual

    return alter


LISTS = Lists(
    model_type=Profile,
    weapon_type=Weapon,
    model_stats={
        "move": stat("Move, in inches", "move", inches(0, 24), "m"),
        "shoot": stat("what its shots need, so lower is better", "shoot", _NEEDED),
        "cqc": stat("what it needs at close quarters and to throw, so lower is better", "cqc", _NEEDED),
        "will": stat("what its shock tests need, so lower is better", "will", _NEEDED),
        "physique": stat("Physique, from 1 to 9", "physique", _PHYSIQUE),
        "defence": stat("Defence", "defence", _RATING, "defense"),
        "light": stat("the radius of the light that it carries", "light", inches(0, 24)),
    },
    weapon_stats={
        "attack": stat("Attack, which is compared with Defence", "attack", _RATING, "a", "strength", "s"),
        "shots": stat("a gun's rate", "rate", _RATE, "rate")._replace(write=_of_guns),
        "range": stat("a gun's range, in inches", "range", _if_any(inches(1))),
        "blast": stat("a grenade's blast, in inches", "blast", _if_any(inches(0.5, 12))),
    },
    model_words=lambda unit, model: model.qualities | {unit.quality},
    weapon_words=lambda weapon: weapon.qualities | {weapon.kind},
    more_model_words=("skilled", "regular", "green"),
    more_weapon_words=("gun", "grenade", "melee"),
    model_qualities=MODEL_QUALITIES,
    weapon_qualities=(FLASHLESS,),
    requalify=of_field("qualities", directly),
)

STATS: Mapping[str, Lever] = {
    "shots": Lever("the shots of one attack, aimed or not", {"shots": _RATE}, True),
    "rate": Lever("a gun's rate, which aimed fire ignores and blind fire needs", {"rate": _RATE}, True),
    "range": Lever("how far a gun fires or a grenade is thrown", {"reach": inches()}, True),
    "attack": Lever("a hit's Attack", {"attack_rating": _RATING}, True, ("strength",)),
    "defence": Lever("Defence against a hit", {"defence": _RATING}, True, ("defense",)),
    "shoot": Lever(LISTS.model_stats["shoot"].meaning, {"shoot": _NEEDED}, True),
    "cqc": Lever(LISTS.model_stats["cqc"].meaning, {"cqc": _NEEDED}),
    "will": Lever(LISTS.model_stats["will"].meaning, {"will": _NEEDED}),
    "physique": Lever("Physique", {"physique": _PHYSIQUE}),
    "move": Lever("Move, at every pace", {"move": inches(0, 36)}, also=("m",)),
    "quality": Lever("what a team's quality tests need, so lower is better", {"quality": whole(1, 10)}),
    "sight": Lever("how far off the attacker can see the target", {"detection_range": inches(0, inf)}, True),
    "vision-arc": Lever("how many degrees a model sees", {"vision_arc": whole(10, 360)}),
}

ACTIONS: Mapping[str, Lever] = {
    "moving": Lever("leaving its place", {"may_move": directly}),
    "sprinting": Lever("moving at a sprint", {"paces": _pace(SPRINT)}, also=("running",)),
    "creeping": Lever("moving cautiously", {"paces": _pace(CAUTIOUS)}),
    "attacking": Lever("attacking in any way; permitted, even if shocked", {"may_attack": directly}),
    "shooting": Lever(
        "shooting or throwing; permitted, even after a sprint",
        {"may_fire": directly, "may_fire_at": only_forbidding},
        True,
        ("firing",),
    ),
    "aiming": Lever("aimed fire; permitted, at any pace", {"ways": _ways(AIM_TO_HIT, AIM_TO_HARM, given=FIRE)}, True),
    "blind-fire": Lever("spraying; permitted, at any rate", {"ways": _ways(BLIND_FIRE, given=FIRE)}, True),
    "throwing": Lever("throwing a grenade", {"ways": _ways(GRENADE)}, True),
    "fighting": Lever("attacking at close quarters", {"ways": _ways(CLOSE_QUARTERS)}, True),
    "holding": Lever("holding a team's action", {"may_hold": directly}),
    "cover": Lever("having the penalty for cover against a shot", {"has_cover": directly}, True),
    "muzzle-flash": Lever("being shown by using a weapon", {"flashes": directly}, True),
    "shock-tests": Lever("testing for shock after an attack that leaves it up", {"forces_shock": directly}, True),
}

WEAPON_QUALITIES = Lever("those of a weapon as it is used", {"weapon_qualities": directly}, True)

_OF_MODELS = {
    "moves": Moment("its turn has come to move or to stay; called off, it stays", MOVES),
    "shoots": Moment("it has picked a target to shoot or throw at, and no die is thrown yet", SHOOTS),
    "is shot at": Moment("the same, for the target", SHOOTS, of_target=True),
    "fights": Moment("it is about to attack at close quarters", FIGHTS),
    "is attacked in melee": Moment("the same, for the target", FIGHTS, of_target=True),
}
MOMENTS: Mapping[str, Moment] = {
    "unit activates": Moment("a team is about to act or hold; called off, it loses its turn", ACTIVATES),
    "weapon fires": Moment("a gun is about to be fired, or a grenade thrown", WEAPON_FIRES),
    **{f"model {what}": moment for what, moment in _OF_MODELS.items()},
    **{
        f"unit {what}": moment._replace(meaning=f'as "model {what}", for each of its models')
        for what, moment in _OF_MODELS.items()
    },
}
