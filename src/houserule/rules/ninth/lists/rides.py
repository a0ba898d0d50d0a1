"""Who starts in which transport."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from houserule.armies import spellings
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.profiles import UnitProfile


def seat(written: Sequence[UnitProfile]) -> tuple[tuple[UnitProfile, ...], list[HouseruleError]]:
    """The units under unique names, each `rides_in` spelt as its transport; and why any ride had to be dropped."""
    names = spellings.unique_names(unit.name for unit in written)
    units = [replace(unit, name=name) for unit, name in zip(written, names, strict=True)]
    aboard: Counter[str] = Counter()
    faults = []
    for number, unit in enumerate(units):
        if not unit.rides_in:
            continue
        known = spellings.match(unit.rides_in, names)
        # Two squads that each name a "Truck" fill those of that name in order.
        named = [each for each, before in zip(units, written, strict=True) if known in (each.name, before.name)]
        roomy = [each for each in named if aboard[each.name] + unit.model_count <= _room(each)]
        if cause := _fault(unit, named, roomy, units, aboard):
            faults.append(HouseruleError(cause, place=f'unit "{unit.name}" > transport'))
            units[number] = replace(unit, rides_in="")
        else:
            aboard[roomy[0].name] += unit.model_count
            units[number] = replace(unit, rides_in=roomy[0].name)
    return tuple(units), faults


def _room(transport: UnitProfile) -> int:
    return transport.models[0].capacity


def _fault(
    unit: UnitProfile,
    named: Sequence[UnitProfile],
    roomy: Sequence[UnitProfile],
    army: Sequence[UnitProfile],
    aboard: Counter[str],
) -> str:
    if not named:
        return unknown("transport", unit.rides_in, [each.name for each in army if _room(each)]).cause
    first = named[0]
    if not _room(first):
        return f"{first.name!r} is no transport: it has no `capacity`."
    if any(q.INFANTRY not in model.keywords or model.capacity for model in unit.models):
        return f"only INFANTRY ride in a transport, and {unit.name!r} is not."
    if not roomy:
        return f"{first.name!r} carries {_room(first)} models, not {aboard[first.name] + unit.model_count}."
    return ""
