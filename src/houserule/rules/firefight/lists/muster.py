"""From a checked army file to its units."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import fields
from pathlib import Path

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.plain import PlainFiles
from houserule.armies.schema import check_numbers
from houserule.armies.vocabulary import Glossary, Wording
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.common.sizes import Size
from houserule.rules.firefight.lists.schema import ArmyForm, ModelForm, UnitForm
from houserule.rules.firefight.profiles import BARE_HANDS, VEHICLE, Profile, Stats, UnitProfile, Weapon

_GLOSSARY = Glossary((VEHICLE,), {"infantry": ()})
_FOOT_BASE, _HULL = (1.0,), (4.0, 2.5)


def muster(form: ArmyForm, qualities: Collection[str] | None) -> list[UnitProfile]:
    check_numbers([sum(line.count or 1 for line in entry.models or [entry]) for entry in form.units])
    depot = _Depot(form, Wording(_GLOSSARY, qualities))
    units = []
    for name, entry in zip(spellings.unique_names(entry.name for entry in form.units), form.units, strict=True):
        with at(f'unit "{entry.name}"'):
            units.append(UnitProfile(name, entry.points, depot.models(entry)))
    if not any(unit.points for unit in units):
        raise HouseruleError("the army costs no points, and it is by points that an army breaks.")
    return units


class _Depot:
    def __init__(self, form: ArmyForm, wording: Wording) -> None:
        self._wording = wording
        self._alike: dict[Hashable, Profile] = {}
        self._weapons: dict[str, Weapon] = {}
        for name, line in form.weapons.items():
            with at(f"weapons > {name}"):
                qualities = self._qualities(line.qualities, (), "a weapon")
                self._weapons[name] = Weapon(name, line.rate, line.range, line.ap, line.massive, qualities)

    def models(self, entry: UnitForm) -> tuple[Profile, ...]:
        lines = [
            entry.model_copy(update={key: getattr(line, key) for key in {"count", *line.model_fields_set}})
            for line in entry.models
        ] or [entry]
        count = sum(line.count or 1 for line in lines)
        if entry.count not in (None, count):
            raise HouseruleError(f"this says {entry.count}, and its models add up to {count}.", place="count")
        wound_points = entry.points / sum(line.wounds * (line.count or 1) for line in lines)
        models = []
        for line in lines:
            with at(f'model "{line.name}"' if entry.models else ""):
                models += [self._profile(line, wound_points)] * (line.count or 1)
        if len({VEHICLE in model.qualities for model in models}) > 1:
            raise HouseruleError("vehicles and troops cannot be in one unit.")
        return tuple(models)

    def _profile(self, line: ModelForm, wound_points: float) -> Profile:
        if line.move is None or line.shoot is None or line.melee is None or line.nerve is None:
            missing = next(key for key in Stats._fields if getattr(line, key) is None)
            raise HouseruleError(f"`{missing}` is missing.")
        qualities = self._qualities(line.qualities, (VEHICLE,), "a model")
        is_vehicle = VEHICLE in qualities
        with at("weapons"):
            carried = [weapon for written in line.weapons for weapon in self._named(written)]
            guns, blades = (tuple(each for each in carried if bool(each.range) == far) for far in (True, False))
            if not is_vehicle and max(len(guns), len(blades)) > 1:
                raise HouseruleError("a model that is no vehicle has at most one gun and one melee weapon.")
        stats = Stats(line.move, line.shoot, line.melee, line.nerve, line.toughness, line.armor)
        blades = blades or (() if is_vehicle else (BARE_HANDS,))
        size = _size(line.base or (_HULL if is_vehicle else _FOOT_BASE))
        made = Profile(line.name, stats, line.wounds, wound_points * line.wounds, guns, blades, size, qualities)
        return self._alike.setdefault(tuple(getattr(made, each.name) for each in fields(made)), made)

    def _named(self, written: str) -> list[Weapon]:
        count, name = (1, written) if spellings.match(written, self._weapons) else spellings.copies(written)
        known = spellings.match(name, self._weapons)
        if not known:
            raise unknown("weapon", name, self._weapons)
        return [self._weapons[known]] * count

    def _qualities(self, words: Sequence[str], fitting: Collection[str], bearer: str) -> frozenset[str]:
        with at("qualities"):
            # A saved army's words are taken on trust, but keep the spellings that their writer used.
            proper = [_GLOSSARY.meaning(word) if self._wording.literal else None for word in words]
            return frozenset(
                quality
                for word, meaning in zip(words, proper, strict=True)
                for quality in (self._wording.among(word, fitting, bearer) if meaning is None else meaning)
            )


def _size(base: Sequence[float]) -> Size:
    if len(base) == 2:
        return Size(2.0, length=max(base), width=min(base))
    return Size(min(3.0, 0.5 + base[0]), diameter=base[0])


FILES = PlainFiles("firefight", ArmyForm, muster, Path(__file__).parent, marks=("rate", "RoF", "rate of fire"))
