"""The sequence of play at a real table. Deployment, reserves and the mission are left to the players."""

from collections.abc import Callable
from functools import partial

from houserule.engine.decisions import Step
from houserule.engine.screens import Counter, Field, Pick, Prompt, Toggle
from houserule.rules.common.events import Announced, Did
from houserule.rules.common.phases import Phase, Programme, in_order
from houserule.rules.common.refereeing.asking import MOST_INCHES, USUAL_RANGE, insist
from houserule.rules.common.refereeing.menus import BY_HAND, END_TURN, OPEN, Deed, Menu, with_menu
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth import turns
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.fifth.refereeing import deeds
from houserule.rules.fifth.refereeing.cards import TRACKER, marks_of
from houserule.rules.fifth.refereeing.space import RealTable, table_of
from houserule.rules.fifth.state import BattleState, Unit
from houserule.rules.fifth.stated import Stated
from houserule.rules.fifth.system import Fifth
from houserule.rules.fifth.tabletop.zones import DawnOfWar

_SET_UP = ("muster", "joining", "loading", "ready")
_DRAW = -1


class FifthAtTable(Fifth):
    def new_state(self, game: Battle) -> BattleState:
        state = super().new_state(game)
        state.space = RealTable(game)
        return state

    def step(self, game: Battle) -> Step[None]:
        table_of(game).forget()
        yield from game.state.agenda.advance(game, _programme(game), _end_turn)


def _programme(game: Battle) -> Programme:
    usual = {phase.name: phase for phase, _ in turns.programme(game, not game.state.tick).values()}
    if not game.state.tick:
        own = Phase(10, "sides", _take_sides), Phase(90, "deploying", _deploy)
        return in_order([*[usual[name] for name in _SET_UP if name in usual], *own])
    usual |= {name: with_menu(usual[name], TRACKER, menu) for name, menu in _MENUS.items() if name in usual}
    if movement := usual.get("movement"):
        usual["movement"] = movement._replace(begin=_begin_movement)
    return in_order(list(usual.values()))


def _take_sides(game: Battle) -> None:
    state = game.state
    fields: list[Field] = [Pick("Who goes first", "first", 0, list(enumerate(game.setup.names.sides)))]
    if DawnOfWar in game.rules:
        fields.append(Toggle("Dawn of War: the game begins at night", "dawn", False))
    values = insist(game, Prompt("Set up your table and deploy"), fields, "Begin")
    state.first = state.active = values["first"]
    state.deployment = DawnOfWar.id if values.get("dawn") else ""
    game.emit(Announced(BY_HAND, "{side} goes first", state.active))


def _deploy(game: Battle) -> None:
    for side in (0, 1):
        for unit in game.state.squads(side, "waiting"):
            unit.send("field")


def _begin_movement(game: Battle) -> Step[list[int]]:
    for unit in game.state.squads(game.state.active):
        if unit.where == "field" and st.FALLING_BACK in unit.statuses:
            yield from _flee(game, unit)
    return [OPEN]


def _flee(game: Battle, unit: Unit) -> Step[None]:
    prompt = Prompt(f"{game.setup.names.units[unit.id]} is falling back, and may regroup", side=unit.side)
    nearest = Counter("The nearest enemy (inches, rounded up)", "enemy", USUAL_RANGE, MOST_INCHES, 1)
    values = insist(game, prompt, [nearest, Toggle("It is in coherency", "coherent", True)])
    table_of(game).stated = Stated(values["enemy"], coherent=values["coherent"])
    yield from take_movement_phase(game, unit)


def _menu(words: str, ways: Callable[[Battle, Unit], list[Deed]], onwards: str, game: Battle) -> Menu:
    squads = [*game.state.squads(game.state.active), *game.state.squads(game.state.active, "aboard")]
    return Menu(words, {unit: ways(game, unit) for unit in squads}, onwards)


def _charges(game: Battle) -> Menu:
    onwards = "On to the combats" if _unfought(game) else END_TURN
    return _menu("who charges?", deeds.ways_to_charge, onwards, game)


def _unfought(game: Battle) -> list[Unit]:
    return [unit for unit in game.state.squads(game.state.active) if unit.foes and st.FOUGHT not in unit.statuses]


def _combats(game: Battle) -> Menu | None:
    fights = {unit: [("Fight", partial(fight, game, unit))] for unit in _unfought(game)}
    return Menu("fight each combat", fights, "") if fights else None


_MENUS: dict[str, Callable[[Battle], Menu | None]] = {
    "movement": partial(_menu, "move your models", deeds.ways_to_move, "On to Shooting"),
    "shooting": partial(_menu, "who shoots?", deeds.ways_to_shoot, "On to Assault"),
    "charges": _charges,
    "combats": _combats,
}


def _end_turn(game: Battle) -> None:
    state = game.state
    before = [marks_of(unit) for unit in state.units]
    turns.expire_statuses(game)
    for unit, marks in zip(state.units, before, strict=True):
        if unit.models and (gone := [mark for mark in marks if mark not in marks_of(unit)]):
            game.emit(Did(BY_HAND, unit.id, f"is no longer {' or '.join(gone)}"))
    left = [side for side, army in enumerate(state.armies) if any(unit.models for unit in army)]
    if len(left) < 2:
        game.end(turns.GameLength.id, left[0] if left else None, (0.0, 0.0))
    elif state.tick and state.active != state.first and turns.is_last_turn(game):
        field = Pick("Who has won", "winner", _DRAW, [*enumerate(game.setup.names.sides), (_DRAW, "A draw")])
        winner = insist(game, Prompt("That was the last turn. Score your mission."), [field], "End the game")["winner"]
        game.end(turns.GameLength.id, None if winner == _DRAW else winner, (0.0, 0.0))
    else:
        turns.pass_turn(game)
