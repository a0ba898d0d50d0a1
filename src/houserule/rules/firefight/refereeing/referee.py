"""The referee of Firefight, and its sequence of play. Deployment and objectives are left to the players."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Part, Pick, Prompt
from houserule.rules.common.events import Announced
from houserule.rules.common.phases import Phase, Programme, in_order
from houserule.rules.common.refereeing.asking import insist
from houserule.rules.common.refereeing.menus import BY_HAND, END_TURN, Deed, Menu, at_real_table, with_menu
from houserule.rules.common.refereeing.umpire import Umpire
from houserule.rules.firefight import turns
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.refereeing import deeds
from houserule.rules.firefight.refereeing.cards import TRACKER
from houserule.rules.firefight.scenarios import ASSAULT, ATTACKER, MEETING
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.subjects import NerveTest, Strike
from houserule.rules.firefight.system import FirefightSystem


class FirefightReferee(Umpire):
    roll_titles: Mapping[str, str] = {
        "hit": "to hit",
        "melee-hit": "to hit",
        "wound": "to wound",
        "nerve": "Nerve test",
        "recovery": "Nerve test to recover",
    }

    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        super().__init__(*at_real_table(rules, setup, _AtTable()))

    def cards(self) -> Sequence[Part]:
        return TRACKER.cards(self.game)

    def about(self, roll: Roll, subject: Any) -> str:
        if isinstance(subject, NerveTest) and subject.casualties:
            return f"It has lost {subject.casualties} in this phase"
        if isinstance(subject, Strike):
            return f"{subject.weapon.name} at {self.setup.names.units[subject.target.unit.id]}"
        return ""


class _AtTable(FirefightSystem):
    def step(self, game: Battle) -> Step[None]:
        return turns.step(game, _programme(game))


def _programme(game: Battle) -> Programme:
    if not game.state.tick:
        return in_order([Phase(0, "sides", _take_sides)])
    usual = {phase.name: phase for phase, _ in turns.programme(game, False).values()}
    usual |= {name: with_menu(usual[name], TRACKER, menu) for name, menu in _MENUS.items() if name in usual}
    if melee := usual.get("melee"):
        usual["melee"] = melee._replace(end=partial(_fight, melee.end))
    return in_order(list(usual.values()))


def _take_sides(game: Battle) -> None:
    state, sides = game.state, game.setup.names.sides
    scenarios = [(MEETING, "Meeting"), (ASSAULT, f"Assault by {sides[ATTACKER]}")]
    fields = Pick("Scenario", "mission", MEETING, scenarios), Pick("Who goes first", "first", 0, [*enumerate(sides)])
    values = insist(game, Prompt("Set up your table and deploy"), fields, "Begin")
    state.mission, state.first = values["mission"], values["first"]
    state.attacker = ATTACKER if state.mission == ASSAULT else None
    game.emit(Announced(BY_HAND, "{side} goes first", values["first"]))


def _fight(end: Any, game: Battle) -> Step[None]:
    deeds.state_strikers(game)
    yield from end(game)


def _menu(words: str, ways: Callable[[Battle, Unit], list[Deed]], onwards: str, game: Battle) -> Menu:
    return Menu(words, {unit: ways(game, unit) for unit in game.state.fielded(game.state.active)}, onwards)


def _firefight(game: Battle) -> Menu:
    state = game.state
    units = [*state.fielded(state.active), *state.fielded(1 - state.active)]
    words = f'declare fire within {game.ask.firefight_range(None, -1.0):g}". Then the enemy does.'
    onwards = "All fire at once" if any(unit.firers for unit in units) else "On to Melee"
    return Menu(words, {unit: deeds.ways_to_fire("firefight", game, unit) for unit in units}, onwards)


def _charges(game: Battle) -> Menu:
    onwards = "Fight the melees" if any(unit.foes for unit in game.state.units) else END_TURN
    return _menu("who charges?", deeds.ways_to_charge, onwards, game)


_MENUS: dict[str, Callable[[Battle], Menu]] = {
    "movement": partial(_menu, "move your models", deeds.ways_to_move, "On to Shooting"),
    "shooting": partial(_menu, "who shoots?", partial(deeds.ways_to_fire, "shooting"), "On to the Firefight"),
    "firefight": _firefight,
    "melee": _charges,
}
