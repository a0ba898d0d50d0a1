"""From a checked army file to its units."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import fields
from pathlib import Path

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.plain import PlainFiles
from houserule.armies.schema import check_numbers
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.common.sizes import Size
from houserule.rules.firefight.lists.schema import ArmyForm, ModelForm, UnitForm
from houserule.rules.firefight.profiles import BARE_HANDS, VEHICLE, Profile, Stats, UnitProfile, Weapon

_FOOT_BASE, _HULL = (1.0,), (4.0, 2.5)


def muster(form: ArmyForm, qualities: Collection[str] | None) -> list[UnitProfile]:
    check_numbers([sum(line.count or 1 for line in entry.models or [entry]) for entry in form.units])
    depot = _Depot(form, qualities)
    units = []
    for name, entry in zip(spellings.unique_names(entry.name for entry in form.units), form.units, strict=True):
        with at(f'unit "{entry.name}"'):
            units.append(UnitProfile(name, entry.points, depot.models(entry)))
    if not any(unit.points for unit in units):
        raise HouseruleError("the army costs no points, and it is by points that an army breaks.")
    return units


class _Depot:
    def __init__(self, form: ArmyForm, registered: Collection[str] | None) -> None:
        self._registered = registered
        self._alike: dict[Hashable, Profile] = {}
        self._weapons: dict[str, Weapon] = {}
        for name, line in form.weapons.items():
            with at(f"weapons > {name}"):
                qualities = self._qualities(line.qualities)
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
        qualities = self._qualities(line.qualities)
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

    def _qualities(self, words: Sequence[str]) -> frozenset[str]:
        """Spelt in one way whatever is registered, so that a saved army has the same ones."""
        qualities = ["-".join(word.casefold().replace("_", " ").split()) for word in words]
        for quality in qualities:
            if self._registered is not None and quality not in self._registered:
                raise unknown("quality", quality, sorted(self._registered), place="qualities")
        return frozenset(qualities)


def _size(base: Sequence[float]) -> Size:
    if len(base) == 2:
        return Size(2.0, length=max(base), width=min(base))
    return Size(min(3.0, 0.5 + base[0]), diameter=base[0])


FILES = PlainFiles("firefight", ArmyForm, muster, Path(__file__).parent, marks=("nerve", "massive", "melee"))
