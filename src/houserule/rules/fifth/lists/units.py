"""What makes models a unit, and units an army: the checks that keep a game playable, and the force chart."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import fields, replace

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.schema import MOST_MODELS_IN_UNIT
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.lists.schema import ROLES
from houserule.rules.fifth.profiles import Profile, Role, UnitProfile

FORCE_CHART: dict[Role, tuple[int, int]] = {
    "hq": (1, 2),
    "troops": (2, 6),
    "elites": (0, 3),
    "fast": (0, 3),
    "heavy": (0, 3),
}


def form_up(entries: Sequence[tuple[Profile, int]], role: Role) -> tuple[Profile, ...]:
    """A unit's models. Those alike in all but name share the first one's Profile, and so save as a group."""
    if sum(count for _, count in entries) > MOST_MODELS_IN_UNIT:
        raise HouseruleError(f"a unit has at most {MOST_MODELS_IN_UNIT} models.")
    crew_skill = max((model.ballistic_skill for model, _ in entries if not model.armour), default=0)
    groups: dict[Hashable, list[Profile]] = {}
    for model, count in entries:
        if q.ARTILLERY in model.qualities and not model.ballistic_skill:
            model = replace(model, ballistic_skill=crew_skill)
        groups.setdefault(_likeness(model), []).extend([model] * count)
    models = tuple(group[0] for group in groups.values() for _ in group)
    _check(models, role)
    return models


def _likeness(model: Profile) -> Hashable:
    stats = [getattr(model, each.name) for each in fields(model) if each.name not in ("name", "guns", "melee")]
    guns = sorted((gun.name, gun.arc, gun.bearing) for gun in model.guns)
    return (*stats, tuple(guns), tuple(sorted(weapon.name for weapon in model.melee)))


def _check(models: Sequence[Profile], role: Role) -> None:
    def having(quality: str) -> int:
        return sum(quality in model.qualities for model in models)

    if 0 < having(q.VEHICLE) < len(models):
        raise HouseruleError("vehicles cannot share a unit with other models. A transport is a [[unit]] of its own.")
    if 0 < having(q.WALKER) < len(models):
        raise HouseruleError("walkers cannot share a squadron with other vehicles.")
    if having(q.ARTILLERY) == len(models):
        raise HouseruleError("artillery needs crew: add models with an ordinary stat line.")
    if len(models) > 1 and having(q.CHARACTER):
        raise HouseruleError("an independent character is a unit of one model. Use `joins` to start it with a squad.")
    if len(models) > 1 and any(model.hold for model in models):
        raise HouseruleError("a transport is a unit of one model. Write a [[unit]] for each.")
    if role == "transport" and not models[0].hold:
        raise HouseruleError("a dedicated transport is a vehicle with a `capacity`.")


def attach(written: Sequence[UnitProfile]) -> tuple[UnitProfile, ...]:
    """The units under unique names, with `rides_in` and `joins` checked, and spelt as the units that they name."""
    names = spellings.unique_names(unit.name for unit in written)
    units = [replace(unit, name=name) for unit, name in zip(written, names, strict=True)]

    def named(what: str, name: str) -> list[UnitProfile]:
        known = spellings.match(name, names)
        if not known:
            fitting = [unit.name for unit in units if what != "transport" or unit.models[0].hold]
            raise unknown(what, name, fitting) if fitting else HouseruleError(f"no [[unit]] is a transport {name!r}.")
        return [unit for unit, before in zip(units, written, strict=True) if known in (unit.name, before.name)]

    passengers: dict[str, str] = {}
    for number, unit in enumerate(units):
        with at(f'unit "{unit.name}"'):
            if unit.joins:
                with at("joins"):
                    units[number] = replace(unit, joins=_joined(unit, named("unit", unit.joins)[0]))
            if unit.rides_in:
                with at("transport"):
                    # Two squads that each name a "Truck" take the two of that name in order.
                    choices = named("transport", unit.rides_in)
                    free = next((each for each in choices if each.name not in passengers), None)
                    if not free:
                        taken = choices[0].name
                        raise HouseruleError(
                            f"{taken!r} already carries {passengers[taken]!r}. Add a [[unit]] for another."
                        )
                    passengers[free.name] = unit.name
                    units[number] = replace(unit, rides_in=free.name)
    by_name = {unit.name: unit for unit in units}
    for transport, name in passengers.items():
        with at(f'unit "{name}" > transport'):
            _check_ride([by_name[name], *(unit for unit in units if unit.joins == name)], by_name[transport])
    return tuple(units)


def _joined(character: UnitProfile, unit: UnitProfile) -> str:
    if q.CHARACTER not in character.models[0].qualities:
        raise HouseruleError('only a model with the rule "Independent Character" joins a unit.')
    if character.rides_in:
        raise HouseruleError("a character rides with the unit that it joins. Take out its own `transport`.")
    if unit.name == character.name or unit.joins:
        raise HouseruleError(f"{unit.name!r} joins a unit itself. Name a squad.")
    leader = unit.models[0].qualities
    if q.VEHICLE in leader or (unit.model_count == 1 and q.CHARACTER not in leader):
        raise HouseruleError(f"{unit.name!r} cannot be joined: it is a vehicle or a lone model.")
    return unit.name


def _check_ride(party: Sequence[UnitProfile], transport: UnitProfile) -> None:
    hold = transport.models[0].hold
    if not hold:
        raise HouseruleError(f"{transport.name!r} is no transport: it has no `capacity`.")
    for unit in party:
        if kinds := sorted({kind for model in unit.models for kind in model.qualities if kind in q.UNIT_TYPES}):
            raise HouseruleError(f"only infantry ride in a transport, and {unit.name!r} is {kinds[0]!r}.")
    riders = sum(unit.model_count for unit in party)
    if riders > hold.capacity:
        who = " with ".join(repr(unit.name) for unit in party)
        raise HouseruleError(f"{transport.name!r} carries {hold.capacity} models, and {who} has {riders}.")


def chart_notices(units: Sequence[UnitProfile]) -> list[str]:
    counts = Counter(unit.role for unit in units)
    titles = {role: title for title, role in ROLES.items()}
    notices = [
        f"The force chart allows {least} to {most} {titles[role]} units, and this army has {counts[role]}."
        for role, (least, most) in FORCE_CHART.items()
        if not least <= counts[role] <= most
    ]
    ridden = {unit.rides_in for unit in units}
    return notices + [
        f"No unit names {unit.name} as its transport, so it starts empty."
        for unit in units
        if unit.role == "transport" and unit.name not in ridden
    ]
