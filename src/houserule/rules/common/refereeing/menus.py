"""The phases of a turn at a real table, in which players say what their units do, and correct what is tracked."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from types import GeneratorType
from typing import Any, NamedTuple

from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup, System
from houserule.engine.screens import Button, Counter, Field, Listing, Prompt, Row, Screen, Tab, Toggle, UnitCard
from houserule.engine.state import State
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.common.refereeing.asking import consult, fill_in, lots_of
from houserule.rules.common.refereeing.umpire import UNITS

Battle = Game[Any, Any]
Deed = tuple[str, Callable[[], Any]]
"""A button's label, and a plain function or a step."""
BY_HAND = "referee"
"""In place of a rule, for what only the players have said."""
END_TURN = "End the turn"
OPEN = 0
"""It stands in a phase's queue until the players go on."""


class Dial(NamedTuple):
    """Something tracked that can be corrected. `turn` takes the new value."""

    label: str
    value: int
    turn: Callable[[Any], object]
    most: int = 0
    """0 for what is only true or false."""


class Menu(NamedTuple):
    words: str
    deeds: Mapping[Any, Sequence[Deed]]
    """By unit."""
    onwards: str = END_TURN
    """Empty while something must still be done."""


class Tracker(NamedTuple):
    """How a game shows a unit, and what of it can be corrected."""

    standing: Callable[[Any, Any], list[str]]
    dials: Callable[[Any, Any], list[Dial]]

    def note(self, game: Battle, unit: Any) -> str:
        if not unit.models:
            return "destroyed"
        left, wounds = len(unit.models), sum([model.wounds for model in unit.models])
        notes = [f"{left}{f' of {len(unit.roster)}' * (left < len(unit.roster))} models"] * (len(unit.roster) > 1)
        if (most := sum([model.profile.wounds for model in unit.models])) > wounds:
            notes.append(f"{wounds} of {most} wounds")
        with game.supposing:
            tokens = [name for name, token in _tokens(game).items() if token.holds(game, unit.id)]
            return ", ".join([*notes, *self.standing(game, unit), *map(spoken, tokens)])

    def cards(self, game: Battle, may_correct: bool = False) -> list[UnitCard]:
        return [
            UnitCard(
                game.setup.names.units[unit.id],
                unit.side,
                self.note(game, unit),
                [Button("Correct", "correct", (unit.id,))] * may_correct,
                [f"Left: {', '.join(f'{len(lot)} {name}' for name, lot in lots_of(unit.models)) or 'none'}"]
                + [line.strip() for line in unit.profile.describe()],
                not unit.models,
            )
            for unit in game.state.units
        ]

    def correct(self, game: Battle, unit: Any) -> None:
        """No rule answers a correction, and it causes no test."""
        dials = self.dials(game, unit) + [
            Dial(spoken(name).capitalize(), token.holds(game, unit.id), partial(_give_or_lift, token, game, unit.id))
            for name, token in _tokens(game).items()
        ]
        fields: list[Field] = [
            Counter(label, str(at), value, most, shows_most=True) if most else Toggle(label, str(at), bool(value))
            for at, (label, value, _, most) in enumerate(dials)
        ]
        values = fill_in(game, Prompt(f"Correct {game.setup.names.units[unit.id]}", side=unit.side), fields, "Correct")
        for at, dial in enumerate(dials if values else ()):
            if values and (value := values[str(at)]) != dial.value:
                with game.supposing:
                    dial.turn(value)
                now = value if dial.most else "yes" if value else "no"
                game.emit(Did(BY_HAND, unit.id, f"is corrected by hand. {dial.label}: {now}"))


def spoken(word: str) -> str:
    return word.replace("-", " ")


def _tokens(game: Battle) -> dict[str, Any]:
    return {name: token for each in game.rules.rule_sets for name, token in each.tokens().items()}


def _give_or_lift(token: Any, game: Battle, unit: int, holds: bool) -> None:
    (token.give if holds else token.lift)(game, unit)


def wound_dials(unit: Any, leave: Callable[[dict[Any, int]], None]) -> list[Dial]:
    """One for each kind of model. `leave` is given the wounds of each, with whole models lost first."""

    def turn(lot: list[Any], total: int) -> None:
        each = lot[0].profile.wounds
        healthiest = sorted(lot, key=lambda model: -model.wounds)
        leave({model: max(0, min(each, total - at * each)) for at, model in enumerate(healthiest)})

    return [
        Dial(
            f"{name}{' wounds' if lot[0].profile.wounds > 1 else ''} left",
            sum([model.wounds for model in lot]),
            partial(turn, lot),
            len(lot) * lot[0].profile.wounds,
        )
        for name, lot in lots_of(unit.roster)
    ]


@dataclass(slots=True, eq=False)
class Haste(State):
    tick: int = -1
    """The player turn that the players have asked to end."""


def with_menu(phase: Phase, tracker: Tracker, menu: Callable[[Any], Menu | None]) -> Phase:
    """The phase, with the players to say who acts. What it does at its end is kept."""
    return phase._replace(begin=lambda game: [OPEN], activate=partial(_offer, tracker, menu))


def _offer(tracker: Tracker, make: Callable[[Any], Menu | None], game: Battle, queue: list[int]) -> Step[None]:
    state, names, haste = game.state, game.setup.names, game.memory(Haste)
    with game.supposing:
        menu = make(game)
    if not menu or (menu.onwards and haste.tick == state.tick):
        queue.clear()
        return
    rows = [
        Row(
            names.units[unit.id],
            tracker.note(game, unit),
            unit.side,
            [Button(label, "do", (unit.id, at)) for at, (label, _) in enumerate(deeds)],
        )
        for unit, deeds in menu.deeds.items()
    ]
    buttons = [Button(END_TURN, "end-turn")] * (menu.onwards not in ("", END_TURN))
    buttons += [Button(menu.onwards, "onwards", is_main=True)] * bool(menu.onwards)
    parts = Prompt(f"{names.sides[state.active]}: {menu.words}", side=state.active), Listing("", rows)
    action = consult(game, Screen("", parts, buttons, [Tab(UNITS, tracker.cards(game, may_correct=True))]))
    if action.name == "correct":
        tracker.correct(game, state.units[action.about[0]])
    elif action.name == "do":
        outcome = menu.deeds[state.units[action.about[0]]][int(action.about[1])][1]()
        if type(outcome) is GeneratorType:
            yield from outcome
    else:
        haste.tick = state.tick if action.name == "end-turn" else haste.tick
        queue.clear()


def at_real_table(rules: Rulebook, setup: Setup, system: System) -> tuple[Rulebook, Setup]:
    """The same rules under another sequence of play, and the same armies with no table or mission."""
    rules = copy(rules)
    rules.system = system
    return rules, replace(setup, stated=True, table=None, mission=None, written=None)
