"""What a house rule can ask about a unit in play."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from houserule.engine.glossary import Fact
from houserule.engine.state import Status
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Profile, UnitProfile
from houserule.rules.fifth.state import Model, Unit


def _of_squad(meaning: str, read: Callable[[Unit], Any], is_fleeting: bool = True) -> Fact:
    return Fact(meaning, lambda game, unit, model: read(game.state.units[unit].lead), is_fleeting)


def _marked(meaning: str, status: Status, is_fleeting: bool = True) -> Fact:
    return _of_squad(meaning, lambda squad: status in squad.statuses, is_fleeting)


def _of_place(meaning: str, read: Callable[[Battle, Unit], bool]) -> Fact:
    def where_it_stands(game: Battle, unit: int, model: Model | None) -> bool:
        squad = game.state.units[unit].lead
        return squad.where == "field" and read(game, squad)

    return Fact(meaning, where_it_stands, is_fleeting=True)


def _has_moved(game: Battle, unit: int, model: Model | None) -> bool:
    """Being relentless does not make a model stationary, and passengers move with their transport."""
    squad = game.state.units[unit].lead
    if st.MOVED in squad.statuses or st.RAN in squad.statuses or (model and st.MOVED in model.statuses):
        return True
    if squad.side != game.state.active:
        return squad.stride > 0
    return bool(squad.transport and squad.transport.band)


@lru_cache(maxsize=1024)
def leader_of(unit: UnitProfile) -> Profile | None:
    """Lists name no leader. It is the one model that outranks the troopers in Leadership or, failing that, Attacks."""
    crew = [model for model in unit.models if not model.armour]
    if len(crew) < 2:
        return None

    def rank(model: Profile) -> tuple[int, float]:
        is_gunner = any(mode.type == "heavy" for gun in model.guns for mode in gun.modes)
        return model.leadership, 0 if is_gunner else model.attacks.mean

    best, second = sorted(crew, key=rank, reverse=True)[:2]
    outranks = best.leadership > second.leadership or best.attacks.mean > second.attacks.mean
    return best if outranks and rank(best) > rank(second) else None


def _is_leader(game: Battle, unit: int, model: Model | None) -> bool:
    return model is not None and model.profile is leader_of(model.unit.profile)


def _wounds_left(game: Battle, unit: int, model: Model | None) -> int:
    return model.wounds if model else sum([each.wounds for each in game.state.units[unit].lead.squad])


def _is_immobilised(game: Battle, unit: int, model: Model | None) -> bool:
    return any(each.immobilised for each in ([model] if model else game.state.units[unit].models))


NUMBERS = {
    "models": _of_squad("Its living models, with any characters that have joined it.", lambda squad: len(squad.squad)),
    "starting-models": _of_squad("The models that its list gives it.", lambda squad: len(squad.roster), False),
    "models-lost": _of_squad("Its own models that have fallen.", lambda squad: len(squad.roster) - len(squad.models)),
    "wounds-left": Fact("Of the model, or of the whole unit. A vehicle has one.", _wounds_left, is_fleeting=True),
    "points": _of_squad("What its list pays for it.", lambda squad: squad.profile.points, False),
    "inches-moved": _of_squad("How far it went in its last Movement phase.", lambda squad: squad.stride, False),
}
TRUTHS = {
    "stationary": Fact(
        "It has not moved this turn or, in the enemy's turn, in its own last.",
        lambda game, unit, model: not _has_moved(game, unit, model),
    ),
    "moved": Fact("The opposite of stationary.", _has_moved),
    "ran": _marked("It has run this turn.", st.RAN),
    "shot": _marked("It has shot this turn.", st.SHOT),
    "charged": _marked("It has charged into melee this turn.", st.CHARGED, False),
    "assaulted": _marked("A charge has locked it in melee this turn.", st.ASSAULTED),
    "deep-struck": _marked("It has arrived by deep strike this turn.", st.DEEP_STRUCK),
    "pinned": _marked("It has gone to ground, by choice or not.", st.GONE_TO_GROUND),
    "disembarked": _of_squad(
        "It has got out of a transport this turn.",
        lambda squad: st.BOARDED in squad.statuses and squad.where == "field" and not squad.is_vehicle,
    ),
    "engaged": _of_squad("It is locked in melee.", lambda squad: squad.is_locked),
    "leader": Fact("The model alone has its unit's best Leadership or, failing that, most Attacks.", _is_leader),
    "led": _of_squad(
        "Its leader is alive, or a character is with it.",
        lambda squad: bool(squad.characters) or squad.is_character or leader_of(squad.profile) in squad.groups,
    ),
    "in-cover": _of_place("It stands in area terrain.", lambda game, squad: game.state.space.stands_in_cover(squad)),
    "on-objective": _of_place(
        "It is near enough to hold or contest an objective.",
        lambda game, squad: game.state.space.is_on_objective(squad),
    ),
    "in-reserve": _of_squad("It has yet to arrive.", lambda squad: (squad.transport or squad).where == "reserve"),
    "embarked": _of_squad("It is inside a transport.", lambda squad: squad.where == "aboard"),
    "below-half-strength": _of_squad(
        "Fewer than half of its models are left.", lambda squad: squad.strength_share < 0.5
    ),
    "immobilised": Fact("The vehicle can never move again.", _is_immobilised, is_fleeting=True),
}
