"""From a spreadsheet's rows to the keys of an army file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from houserule.armies import spellings
from houserule.armies.forms import Form, at
from houserule.armies.schema import MOST_MODELS_IN_UNIT, MOST_POINTS, MOST_UNITS
from houserule.armies.sheets import cells
from houserule.armies.sheets.columns import POINTS_EACH, Layout
from houserule.armies.sheets.grids import Row
from houserule.armies.sheets.lines import Line, LineReader, Section
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError
from houserule.engine.files import validate


@dataclass
class _Unit:
    section: Section
    models: list[Section] = field(default_factory=list)


class SheetArmy:
    """`data` is what the same army's TOML file would hold."""

    def __init__(self, rows: Sequence[Row], layout: Layout) -> None:
        self._layout = layout
        self._notices: list[str] = []
        self._army: dict[str, Any] = {}
        self._units: list[_Unit] = []
        self._weapons: dict[str, Section] = {}
        self._beneath: list[tuple[Section, Section]] = []
        """Each weapon's row, and the model or unit above it."""
        self._holder: Section | None = None
        reader = LineReader(layout, self._notices)
        lines = list(reader.read(rows))
        self._unread = list(reader.unread.values())
        for before, line in zip([None, *lines], lines, strict=False):
            if (before and before.table != line.table) or (line.army.values and not line.weapon.values):
                self._holder = None
            self._take(line)
        self._arm()
        self.data = self._data()

    def locate(self, error: HouseruleError) -> HouseruleError:
        """The error with a row and column, in place of the unit and key that it names."""
        sections = [(f'weapon "{name}"', each) for name, each in self._weapons.items()]
        for unit in self._units:
            within = f'unit "{unit.section.values["name"]}"'
            sections.append((within, unit.section))
            sections += [(f'{within} > model "{model.values["name"]}"', model) for model in unit.models]
        key = error.place.rpartition(" > ")[2]
        found = [each for name, each in sections if error.place in (name, f"{name} > {key}")]
        if len(found) > 1:
            word = error.cause.partition("'")[2].partition("'")[0]
            found = [each for each in found if word and word in str(each.values)] or found
        if not found or error.file:
            return error
        return HouseruleError(
            self._with_hint(error), place=" or ".join(each.places.get(key, each.row) for each in found[:3])
        )

    def _with_hint(self, error: HouseruleError) -> str:
        """What is missing may stand in a column whose title was not understood."""
        return " ".join([error.cause, *(self._unread[:3] if "missing" in error.cause else ())])

    def _take(self, line: Line) -> None:
        for key, value in line.army.values.items():
            if key in self._layout.lists:
                self._army.setdefault(key, []).extend(value)
            elif self._army.setdefault(key, value) != value:
                raise HouseruleError(
                    f"a file holds one army, and this has {self._army[key]!r} too.", place=line.army.row
                )
        unit, model, weapon = line.unit, line.model, line.weapon
        if weapon.values and model.values.keys() <= {"name", "count"} and self._is_held(model):
            if "count" in model.values:
                weapon.values["count"], weapon.places["count"] = model.values["count"], model.places["count"]
            model = Section(model.row)
        if unit.values or model.values:
            self._take_model(unit, model, line.names_units)
        if weapon.values:
            self._take_weapon(weapon)

    def _is_held(self, model: Section) -> bool:
        """Whether a weapon's row names no model, or only repeats the name of the one above."""
        return "name" not in model.values or bool(self._holder and self._holder.values["name"] == model.values["name"])

    def _take_model(self, written: Section, model: Section, names_units: bool) -> None:
        # With no Unit column, each model that has a role or a cost starts a unit.
        if not names_units and "name" in model.values and (written.values or not self._units):
            written.values["name"] = model.values["name"]
        if "name" not in written.values and not self._units:
            raise HouseruleError("this row names no unit, and no unit stands above it.", place=model.row)
        unit = self._unit_for(written, model)
        if not model.values and unit.section is not written:
            return
        if "name" in model.values or unit.section is not written:
            model.values.setdefault("name", unit.section.values["name"])
            unit.models.append(model)
            self._holder = model
        else:
            unit.section.values |= model.values
            unit.section.places |= model.places
            self._holder = unit.section

    def _unit_for(self, written: Section, model: Section) -> _Unit:
        """The unit that a row starts, or the one that it goes on with."""
        name = written.values.get("name")
        same = [unit for unit in self._units if not name or unit.section.values["name"].casefold() == name.casefold()]
        unit = same[-1] if same else None
        if unit and name and "points" in written.values and model.values:
            first = unit.models[0] if unit.models else unit.section
            if unit is not self._units[-1] or model.values.get("name", name) == first.values["name"]:
                self._notices.append(f"A second unit named {name} starts in {written.row}.")
                unit = None
        if not unit:
            if len(self._units) == MOST_UNITS:
                raise HouseruleError(f"an army has at most {MOST_UNITS} units.", place=written.row)
            self._units.append(_Unit(written))
            return self._units[-1]
        known = unit.section
        for key, value in written.values.items():
            if key == "points" and key in known.values and model.values:
                self._add_points(known, written, bool(name))
            elif key != "name" and spellings.fold(known.values.setdefault(key, value)) != spellings.fold(value):
                cause = f"{value[:40]!r} differs from {known.places[key]}, which is of the same unit."
                raise HouseruleError(cause, place=written.places[key])
            known.places.setdefault(key, written.places.get(key, written.row))
        return unit

    def _add_points(self, unit: Section, row: Section, is_named: bool) -> None:
        name = unit.values["name"]
        if is_named and row.values["points"] == unit.values["points"]:
            self._notices.append(f"The points of {name} are repeated in its rows, and are counted once.")
        else:
            unit.values["points"] = _points(unit, "points") + _points(row, "points")
            self._notices.append(f"The points in the rows of {name} are added up.")

    def _take_weapon(self, weapon: Section) -> None:
        if "name" not in weapon.values:
            raise HouseruleError("this row has a weapon's stats, and no name under Weapon.", place=weapon.row)
        stats = {key: value for key, value in weapon.values.items() if key not in ("name", "count")}
        name = spellings.one_line(weapon.values["name"])
        if not stats and not self._holder:
            self._notices.append(f"Nothing was read from {weapon.row}, {name[:40]!r}.")
        elif stats:
            first = self._weapons.setdefault(name, Section(weapon.row, stats, weapon.places))
            if self._checked(self._layout.weapon, first) != self._checked(self._layout.weapon, weapon, stats):
                cause = f"{name[:40]!r} has other stats in {first.row}. Give one of them another name."
                raise HouseruleError(cause, place=weapon.row)
        if self._holder:
            self._beneath.append((weapon, self._holder))

    def _arm(self) -> None:
        """Weapons go to the model above them, unless they are only the stats for what models list."""
        holders = [each for unit in self._units for each in (unit.section, *unit.models)]
        listed = {id(holder): self._listed(holder) for holder in holders}
        blocks = self._blocks(listed)
        modes = {spellings.singular(mode) for each in self._weapons.values() for mode in each.values.get("modes", ())}
        whole = {line: name for name, lines in spellings.modes(self._weapons).items() for line in lines if lines[1:]}
        for weapon, holder in self._beneath:
            written = spellings.one_line(weapon.values["name"])
            is_bare = weapon.values.keys() <= {"name", "count"}
            name = written if is_bare else whole.get(written, written)
            if not is_bare and (id(holder) in blocks or spellings.singular(name) in modes | listed[id(holder)]):
                continue
            if name != written:
                listed[id(holder)].add(spellings.singular(name))
            names = cells.split(name) if is_bare and name not in self._weapons else [name]
            holder.values.setdefault("weapons", []).extend(names * self._copies(weapon, holder))
            holder.places.setdefault("weapons", weapon.places["name"] if is_bare else holder.row)
        carried = modes.union(*map(self._listed, holders))
        self._notices += [
            f"No model carries {name}, in {weapon.row}."
            for name, weapon in self._weapons.items()
            if not _spellings(name) & carried
        ]

    def _blocks(self, listed: dict[int, set[str]]) -> set[int]:
        """The models under which a table of weapons only happens to stand."""
        by_anyone = set().union(*listed.values())
        blocks = set()
        for weapon, holder in self._beneath:
            name = weapon.values["name"]
            if "weapons" in holder.values:
                blocks.add(id(holder))
            elif not weapon.values.keys() <= {"name", "count"} and _spellings(name) & (by_anyone - listed[id(holder)]):
                blocks.add(id(holder))
                self._notices.append(
                    f"The weapons under {holder.values['name']}, in {holder.row}, are not given to it, "
                    "since other models list them. Write its own under Weapons."
                )
        return blocks

    def _listed(self, holder: Section) -> set[str]:
        names = [name for mount in self._layout.mounts for name in holder.values.get(mount, ())]
        with at(holder.places.get("weapons", holder.row)):
            bare = [spellings.copies(name)[1] for name in names if name not in self._weapons]
        return set(map(spellings.singular, names + bare))

    def _copies(self, weapon: Section, holder: Section) -> int:
        count = weapon.values.get("count", "1")
        if count != "1" and count == holder.values.get("count"):
            self._notices.append(f"The {count} weapons in {weapon.row} are read as one for each model.")
            return 1
        with at(weapon.places.get("count", "")):
            return spellings.whole(count, 1, spellings.MOST_COPIES)

    def _data(self) -> dict[str, Any]:
        units = []
        for unit in self._units:
            section = unit.section
            if section.values.keys() == {"name"} and not unit.models:
                self._notices.append(f"Nothing was read from {section.row}, {section.values['name'][:40]!r}.")
                continue
            priced = [each for each in (section, *unit.models) if POINTS_EACH in each.values]
            cost = sum(_points(each, POINTS_EACH) * _count(each) for each in priced)
            for each in priced:
                del each.values[POINTS_EACH]
                section.values.setdefault("points", cost)
            self._checked(self._layout.unit, section)
            for model in unit.models:
                self._checked(self._layout.model, model)
            units.append(section.values | {"model": [model.values for model in unit.models]})
        if not units:
            raise HouseruleError("the spreadsheet has no units. Each starts at a row with a name under Unit.")
        notices = list(dict.fromkeys([*self._army.get("notices", ()), *self._notices]))
        weapons = {name: weapon.values for name, weapon in self._weapons.items()}
        return self._army | {"notices": notices, "weapons": weapons, "unit": units}

    def _checked(self, form: type[Form], section: Section, values: dict[str, Any] | None = None) -> Form:
        try:
            return validate(form, values or section.values)
        except HouseruleError as error:
            raise HouseruleError(self._with_hint(error), place=section.places.get(error.place, section.row)) from None


def _spellings(name: str) -> set[str]:
    """What a list may call a weapon's row: "Launcher (Frag)" is part of "Launcher"."""
    return {spellings.singular(name), spellings.singular(name.partition("(")[0])}


def _points(section: Section, key: str) -> float:
    with at(section.places[key]):
        return spellings.points(section.values[key], MOST_POINTS)


def _count(section: Section) -> int:
    with at(section.places.get("count", "")):
        return spellings.whole(section.values.get("count", 1), 1, MOST_MODELS_IN_UNIT)
