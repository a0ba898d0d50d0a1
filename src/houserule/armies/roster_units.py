"""A roster's units, with what belongs to none of them. Knows no game's rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.roster import Force, Roster, Selection
from houserule.armies.roster_gear import Columns
from houserule.armies.roster_models import Model, Squad
from houserule.armies.schema import MOST_MODELS, MOST_UNITS
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError


@dataclass(eq=False)
class Unit:
    name: str
    """Unique in its roster."""
    selection: Selection
    force: Force
    points: float
    models: list[Model]
    notes: list[str]
    notices: list[str]
    bought_for: "Unit | None" = None
    """The unit that it is listed under, as a transport may be."""


class Muster(NamedTuple):
    units: list[Unit]
    army_rules: list[str]
    """The names of the detachments' rules and of the army's choices, each once."""
    notices: list[str]


def muster(roster: Roster, columns: Columns, stands_apart: Callable[[Selection], bool]) -> Muster:
    """A unit for each top-level selection with a stat line, and for each inside one that `stands_apart`."""
    units: list[Unit] = []
    rules: list[str] = []
    notices: list[str] = []
    for force in roster.forces:
        rules += [each.name for each in force.listings]
        for selection in force.selections:
            found = list(_units(selection, force, columns, stands_apart))
            units += found
            if len(units) > MOST_UNITS or sum(len(unit.models) for unit in units) > MOST_MODELS:
                raise HouseruleError(f"an army has at most {MOST_UNITS} units and {MOST_MODELS:,} models.")
            if not found:
                rules += _setting(selection)
                if selection.total_points and any(each.kind != "upgrade" for each in selection.walk()):
                    notices.append(f"{selection.name} has no stat line in this roster, so it is left out of games.")
    for unit, name in zip(units, spellings.unique_names(unit.name for unit in units), strict=True):
        unit.name = name
        notices += [f"{name}: {notice}" for notice in unit.notices]
    return Muster(units, list(dict.fromkeys(rules)), notices + _balance(roster, units))


def _units(
    selection: Selection, force: Force, columns: Columns, stands_apart: Callable[[Selection], bool]
) -> Iterator[Unit]:
    with at(f'unit "{selection.name}"'):
        apart: list[Selection] = []
        rest = _without(selection, stands_apart, apart)
        squad = Squad(rest, columns)
        if apart and (stands_apart(selection) or not squad.models):
            rest, apart, squad = selection, [], Squad(selection, columns)
        if not squad.models:
            return
        unit = Unit(selection.name, rest, force, rest.total_points, squad.models, squad.notes, squad.notices)
        yield unit
        for each in apart:
            squad = Squad(each, columns)
            if squad.models:
                yield Unit(each.name, each, force, each.total_points, squad.models, squad.notes, squad.notices, unit)


def _without(selection: Selection, stands_apart: Callable[[Selection], bool], apart: list[Selection]) -> Selection:
    kept = []
    for child in selection.selections:
        if stands_apart(child):
            apart.append(child)
        else:
            kept.append(_without(child, stands_apart, apart))
    return replace(selection, selections=kept)


def _setting(selection: Selection) -> list[str]:
    """The rules that a selection without models brings, or else what was chosen in it."""
    if rules := [listing.name for each in selection.walk() for listing in each.listings]:
        return rules
    chosen = [each.name for each in selection.walk() if not each.selections and each is not selection]
    return [f"{selection.name.strip('* ')}: {', '.join(chosen)}" if chosen else selection.name]


def _balance(roster: Roster, units: list[Unit]) -> list[str]:
    """An army's points are its units', so the dearest unit takes those that belong to none."""
    notices = []
    total = sum(each.total_points for force in roster.forces for each in force.selections)
    if roster.points is not None and abs(roster.points - total) > 0.005:
        notices.append(f"The roster states {roster.points:g} points, but its selections add up to {total:g}.")
    spare = round(total - sum(unit.points for unit in units), 2)
    if spare and units:
        dearest = max(units, key=lambda unit: unit.points)
        dearest.points += spare
        notices.append(f"{spare:g} points belong to no unit. They are counted with {dearest.name}.")
    elif spare:
        notices.append(f"{spare:g} points belong to no unit.")
    return notices
