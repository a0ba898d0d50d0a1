"""What a condition can ask of a unit in play."""

from collections.abc import Callable
from functools import lru_cache

from houserule.engine.glossary import Fact
from houserule.engine.state import Status
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import Profile, UnitProfile
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.tabletop.control import holding_range
from houserule.rules.ninth.tabletop.ground import ground_of
from houserule.rules.ninth.traits import DEFENSIBLE, HEAVY, LIGHT


def _of_unit(meaning: str, read: Callable[[Unit], object], is_fleeting: bool = True) -> Fact:
    return Fact(meaning, lambda game, unit, model: read(game.state.units[unit]), is_fleeting)


def did(unit: Unit, status: Status) -> bool:
    """In this turn or, while the enemy has the turn, in its own last."""
    return status in unit.statuses or status in unit.earlier


@lru_cache(maxsize=1024)
def _leader_of(unit: UnitProfile) -> Profile | None:
    def rank(model: Profile) -> tuple[bool, int, float]:
        return q.CHARACTER in model.keywords, model.leadership, model.brackets[0].attacks.mean

    best, *others = sorted(unit.models, key=rank, reverse=True)
    stands_out = rank(best) > rank(others[0]) if others else q.CHARACTER in best.keywords
    return best if stands_out else None


def _is_leader(game: Battle, number: int, model: Model | None) -> bool:
    unit = game.state.units[number]
    return model.profile is _leader_of(unit.profile) if model else _leader_of(unit.profile) in unit.groups


def _is_in_cover(game: Battle, number: int, model: Model | None) -> bool:
    unit, state = game.state.units[number], game.state
    if unit.where != "field" or not (enemies := state.space.by_distance(unit, state.fielded(1 - unit.side))):
        return False
    cover, ids = state.space.cover(unit, enemies[0][1]), [model.id] if model else unit.ids
    return 2 * sum([bool(cover.get(body, 0) & (LIGHT | HEAVY | DEFENSIBLE)) for body in ids]) >= len(ids)


def _is_on_objective(game: Battle, number: int, model: Model | None) -> bool:
    unit = game.state.units[number]
    if game.setup.stated or unit.where != "field":
        return False
    ground = ground_of(game)
    return any(ground.table.gap_to(unit.ids, x, y) <= holding_range(ground) for x, y in ground.objectives)


def _was_charged(game: Battle, number: int, model: Model | None) -> bool:
    return any(number in unit.charged for unit in game.state.units)


def _is_weak(unit: Unit) -> bool:
    return 2 * len(unit.models) < len(unit.roster) if len(unit.roster) > 1 else 2 * unit.weight < unit.most_wounds


NUMBERS = {
    "models": _of_unit("Its living models.", lambda unit: len(unit.models)),
    "starting-models": _of_unit("The models that it began with.", lambda unit: len(unit.roster), False),
    "wounds-left": Fact(
        "Of the model, or of the whole unit.",
        lambda game, unit, model: model.wounds if model else game.state.units[unit].weight,
        True,
    ),
    "losses": _of_unit("The models that it has lost this turn.", lambda unit: unit.losses),
    "points": _of_unit("What it cost.", lambda unit: unit.profile.points, False),
    "inches-moved": _of_unit("In its latest turn, by the model that went furthest.", lambda unit: unit.inches),
}
TRUTHS = {
    "stationary": _of_unit("It has not moved in its latest turn.", lambda unit: not did(unit, st.MOVED), False),
    "moved": _of_unit("It moved, got out or arrived in its latest turn.", lambda unit: did(unit, st.MOVED), False),
    "advanced": _of_unit("In its latest turn.", lambda unit: did(unit, st.ADVANCED), False),
    "fell-back": _of_unit("In its latest turn.", lambda unit: did(unit, st.FELL_BACK)),
    "deep-struck": _of_unit("It came on from any reserve in its latest turn.", lambda unit: did(unit, st.ARRIVED)),
    "charged": _of_unit("It made a charge move this turn.", lambda unit: st.CHARGED in unit.statuses, False),
    "was-charged": Fact("An enemy made a charge move at it this turn.", _was_charged, True),
    "engaged": _of_unit("It is in melee.", lambda unit: bool(unit.foes)),
    "leader": Fact("A CHARACTER, or the one model with its unit's best Leadership and then Attacks.", _is_leader),
    "in-cover": Fact("At least half of it has cover against the nearest enemy.", _is_in_cover, True),
    "on-objective": Fact("It is near enough to a marker to hold it.", _is_on_objective, True),
    "in-reserve": _of_unit("It has yet to come on.", lambda unit: unit.where == "reserve"),
    "embarked": _of_unit("It is in a transport.", lambda unit: unit.where == "aboard"),
    "below-half-strength": _of_unit("In models or, for a lone model, in wounds.", _is_weak),
}
