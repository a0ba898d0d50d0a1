"""The weapon profiles of 6th and 7th edition, as the nearest that 5th edition has."""

import re

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.armies.roster_gear import GUN, MELEE, PISTOL, Gear
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.catalogue.weapons import is_gun, is_melee_weapon, strength_of
from houserule.rules.fifth.lists.schema import WeaponForm
from houserule.rules.fifth.lists.weapons import poison
from houserule.rules.fifth.lists.words import core_meaning


def is_statted_melee(listing: Listing) -> bool:
    """Whether this is a melee weapon with a gun's columns, as they have had since 6th edition."""
    return is_gun(listing) and "melee" in listing.values["type"].casefold()


def weapon_kind(listing: Listing) -> str:
    if is_melee_weapon(listing) or is_statted_melee(listing):
        return MELEE
    if is_gun(listing):
        return PISTOL if "pistol" in listing.values["type"].casefold() else GUN
    return ""


def carried(gear: Gear) -> list[Listing]:
    """A weapon's profiles, with a gun's modes named as the armoury expects: "Gun (Mode)"."""
    listings = [_without_salvo(each) for each in gear.listings]
    guns = [each for each in listings if weapon_kind(each) != MELEE]
    stem = gear.name.partition("(")[0].strip()[:60]
    # Only guns have modes, so a gun's blade is a weapon of its own, under a name that is no mode's.
    blades = [
        Listing(f"{stem} in melee", each.kind, each.values) if guns else each for each in listings if each not in guns
    ]
    if len(guns) < 2:
        return [*guns, *blades]
    modes = [re.sub(rf"^{re.escape(stem)}|[()]", "", each.name, flags=re.IGNORECASE).strip(" ,-:") for each in guns]
    return [
        *(
            Listing(f"{stem} ({mode[:50] or 'usual'})", each.kind, each.values)
            for mode, each in zip(modes, guns, strict=True)
        ),
        *blades,
    ]


def _without_salvo(listing: Listing) -> Listing:
    """A salvo weapon fires its larger number when it stands still, as a heavy one does. The word stays, for a note."""
    written = listing.values.get("type", "")
    found = re.match(r"salvo \d+ ?/ ?(\d+)", written, re.IGNORECASE)
    if not found:
        return listing
    return Listing(listing.name, listing.kind, {**listing.values, "type": f"Heavy {found[1]}, {written}"})


def melee_form(listing: Listing) -> WeaponForm:
    strength = strength_of(listing).casefold().replace(" ", "").removeprefix("as").removeprefix("user")
    ap = listing.values["ap"]
    rules, notes = [], []
    if strength in ("x2", "2x"):
        rules.append(q.FIST)
        notes.append(f"S x2 AP {ap} is played as a power fist")
    elif ap in ("1", "2", "3"):
        rules.append(q.POWER)
        notes.append(f"AP {ap} is played as a power weapon")
    elif not spellings.is_blank(ap):
        notes.append(f"AP {ap[:20]}")
    if not re.fullmatch(r"\+\d|[1-9]|10", strength):
        notes += [f"S {strength[:20]}"] * (q.FIST not in rules and not spellings.is_blank(strength))
        strength = ""
    for word in spellings.split_list(listing.values["type"]):
        meaning = core_meaning(word)
        if poison(word) or (meaning and set(meaning) <= set(q.MELEE_QUALITIES)):
            rules.append(word)
        elif word.casefold() != "melee":
            notes.append(word[:60])
    return WeaponForm.model_validate({"S": strength, "type": ["Melee", *rules], "unmodelled": notes})
