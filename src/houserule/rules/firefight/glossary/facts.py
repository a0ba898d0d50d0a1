"""What a patch can ask of a unit in play. A model is a `Model`, a `Figure` that acts, or one that is `Struck`."""

from collections.abc import Mapping
from typing import NamedTuple

from houserule.engine.glossary import Fact
from houserule.rules.firefight.attack import HAIR
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.profiles import Profile
from houserule.rules.firefight.scenarios import Scenarios
from houserule.rules.firefight.state import Figure, Model
from houserule.rules.firefight.statuses import BUTTONED, LYING_DOWN, MOVED
from houserule.table.terrain import AREA


class Struck(NamedTuple):
    """A hit falls on a kind of model, and the rest goes by its unit."""

    profile: Profile
    is_down: bool


Someone = Model | Figure | Struck | None


def has_status(game: Battle, number: int, model: Someone, status: str) -> bool:
    """A unit has a status of its models' if any of them has, but it is lying down only if half are."""
    unit = game.state.units[number]
    if status in unit.statuses or (status == BUTTONED and unit.is_vehicle and unit.is_suppressed):
        return True
    if isinstance(model, Figure | Model):
        return status in model.statuses
    if status == LYING_DOWN:
        return (model or unit).is_down
    return any(status in figure.statuses for figure in unit.figures)


def _is_leader(game: Battle, unit: int, model: Someone) -> bool:
    kinds = game.state.units[unit].profile.models
    return model is not None and model.profile is kinds[0] and len(kinds) > 1 and kinds.count(kinds[0]) == 1


def _is_in_cover(game: Battle, number: int, _: Someone) -> bool:
    unit, ground = game.state.units[number], game.state.table
    if not ground or unit.where != "field":
        return False
    return 2 * sum([bool(marks & AREA) for marks in ground.table.marks_under(unit.ids)]) >= len(unit.ids)


def _is_on_objective(game: Battle, number: int, _: Someone) -> bool:
    unit, ground, reach = game.state.units[number], game.state.table, game.rules[Scenarios].holding_range + HAIR
    if not ground or unit.where != "field":
        return False
    return any(ground.table.gap_to(unit.ids, *objective) <= reach for objective in ground.objectives)


def _is_below_half(game: Battle, number: int, _: Someone) -> bool:
    unit = game.state.units[number]
    if len(unit.roster) == 1:
        return 2 * unit.roster[0].wounds < unit.roster[0].profile.wounds
    return 2 * len(unit.models) < len(unit.roster)


NUMBERS: Mapping[str, Fact] = {
    "models": Fact("its living models", lambda game, unit, _: len(game.state.units[unit].models), True),
    "starting-models": Fact("its models in the list", lambda game, unit, _: len(game.state.units[unit].roster)),
    "wounds-left": Fact(
        "of all its models", lambda game, unit, _: sum([each.wounds for each in game.state.units[unit].models]), True
    ),
    "points": Fact("its cost in the list", lambda game, unit, _: game.state.units[unit].profile.points),
    "hits-taken": Fact("in this phase", lambda game, unit, _: game.state.units[unit].hits, True),
    "casualties": Fact("in this phase", lambda game, unit, _: game.state.units[unit].casualties, True),
}

TRUTHS: Mapping[str, Fact] = {
    "stationary": Fact(
        "it has not moved in this player turn", lambda game, unit, model: not has_status(game, unit, model, MOVED)
    ),
    # As a mere status, bots would take it as it now stands, and so overlook what a move or a charge would set off.
    "moved": Fact(
        "it has moved or charged in this player turn", lambda game, unit, model: has_status(game, unit, model, MOVED)
    ),
    "engaged": Fact("it is in melee", lambda game, unit, _: bool(game.state.units[unit].foes), True),
    "leader": Fact("the model is listed first in its unit, and is the only one of its kind", _is_leader),
    "in-cover": Fact("half of its models stand in area terrain", _is_in_cover, True),
    "on-objective": Fact("it is near enough to hold an objective", _is_on_objective, True),
    "below-half-strength": Fact("by models or, for one on its own, by wounds", _is_below_half, True),
}
