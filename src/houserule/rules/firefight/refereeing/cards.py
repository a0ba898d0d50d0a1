"""How a unit stands, in words, and what of that the players can correct."""

from functools import partial

from houserule.engine.state import Status
from houserule.rules.common.refereeing.menus import Dial, Tracker, spoken, wound_dials
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.state import Model, Unit
from houserule.rules.firefight.statuses import FIRED, LAY_DOWN, LYING_DOWN, MOVED, PRE_ASSAULT, SUPPRESSED, UNTIL_LIFTED
from houserule.rules.firefight.suppression import word_for_suppressed

WORDS = {LYING_DOWN: "lying down", MOVED: "moved", FIRED: "fired", PRE_ASSAULT: "fired pre-assault"}


def _having(unit: Unit, status: Status) -> int:
    return sum([status in model.statuses for model in unit.models])


def _standing(game: Battle, unit: Unit) -> list[str]:
    names = game.setup.names.units
    notes = [word_for_suppressed(game, unit) if each == SUPPRESSED else spoken(each) for each in unit.statuses]
    for status, words in WORDS.items():
        if count := _having(unit, status):
            notes.append(words if count == len(unit.models) else f"{count} {words}")
    notes += [f"will fire at {names[unit.target]}"] if unit.firers else []
    notes += [f"in melee with {names[foe]}" for foe in unit.foes]
    return notes + ["hit in this phase"] * bool(unit.hits)


def _dials(game: Battle, unit: Unit) -> list[Dial]:
    dials = wound_dials(unit, partial(_leave, game, unit))
    if not unit.models:
        return dials
    dials.append(Dial(word_for_suppressed(game, unit).capitalize(), unit.is_suppressed, partial(_suppress, unit)))
    for status, until in ((LYING_DOWN, UNTIL_LIFTED), (MOVED, game.state.tick), (FIRED, game.state.tick)):
        label = "Models lying down" if status == LYING_DOWN else f"Models that have {WORDS[status]} this turn"
        dials.append(Dial(label, _having(unit, status), partial(_mark, unit, status, until), len(unit.models)))
    return dials + [Dial("In melee", True, lambda _: game.state.disengage(unit))] * bool(unit.foes)


def _suppress(unit: Unit, holds: bool) -> None:
    if holds:
        unit.mark(SUPPRESSED, UNTIL_LIFTED)
    else:
        unit.lift(SUPPRESSED)


def _mark(unit: Unit, status: Status, until: int, count: int) -> None:
    models = sorted(unit.models, key=lambda model: status not in model.statuses)
    unit.mark(status, until, models[:count])
    for each in (status, *[LAY_DOWN] * (status == LYING_DOWN)):
        unit.lift(each, models[count:])


def _leave(game: Battle, unit: Unit, wounds: dict[Model, int]) -> None:
    state = game.state
    for model, left in wounds.items():
        state.lost[unit.side] += model.profile.points * (bool(model.wounds) - bool(left))
        if not model.wounds:
            model.statuses.clear()
        model.wounds = left
    unit.restored()
    state.put(unit, "field" if unit.models else "gone")
    if not unit.models:
        state.disengage(unit)
        unit.target, unit.firers = -1, []


TRACKER = Tracker(_standing, _dials)
