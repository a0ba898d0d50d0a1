"""Other prices for some armies' units, as a patch that anyone can play."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from math import isclose
from pathlib import Path
from typing import NamedTuple

import tomlkit

from houserule.engine.errors import HouseruleError
from houserule.engine.sources import PatchFile
from houserule.lab.lists import Catalogue
from houserule.lab.plan import ArmPlan, Plan, Steward
from houserule.lab.programme import Programme
from houserule.patches.written.phrases import is_called

Place = tuple[int, int]
"""An army's number, and that of its unit."""

MOST_POINTS = 9999
"""The most that a patch can say."""


class Tariff(NamedTuple):
    """The rules under test, at some prices."""

    arm: ArmPlan
    prices: Mapping[Place, float]
    """Of every unit, as the rules field it."""
    patch: PatchFile | None = None
    """None for the rules' own prices."""


def plan_at(programme: Programme, tariffs: Sequence[Tariff]) -> Plan:
    """With an arm for each."""
    plan = programme.steward.plan
    return replace(
        plan,
        arms=tuple(tariff.arm for tariff in tariffs),
        files={**plan.files, **{tariff.patch.file: tariff.patch for tariff in tariffs if tariff.patch}},
        missions=plan.missions[:1] * len(tariffs),
    )


def usual_tariff(programme: Programme) -> Tariff:
    return Tariff(programme.steward.plan.arms[0], _prices(programme.steward))


def rounded(points: float) -> float:
    """As a player would write it."""
    return min(MOST_POINTS, max(0.1, round(points, 1)) if points < 10 else float(round(points)))


def tariff_for(programme: Programme, usual: Tariff, wanted: Mapping[Place, float], folder: Path) -> Tariff:
    """A change holds for every unit with those words in its name, or in a model's, so it may catch others too.

    Where another army has such a name, the change names its own army. Others that are caught get later changes that
    put them right. A unit that still cannot be told apart keeps its usual price.
    """
    armies = programme.steward.armies
    names = {(army, unit): armies[army].units[unit].name for army, unit in usual.prices}
    moved = sorted((each for each in wanted if wanted[each] != usual.prices[each]), key=lambda each: len(names[each]))

    def naming(place: Place) -> dict[str, str]:
        is_shared = any(army != place[0] and is_called(name, names[place]) for (army, _), name in names.items())
        return ({"army": armies[place[0]].name} if is_shared else {}) | {"unit": names[place]}

    def attempt(places: Sequence[Place]) -> tuple[Tariff, list[Place]]:
        """The tariff, and the units that it gets wrong."""
        goal, order = {**usual.prices, **{each: wanted[each] for each in places}}, list(places)
        for _ in range(3):
            tariff = _tariff(programme, usual, [(naming(each), goal[each]) for each in order], folder)
            if not (wrong := [each for each in goal if not isclose(goal[each], tariff.prices[each], abs_tol=1e-3)]):
                break
            order = [each for each in order if each not in wrong] + sorted(wrong, key=lambda each: len(names[each]))
        return tariff, wrong

    tariff, wrong = attempt(moved)
    if not wrong:
        return tariff
    tariff, kept = usual, list[Place]()
    for place in moved:
        longer, wrong = attempt([*kept, place])
        if not wrong:
            tariff, kept = longer, [*kept, place]
    return tariff


def _tariff(
    programme: Programme, usual: Tariff, changes: Sequence[tuple[Mapping[str, str], float]], folder: Path
) -> Tariff:
    if not changes:
        return usual
    # Its ids are its own, so that it can be played on top of an earlier one.
    mark = sha256(repr((usual.arm.rules, changes)).encode(errors="replace")).hexdigest()[:8]
    sections = [
        {"id": f"price-{number}-{mark}", **naming, "points": int(points) if points % 1 == 0 else round(points, 3)}
        for number, (naming, points) in enumerate(changes, 1)
    ]
    heading = {
        "name": f"Prices {mark}",
        "base": programme.steward.rulebooks[0].rule_sets[0].name,
        "text": "What these units were worth in a bot's hands. The order matters: a later change overrules an earlier.",
    }
    patch = PatchFile((folder / f"prices-{mark}.toml").as_posix(), tomlkit.dumps(heading | {"change": sections}))
    tariff = Tariff(usual.arm._replace(rules=f"{usual.arm.rules}+{patch.file}"), {}, patch)
    return tariff._replace(prices=_prices(Steward(plan_at(programme, [tariff]))))


def _prices(steward: Steward) -> dict[Place, float]:
    return {
        (number, unit): points
        for number, army in enumerate(steward.armies)
        for unit, points in enumerate(Catalogue.under(steward.rulebooks[0], army).prices)
    }


def write_patch(patch: PatchFile) -> None:
    try:
        Path(patch.file).write_bytes((patch.text or "").encode(errors="replace"))
    except OSError as error:
        raise HouseruleError(f"cannot be written ({error.strerror}).", file=patch.file) from None
