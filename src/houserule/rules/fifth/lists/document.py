"""An army written out in full: the keys of an army file, with nothing left to a default or to a catalogue.

Saved games keep this for ever. A change that older documents would not survive needs a new FORMAT.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from houserule.engine.army import Unmodelled
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.models import ALL_ROUND, HULL, LEFT, RIGHT
from houserule.rules.fifth.lists.schema import DOORS, FORMAT
from houserule.rules.fifth.profiles import NO_SAVE, NONE, Profile, UnitProfile, Weapon

WHOLE_ARMY = "The whole army"

_MOUNT_KEYS = {ALL_ROUND: "weapons", HULL: "hull", LEFT: "left-sponson", RIGHT: "right-sponson"}


def write_document(
    name: str, units: Sequence[UnitProfile], unmodelled: Sequence[Unmodelled], notices: Sequence[str]
) -> dict[str, Any]:
    weapons: dict[str, Any] = {}
    for model in dict.fromkeys(model for unit in units for model in unit.models):
        for gun in model.guns:
            weapons[gun.name] = {"modes": [mode.name for mode in gun.modes]}
            weapons |= {mode.name: _weapon(mode) for mode in gun.modes}
        weapons |= {weapon.name: _weapon(weapon) for weapon in model.melee}
    notes: dict[str, list[str]] = {}
    for each in unmodelled:
        notes.setdefault(each.unit, []).append(each.what)
    of_army = notes.pop(WHOLE_ARMY, [])
    return _filled(
        {
            "format": FORMAT,
            "game": "fifth",
            "name": name,
            "notices": list(notices),
            "unmodelled": of_army,
            "weapons": weapons,
            "unit": [_unit(unit, notes.get(unit.name, [])) for unit in units],
        }
    )


def _filled(section: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in section.items() if value not in ("", [], {})}


def _inches(length: float) -> str:
    return repr(length).removesuffix(".0")


def _weapon(weapon: Weapon) -> dict[str, Any]:
    rules = [f"{each} ({weapon.poison}+)" if each == q.POISONED else each for each in sorted(weapon.qualities)]
    if weapon.type == "melee":
        strength = f"+{weapon.strength_bonus}" if weapon.strength == NONE else str(weapon.strength)
        return _filled({"S": strength, "type": "melee", "rules": rules})
    least = f"{_inches(weapon.least_range)}-" if weapon.least_range else ""
    return _filled(
        {
            "range": least + _inches(weapon.range) if weapon.range else "template",
            "S": "X" if weapon.strength == NONE else str(weapon.strength),
            "AP": "-" if weapon.ap == NONE else str(weapon.ap),
            "type": f"{weapon.type} {weapon.shots}",
            "rules": rules,
        }
    )


def _unit(unit: UnitProfile, unmodelled: list[str]) -> dict[str, Any]:
    return _filled(
        {
            "name": unit.name,
            "role": unit.role,
            "points": unit.points,
            "transport": unit.rides_in,
            "joins": unit.joins,
            "unmodelled": unmodelled,
            "model": [_model(model, count) for model, count in Counter(unit.models).items()],
        }
    )


def _model(model: Profile, count: int) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "name": model.name,
        "count": count,
        "WS": model.weapon_skill,
        "BS": model.ballistic_skill,
        "S": model.strength,
        "I": model.initiative,
        "A": str(model.attacks),
        "Ld": model.leadership,
    }
    if model.armour:
        entry["armour"] = "{}/{}/{}".format(*model.armour)
    else:
        saves = [f"{save}+" if save < NO_SAVE else "-" for save in (model.save, model.invulnerable)]
        entry |= {"T": model.toughness, "W": model.wounds, "Sv": saves[0], "invulnerable": saves[1]}
    if model.hold:
        doors = [door for door, bearing in DOORS.items() if bearing in model.hold.doors]
        entry |= {"capacity": model.hold.capacity, "fire-points": model.hold.fire_points, "doors": doors}
    size = model.size
    entry["base"] = size.diameter or f"{_inches(size.length)} x {_inches(size.width)}"
    entry |= {"height": size.height, "rules": sorted(model.qualities)}
    for mount, key in _MOUNT_KEYS.items():
        entry[key] = [gun.name for gun in model.guns if (gun.arc, gun.bearing) == mount]
    entry["weapons"] += [weapon.name for weapon in model.melee]
    return _filled(entry)
