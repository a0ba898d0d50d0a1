"""Starting in a transport or in reserve, and the order of the Movement phase."""

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Count, Inches, Rule, Share, rule
from houserule.rules.common.actions import Action, choose_action
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import cues
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.casualties import destroy
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.turns import acting_sides, is_last_round

RETURNING = "returning"
"""The entry of a unit that has been on the field, and so has until the battle ends to come back."""


def has_room(transport: Unit, unit: Unit) -> bool:
    taken = sum([len(each.models) for each in transport.passengers])
    fits = len(transport.models) == 1 and taken + len(unit.models) <= transport.models[0].profile.capacity
    return fits and q.INFANTRY in unit.keywords and not unit.is_big


def embark(game: Battle, unit: Unit, transport: Unit) -> None:
    for model in unit.models:
        game.state.space.remove(model)
    game.state.engage(unit, [])
    game.state.board(unit, transport)
    game.state.mark(unit, st.MOVED, st.BOARDED)
    game.emit(Did("embark", unit.id, "embarks on", transport.id))


def start_embarked(game: Battle) -> Step[None]:
    """By default a unit rides where its list says. Failing that, an empty transport takes the dearest troops."""
    state = game.state
    listed = {(unit.side, unit.profile.rides_in) for unit in state.units}
    for unit in sorted(state.units, key=lambda unit: (not unit.profile.rides_in, -unit.profile.points)):
        fitting = [each for each in state.armies[unit.side] if each.is_big and has_room(each, unit)]
        suits = unit.profile.role == "troops" and not unit.profile.rides_in
        usual = [
            t
            for t in fitting
            if t.name == unit.profile.rides_in or (suits and not t.passengers and (t.side, t.name) not in listed)
        ]
        options: list[Option[Unit | None]] = [
            Option("embark", each, each.name) for each in usual + [t for t in fitting if t not in usual]
        ]
        options.insert(len(usual), Option("on-foot", None, "Start on foot"))
        if transport := (yield from Choose("embark", unit.side, "load", options, unit=unit.id)):
            embark(game, unit, transport)


def hold_back(game: Battle, rule_id: str, unit: Unit, entry: str) -> None:
    unit.where, unit.entry = "reserve", entry
    game.emit(Did(rule_id, unit.id, f"waits in reserve ({entry.replace('-', ' ')})"))


def held_with(game: Battle, unit: Unit, entry: str | None = None) -> list[Unit]:
    """All that would be in reserve, or in one kind of it, if this unit went too."""
    held = [each for each in game.state.fielded(unit.side, "reserve") if entry in (None, each.entry)]
    return [rider for each in (*held, unit) for rider in (each, *each.passengers)]


@rule("reinforcements")
class Reinforcements(Rule):
    """Up to half of an army may arrive after the moves of round 2 or 3, or else is lost. It may shoot and charge."""

    first_round: Count = 2
    last_round: Count = 3
    most: Share = 0.5
    from_enemy: Inches = 9

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(25, "declaring-reserves", self._declare))

    def _declare(self, game: Battle) -> Step[None]:
        for side, army in enumerate(game.state.armies):
            for unit in game.state.fielded(side, "waiting"):
                held = held_with(game, unit)
                points = sum([each.profile.points for each in held])
                if len(held) <= self.most * len(army) and points <= self.most * game.setup.armies[side].points:
                    with game.supposing:
                        actions = game.ask.ways_to_deploy(unit, (Action("deploy", "Deploy", lambda: None),))
                    yield from choose_action(self.id, side, "deploy", unit.id, actions)

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(25, self.id, self._due, self._activate))

    def _due(self, game: Battle) -> list[int]:
        """A unit that has just left the field waits for its next turn."""
        state = game.state
        held = [
            unit
            for side in acting_sides(game)
            for unit in state.fielded(side, "reserve")
            if st.MOVED not in unit.statuses
        ]
        return [unit.id for unit in held if state.turn >= self.first_round or unit.entry == RETURNING]

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from game.ask.next_unit(self.id, queue)):
            with game.supposing:
                actions = game.ask.ways_to_arrive(unit, ())
            wait = Action("wait", "Wait", lambda: None, lambda _: Prospect(spends=1e4, distance=1e6))
            yield from choose_action(self.id, unit.side, "arrive", unit.id, (*actions, wait))
            if unit.where == "field":
                game.state.mark(unit, st.MOVED, st.ARRIVED)
                game.note(self.id)
                yield from game.cue(cues.ARRIVES, unit)

    def after_round(self, game: Battle, number: int) -> None:
        is_over = is_last_round(game)
        for unit in game.state.units:
            if unit.where == "reserve" and (is_over or (number >= self.last_round and unit.entry != RETURNING)):
                destroy(game, self.id, unit)
