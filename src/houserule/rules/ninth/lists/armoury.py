"""An army's weapons, found by name. Each is made once, and shared by all who carry it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.vocabulary import Wording
from houserule.engine.amounts import Amount
from houserule.engine.errors import HouseruleError, nearest, unknown
from houserule.rules.ninth.lists import abilities, stats
from houserule.rules.ninth.lists.schema import WeaponForm
from houserule.rules.ninth.profiles import ONE, Arm, Weapon, WeaponType

TYPES: dict[str, WeaponType] = {
    "Assault": "assault",
    "Heavy": "heavy",
    "Rapid Fire": "rapid-fire",
    "Pistol": "pistol",
    "Grenade": "grenade",
    "Melee": "melee",
}
_TYPE = re.compile(r"([a-z][a-z -]*?) ?(\d*d\d+(?: ?[+-] ?\d+)?|\d+)?", re.IGNORECASE)


class Issued(NamedTuple):
    arm: Arm
    unmodelled: tuple[str, ...]


class Armoury:
    def __init__(self, lines: Mapping[str, WeaponForm], wording: Wording) -> None:
        self._lines = lines
        self._modes = spellings.modes(lines)
        self._weapons = {}
        self._issued: dict[str, Issued] = {}
        for key, line in lines.items():
            with at(f'weapon "{key}"'):
                if not line.modes:
                    self._weapons[key] = _weapon(line.name or key, line, wording)
                elif line.model_fields_set - {"name", "modes", "unmodelled"}:
                    raise HouseruleError("a weapon with `modes` has no stats of its own. Give each mode its own line.")
        for key, line in lines.items():
            with at(f'weapon "{key}"'):
                self._issued[key] = self._issue(line.name or key, line.modes or (key,), line if line.modes else None)
        for key, modes in self._modes.items():
            if key not in lines and all(mode in self._weapons for mode in modes):
                self._issued[key] = self._issue(key, tuple(modes), None)

    def take(self, written: str) -> list[Issued]:
        """What one name in a model's list stands for: "2x Rifle" is two."""
        count, name = (1, written) if spellings.match(written, self._issued) else spellings.copies(written)
        known = spellings.match(name, self._issued)
        if not known:
            cause = unknown("weapon", name, self._issued).cause
            raise HouseruleError(f"{cause} Each weapon needs a line of its own, with its stats.")
        return [self._issued[known]] * count

    def _issue(self, name: str, written: tuple[str, ...], line: WeaponForm | None) -> Issued:
        modes = []
        notes = [f"{name}: {note}" for note in (line.unmodelled if line else ())]
        for each in written:
            key = spellings.match(each, self._weapons)
            if not key and spellings.match(each, self._lines):
                raise HouseruleError(f"{each!r} has modes of its own, so it cannot be a mode.")
            if not key:
                raise unknown("mode", each, self._weapons)
            modes.append(self._weapons[key])
            notes += [f"{modes[-1].name}: {note}" for note in self._lines[key].unmodelled]
        return Issued(Arm(name, tuple(modes)), tuple(notes))


def _firing(word: str) -> tuple[WeaponType, Amount] | None:
    found = _TYPE.fullmatch(spellings.plain(word)[:60])
    known = found and spellings.match(found[1], TYPES)
    return (TYPES[known], spellings.amount(found[2] or 1, 0, stats.MOST_SHOTS)) if found and known else None


def _head(line: WeaponForm) -> tuple[WeaponType, Amount]:
    heads = [head for head in map(_firing, line.type) if head]
    if len(heads) > 1:
        raise HouseruleError("a weapon has one type. For one that is used in two ways, write a line for each mode.")
    if heads:
        return heads[0]
    if line.range == "melee":
        return "melee", ONE
    hint = f" Did you mean {nearest(line.type[0], TYPES)!r}?" if line.type else ""
    raise HouseruleError(f'start with Assault, Heavy, Rapid Fire, Pistol, Grenade or Melee, as in "Heavy 3".{hint}')


def _weapon(name: str, line: WeaponForm, wording: Wording) -> Weapon:
    with at("type"):
        kind, shots = _head(line)
        if kind == "melee" and shots != ONE:
            raise HouseruleError('a melee weapon has no shots. Write "Melee, 1 extra attack".')
    reach = line.range if isinstance(line.range, spellings.Reach) else None
    if kind == "melee" and reach and reach.most:
        raise HouseruleError("a melee weapon has no range.", place="range")
    if kind != "melee" and not reach:
        raise HouseruleError("a ranged weapon needs a range in inches.", place="range")
    if kind != "melee" and not line.strength:
        raise HouseruleError('a ranged weapon needs a Strength, or "User".', place="S")
    with at("abilities" if line.abilities else "type"):
        fields = abilities.of_weapon([*(word for word in line.type if not _firing(word)), *line.abilities], wording)
    least, most = reach or (0.0, 0.0)
    strength, times, plus = line.strength or stats.Strength()
    return Weapon(name, kind, most, least, shots, strength, times, plus, line.ap or 0, line.damage or ONE, **fields)
