"""Units written out as an army's document, which `load_army` turns back into the same units."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from houserule.armies import spellings
from houserule.armies.documents import assemble, filled, inches
from houserule.engine.army import Unmodelled
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.lists import abilities
from houserule.rules.ninth.lists.armoury import TYPES
from houserule.rules.ninth.lists.models import implied_keywords
from houserule.rules.ninth.lists.rides import seat
from houserule.rules.ninth.lists.schema import GAME, ROLES
from houserule.rules.ninth.profiles import NONE, Arm, Profile, UnitProfile, Weapon, as_target

_TYPE_TITLES = {kind: title for title, kind in TYPES.items()}
_ROLE_TITLES = {role: title for title, role in ROLES.items()}


def write_document(
    name: str, units: Sequence[UnitProfile], unmodelled: Sequence[Unmodelled], notices: Sequence[str]
) -> dict[str, Any]:
    """Names are trimmed to one printable line, and a ride that does not fit is dropped with a notice."""
    tidy = [replace(u, name=abilities.name(u.name), rides_in=u.rides_in and abilities.name(u.rides_in)) for u in units]
    seated, faults = seat(tidy)
    renamed = {before.name: unit.name for before, unit in reversed(list(zip(units, seated, strict=True)))}
    notes = [Unmodelled(renamed.get(unit, unit), line) for unit, what in unmodelled for line in _lines([what])]
    rack = _Rack()
    entries = [_unit(unit, rack) for unit in seated]
    told = _lines([*notices, *(f"{fault.place}: {fault.cause} It starts on foot." for fault in faults)])
    return assemble(GAME, abilities.name(name), rack.lines, entries, notes, told)


def _lines(texts: Iterable[str]) -> list[str]:
    return list(filter(None, map(spellings.one_line, texts)))


class _Rack:
    """The lines under [weapons]. Weapons that share a name and differ get numbered lines, shown as that name."""

    def __init__(self) -> None:
        self.lines: dict[str, dict[str, Any]] = {}
        self._keys: dict[str, str] = {}

    def key(self, arm: Arm) -> str:
        if [mode.name for mode in arm.modes] == [arm.name]:
            return self._file(arm.name, _weapon(arm.modes[0]))
        return self._file(arm.name, {"modes": [self._file(mode.name, _weapon(mode)) for mode in arm.modes]})

    def _file(self, written: str, line: dict[str, Any]) -> str:
        name = abilities.name(written)
        likeness = repr((name, line))
        if likeness not in self._keys:
            key = spellings.unique_names([*self.lines, name])[-1]
            self._keys[likeness] = key
            self.lines[key] = line if key == name else line | {"shown-as": name}
        return self._keys[likeness]


def _reach(least: float, most: float) -> str:
    return f"{inches(least)}-{inches(most)}" if least else inches(most)


def _weapon(weapon: Weapon) -> dict[str, Any]:
    users = "User" + (f" x{weapon.times}" if weapon.times != 1 else "") + (f" {weapon.plus:+}" if weapon.plus else "")
    ranged = weapon.type != "melee"
    return filled(
        {
            "range": _reach(weapon.least_range, weapon.range) if ranged else "",
            "type": f"{_TYPE_TITLES[weapon.type]} {weapon.shots}" if ranged else "Melee",
            "S": users if weapon.strength == NONE else str(weapon.strength),
            "AP": weapon.ap,
            "D": str(weapon.damage),
            "abilities": abilities.weapon_words(weapon),
        }
    )


def _unit(unit: UnitProfile, rack: _Rack) -> dict[str, Any]:
    written = {model: _model(model, rack) for model in dict.fromkeys(unit.models)}
    runs = groupby(written[model] for model in unit.models)
    return {
        "name": unit.name,
        "role": _ROLE_TITLES[unit.role],
        "points": unit.points,
        "power-rating": unit.power,
        "transport": unit.rides_in,
        "model": [{"name": entry["name"], "count": len(list(run))} | entry for entry, run in runs],
    }


def _by_bracket(values: Iterable[object]) -> str:
    """With bars, since a spreadsheet takes 12/8/4 for a date."""
    texts = list(map(str, values))
    return " | ".join(texts if len(set(texts)) > 1 else texts[:1])


def _model(model: Profile, rack: _Rack) -> dict[str, Any]:
    rows, size, psyker = model.brackets, model.size, model.psyker
    keywords = set(map(abilities.keyword, model.keywords))
    implied = implied_keywords(keywords, psyker=bool(psyker), transport=bool(model.capacity))
    entry: dict[str, Any] = {
        "name": abilities.name(model.name),
        "M": _by_bracket(_reach(row.least_move, row.move) for row in rows),
        "WS": _by_bracket(as_target(row.weapon_skill) for row in rows),
        "BS": _by_bracket(as_target(row.ballistic_skill) for row in rows),
        "S": _by_bracket(row.strength for row in rows),
        "T": model.toughness,
        "W": model.wounds,
        "A": _by_bracket(row.attacks for row in rows),
        "Ld": model.leadership,
        "Sv": as_target(model.save),
        "brackets": _by_bracket(row.least_wounds for row in rows) if len(rows) > 1 else "",
        "keywords": sorted(keywords),
        "without": sorted(implied - keywords),
        "abilities": abilities.model_words(model),
        "weapons": [rack.key(arm) for arm in model.arms if arm.modes],
        "auras": list(map(abilities.aura_words, model.auras)),
    }
    if psyker:
        entry |= {"casts": psyker.casts, "denials": psyker.denials, "cast-bonus": psyker.bonus}
        entry["powers"] = list(map(abilities.power_words, psyker.powers))
    elif q.PSYKER in keywords:
        entry |= {"casts": 0, "denials": 0}
    base = size.diameter or (size.length + size.width) / 2
    return filled(entry | {"capacity": model.capacity or None, "base": base, "height": size.height})
