"""What a standing rule can change in play, and what it can permit or forbid."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from houserule.engine.glossary import Alter, Change, Lever, directly
from houserule.engine.rolls import Roll
from houserule.rules.ninth.glossary.lists import changed_ap, within
from houserule.rules.ninth.lists.stats import MOST_RANGE, MOST_SHOTS, MOST_STAT
from houserule.rules.ninth.profiles import NEVER, Weapon

_NO_ARMOUR = 20
"""A save that no cover or modifier brings within reach of a die."""


def _between(least: float, most: float = MOST_STAT) -> Alter:
    return lambda usual, change: within(change(usual), least, most)


@lru_cache(maxsize=4096)
def _refitted(weapon: Weapon, name: str, value: Any) -> Weapon:
    """Weapons are told apart by identity, so the same change gives the same weapon."""
    return weapon if getattr(weapon, name) == value else replace(weapon, **{name: value})


def _of_weapon(meaning: str, name: str, alter: Alter) -> Lever:
    def refit(weapon: Weapon, change: Change) -> Weapon:
        return _refitted(weapon, name, alter(getattr(weapon, name), change))

    return Lever(meaning, {"weapon_used": refit}, True)


def _ignoring(roll: Roll, change: Change) -> Roll:
    needs = within(change(roll.needs or NEVER), 2, NEVER)
    return roll.but(needs=needs, certain=None) if needs < NEVER else roll.but(needs=None, certain=False)


def _stat(meaning: str, hook: str, alter: Alter, *also: str) -> Lever:
    return Lever(meaning, {hook: alter}, True, also)


STATS = {
    "shots": _stat("All the shots of one model's weapon, after Rapid Fire.", "shots_each", _between(0, MOST_SHOTS)),
    "attacks": _stat("Each model's Attacks.", "attacks", _between(0), "a"),
    "ballistic-skill": _stat("What shots need to hit: lower is better.", "ballistic_skill", _between(2, NEVER), "bs"),
    "weapon-skill": _stat("What blows need to hit: lower is better.", "weapon_skill", _between(2, NEVER), "ws"),
    "strength": _stat("The Strength of an attack.", "strength", _between(1), "s"),
    "ap": _stat("The AP of an attack, 0 or less: -1 improves it.", "ap", changed_ap),
    "damage": _stat("The damage of an attack, once rolled. It is at least 1.", "damage_dealt", _between(1), "d"),
    "damage-taken": _stat("The same, as a rule of the target's.", "damage_suffered", _between(1)),
    "toughness": _stat("The target's Toughness.", "toughness", _between(1), "t"),
    "save": _stat(
        "The target's armour save: lower is better.", "armour_save", _between(1, _NO_ARMOUR), "sv", "armour-save"
    ),
    "invulnerable-save": _stat("The target's; 7 is none.", "invulnerable_save", _between(2, NEVER), "invulnerable"),
    "cover-bonus": _stat("What cover adds to the target's armour save.", "cover_bonus", _between(0)),
    "ignore-wounds": _stat(
        "What keeps a wound that would be lost; 7 is never.", "ignore_roll", _ignoring, "feel-no-pain"
    ),
    "range": _of_weapon("A weapon's range.", "range", _between(0, MOST_RANGE)),
    "extra-hits": _of_weapon("Further hits for each natural 6 to hit.", "extra_hits", _between(0)),
    "mortal-wounds-on-six": _of_weapon("Mortal wounds for each natural 6 to wound.", "mortal_on_six", _between(0)),
    "ap-on-six": _of_weapon("What a natural 6 to wound adds to the AP.", "ap_on_six", changed_ap),
    "move": Lever("A unit's Move. Aircraft keep their own.", {"move": _between(0, MOST_RANGE)}, also=("m", "movement")),
    "charge-range": Lever('The 12" within which a charge may be declared.', {"charge_range": _between(0)}),
    "leadership": Lever("A unit's Leadership.", {"leadership": _between(1)}, also=("ld",)),
}
WEAPON_QUALITIES = _of_weapon("The abilities of a weapon as it is used.", "qualities", directly)


def _bars(usual: bool, change: Change) -> bool:
    """For a hook that has other bars, which no permission should lift."""
    return usual and change(usual)


def _grants(usual: bool, change: Change) -> bool:
    return usual or change(usual)


def _or_else(without: object) -> Alter:
    return lambda usual, change: usual if change(True) else without


def _action(meaning: str, hook: str, alter: Alter = directly, *also: str, in_attack: bool = False) -> Lever:
    return Lever(meaning, {hook: alter}, in_attack, also)


_AFTER_MOVING = ("advancing", "falling_back", "leaping_out")

ACTIONS = {
    "moving": _action("Any move in the Movement phase. Aircraft fly on.", "may_move"),
    "advancing": _action("Adding a die to a move.", "may_advance", directly, "running"),
    "falling-back": _action("Leaving a melee.", "may_fall_back"),
    "flying": _action("Moving over models and terrain.", "flies"),
    "casting": _action("Trying psychic powers.", "may_cast"),
    "shooting": Lever(
        "To permit it lets a unit shoot after advancing or falling back.",
        {
            "may_shoot": _bars,
            "can_fire": _bars,
            "shoots_after_advancing": _grants,
            "shoots_after_falling_back": _grants,
        },
        True,
    ),
    "shooting-after-advancing": _action("With more than Assault weapons.", "shoots_after_advancing", in_attack=True),
    "shooting-after-falling-back": _action("As TITANIC units may.", "shoots_after_falling_back"),
    "shooting-into-melee": _action("At an enemy that is engaged with others.", "shoots_into_melee", in_attack=True),
    "shooting-while-engaged": _action("As vehicles and monsters may.", "shoots_while_engaged", in_attack=True),
    "shooting-at-characters": _action(
        "Picking out one that Look Out, Sir protects.", "may_target", _grants, in_attack=True
    ),
    "overwatch": _action("Firing at a charger.", "may_fire_overwatch", in_attack=True),
    "free-overwatch": _action("Firing Overwatch with no stratagem.", "overwatch_is_free"),
    "charging": Lever(
        "To permit it lets a unit charge after advancing, falling back or leaping from a transport.",
        {"may_charge": _bars, "may_charge_at": _bars} | {f"charges_after_{how}": _grants for how in _AFTER_MOVING},
        True,
    ),
    "charging-after-advancing": _action("In the same turn.", "charges_after_advancing"),
    "charging-after-falling-back": _action("In the same turn.", "charges_after_falling_back"),
    "charging-after-deep-strike": _action("Or after any arrival. It is usually allowed.", "charges_after_arriving"),
    "fighting": _action("Striking a target in melee, and so charging it.", "may_strike", in_attack=True),
    "fighting-first": _action("Along with the chargers.", "fights_first"),
    "fighting-last": _action("After all others.", "fights_last"),
    "fighting-twice": _action("Again at the end of the phase.", "fights_again"),
    "armour-saves": _action("The target's.", "armour_save", _or_else(_NO_ARMOUR), in_attack=True),
    "invulnerable-saves": _action("The target's.", "invulnerable_save", _or_else(NEVER), in_attack=True),
    "cover-saves": Lever(
        "What cover adds to the target's save. To permit it lets vehicles and monsters take cover.",
        {"cover_bonus": _or_else(0), "takes_cover": _grants},
        True,
    ),
    "ignoring-cover": _action(
        "The attacker's: no light, heavy or dense cover counts.", "ignores_cover", in_attack=True
    ),
    "morale-tests": _action(
        "A unit that may not take one has passed.",
        "morale_roll",
        lambda roll, change: roll if change(True) else roll.but(certain=True),
    ),
    "securing-objectives": _action("Objective Secured.", "secures_objectives"),
}
