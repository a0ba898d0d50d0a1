"""Units written out as an army's document, with nothing left to a default or to a catalogue."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from houserule.armies.documents import assemble, filled, inches
from houserule.engine.army import Unmodelled
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.models import ALL_ROUND, HULL, LEFT, RIGHT
from houserule.rules.fifth.lists.schema import DOORS, GAME
from houserule.rules.fifth.profiles import NO_SAVE, NONE, Profile, UnitProfile, Weapon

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
    return assemble(GAME, name, weapons, list(map(_unit, units)), unmodelled, notices)


def _weapon(weapon: Weapon) -> dict[str, Any]:
    rules = [f"{each} ({weapon.poison}+)" if each == q.POISONED else each for each in sorted(weapon.qualities)]
    if weapon.type == "melee":
        strength = f"+{weapon.strength_bonus}" if weapon.strength == NONE else str(weapon.strength)
        return filled({"S": strength, "type": "melee", "rules": rules})
    least = f"{inches(weapon.least_range)}-" if weapon.least_range else ""
    return filled(
        {
            "range": least + inches(weapon.range) if weapon.range else "template",
            "S": "X" if weapon.strength == NONE else str(weapon.strength),
            "AP": "-" if weapon.ap == NONE else str(weapon.ap),
            "type": f"{weapon.type} {weapon.shots}",
            "rules": rules,
        }
    )


def _unit(unit: UnitProfile) -> dict[str, Any]:
    return filled(
        {
            "name": unit.name,
            "role": unit.role,
            "points": unit.points,
            "transport": unit.rides_in,
            "joins": unit.joins,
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
    entry["base"] = size.diameter or f"{inches(size.length)} x {inches(size.width)}"
    entry |= {"height": size.height, "rules": sorted(model.qualities)}
    for mount, key in _MOUNT_KEYS.items():
        entry[key] = [gun.name for gun in model.guns if (gun.arc, gun.bearing) == mount]
    entry["weapons"] += [weapon.name for weapon in model.melee]
    return filled(entry)
