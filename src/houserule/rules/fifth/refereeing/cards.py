"""How a unit stands, in words, and what of that the players can correct."""

from functools import partial

from houserule.engine.state import Status, Statuses
from houserule.rules.common.refereeing.menus import BY_HAND, Dial, Tracker, spoken, wound_dials
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import remove
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import STATIONARY, Model, Unit

_THIS_TURN = {st.MOVED: "has moved", st.RAN: "has run", st.SHOT: "has shot", st.CHARGED: "has charged"}
_WORDS = {st.GONE_TO_GROUND: "gone to ground (pinned)", **_THIS_TURN}


def marks_of(unit: Unit) -> list[str]:
    """The statuses that players would put a token down for."""
    held = [*(unit.statuses if unit.lead is unit else ()), *[each for model in unit.models for each in model.statuses]]
    return [_WORDS.get(each) or spoken(each) for each in dict.fromkeys(held) if each not in st.BOOKKEEPING]


def _weapons(model: Model) -> list[str]:
    """As `Model.lost_guns` numbers them."""
    return [*[gun.name for gun in model.profile.guns], *[weapon.name for weapon in model.profile.melee]]


def standing(game: Battle, unit: Unit) -> list[str]:
    names = game.setup.names.units
    if unit.lead is not unit:
        return [f"with {names[unit.lead.id]}"]
    notes = [f"with {names[each.id]}" for each in unit.characters] + ["in reserve"] * (unit.where == "reserve")
    notes += [f"in {names[unit.transport.id]}"] if unit.transport else []
    notes += [f"carrying {names[unit.passengers.id]}"] if unit.passengers else []
    notes += marks_of(unit) + ["immobilised"] * any(model.immobilised for model in unit.models)
    notes += [f"{_weapons(model)[at]} destroyed" for model in unit.models for at in model.lost_guns]
    notes += [f"in combat with {names[foe.id]}" for foe in unit.foes]
    return notes + [words for status, words in _THIS_TURN.items() if status in unit.statuses]


def _dials(game: Battle, unit: Unit) -> list[Dial]:
    """A status that is given by hand lasts to the end of its owner's turn, or for smoke of the enemy's."""
    state, own_turn = game.state, game.state.own_turn(unit.side)
    dials = wound_dials(unit, partial(_leave, game, unit))
    if unit.lead is not unit or not unit.models:
        return dials
    if unit.is_vehicle:
        lasting = {st.OBSCURED: state.own_turn(1 - unit.side)}
    else:
        patched = [Status(word) for each in game.rules.rule_sets[1:] for word in each.statuses]
        lasting = {**dict.fromkeys([*patched, st.GONE_TO_GROUND], own_turn), st.FALLING_BACK: st.FOR_GOOD}
    if unit.side == state.active:
        lasting |= dict.fromkeys([st.SHOT, *[st.RAN] * (not unit.is_hull)], state.tick)
    dials += [_status_dial("", unit.statuses, status, until) for status, until in lasting.items()]
    if st.MOVED in unit.statuses:
        dials.append(Dial("Has moved", True, lambda _: _stand_still(unit)))
    if unit.foes:
        dials.append(Dial("In combat", True, lambda _: state.unlock(unit)))
    for number, model in enumerate(unit.models if unit.is_vehicle else (), 1):
        whose = f"{model.profile.name} {number}: " * (len(unit.models) > 1)
        dials += [_status_dial(whose, model.statuses, status, own_turn) for status in (st.SHAKEN, st.STUNNED)]
        dials.append(Dial(f"{whose}Immobilised", model.immobilised, partial(setattr, model, "immobilised")))
        for at, name in enumerate(_weapons(model)):
            dials.append(Dial(f"{whose}{name} destroyed", at in model.lost_guns, partial(_lose_gun, model, at)))
    return dials


def _status_dial(whose: str, held: Statuses, status: Status, until: int) -> Dial:
    def turn(holds: bool) -> None:
        if not holds:
            del held[status]
        # A crew that is stunned is shaken as well.
        for each in (status, *[st.SHAKEN] * (status == st.STUNNED)) if holds else ():
            held.grant(each, until)

    return Dial(whose + (_WORDS.get(status) or spoken(status)).capitalize(), status in held, turn)


def _stand_still(unit: Unit) -> None:
    del unit.statuses[st.MOVED]
    unit.band, unit.speed, unit.stride = STATIONARY, 0.0, 0.0


def _lose_gun(model: Model, at: int, is_lost: bool) -> None:
    model.lost_guns = [each for each in model.lost_guns if each != at] + [at] * is_lost


def _leave(game: Battle, unit: Unit, wounds: dict[Model, int]) -> None:
    state, lead, losses = game.state, unit.lead, unit.lead.losses
    for model, left in wounds.items():
        model.wounds = left or model.wounds
    if unit.where == "gone":
        unit.where = "field"
        unit.statuses.clear()
    state.restored()
    if (passengers := unit.passengers) and not any(wounds.values()):
        state.alight(passengers)
        passengers.send("field")
    remove(game, BY_HAND, [model for model, left in wounds.items() if not left])
    lead.losses = losses


TRACKER = Tracker(standing, _dials)
