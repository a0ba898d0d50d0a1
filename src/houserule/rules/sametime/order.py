"""The shared round, and who acts when in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from houserule.engine.decisions import Step
from houserule.engine.rules import Between, Rule, rule
from houserule.engine.state import State
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.fights import begin_fights, next_fight
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.turns import owner_picks


@rule("shared-round")
class SharedRound(Rule):
    """There are no player turns. Both armies share each phase, and gain command points and score at the same moment."""

    fight_phases: Annotated[int, Between(1, 2)] = 1

    def acting_sides(self, game: Battle, nothing: None, usual: tuple[int, ...]) -> tuple[int, ...]:
        """Where no other rule orders them, the winner of the roll for the first turn goes first in each phase."""
        return game.state.active, 1 - game.state.active

    def before_battle(self, game: Battle, nothing: None) -> None:
        game.state.first = None

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(65, "second-fight", self._fight_anew, next_fight)) if self.fight_phases > 1 else usual

    def _fight_anew(self, game: Battle) -> list[int]:
        """It stands for the other player's turn, in which nobody has just charged."""
        for unit in game.state.units:
            unit.charged = []
            for status in (st.FOUGHT, st.FOUGHT_TWICE, st.CHARGED, st.INTERVENED):
                unit.statuses.pop(status, None)
        return begin_fights(game)


@dataclass(slots=True, eq=False)
class Weights(State):
    """Those of the phase in hand, which are fixed at its start, and whose go it is among units that tie."""

    phase: str = ""
    of_units: list[int] = field(default_factory=list)
    tied: int | None = None
    next_side: int = 0


def weights(game: Battle) -> Weights:
    held, state = game.memory(Weights), game.state
    phase = f"{state.tick} {state.agenda.phase}"
    if held.phase != phase:
        less_leadership = game.rules[WeightOrder].weight == "wounds-minus-leadership"
        held.phase, held.tied = phase, None
        held.of_units = [unit.weight - less_leadership * unit.leadership for unit in state.units]
    return held


def heaviest(game: Battle, rule_id: str, queue: list[int]) -> Step[Unit | None]:
    """Takes the heaviest unit of either army out of a queue."""
    units, held = game.state.units, weights(game)
    queue[:] = [each for each in queue if units[each].where != "gone"]
    if not queue:
        return None
    most = max([held.of_units[each] for each in queue])
    tied = [each for each in queue if held.of_units[each] == most]
    game.note(rule_id)
    if len({units[each].side for each in tied}) > 1 and WeightTies in game.rules:
        if held.tied != most:
            held.tied, held.next_side = most, 1 - game.roll_off(rolls.ROLL_OFF.but(rule=WeightTies.id))
        tied = [each for each in tied if units[each].side == held.next_side]
        held.next_side = 1 - held.next_side
    return (yield from owner_picks(game, rule_id, queue, tied))


@rule("weight-order", needs="shared-round")
class WeightOrder(Rule):
    """Units of both armies move, and then reinforcements arrive, from the heaviest: the one with most wounds left."""

    weight: Literal["wounds", "wounds-minus-leadership"] = "wounds"

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return ordered(usual, self.id, "movement", "reinforcements")


def ordered(phases: Phases, rule_id: str, *names: str) -> Phases:
    """The same phases, with the named ones taken heaviest first under a rule."""
    return tuple(
        phase._replace(activate=_by_weight(rule_id, phase)) if phase.name in names else phase for phase in phases
    )


def _by_weight(rule_id: str, phase: Phase) -> Callable[[Battle, list[int]], Step[None]]:
    def activate(game: Battle, queue: list[int]) -> Step[None]:
        assert phase.activate
        if unit := (yield from heaviest(game, rule_id, queue)):
            yield from phase.activate(game, [unit.id])

    return activate


@rule("weight-ties", needs="shared-round")
class WeightTies(Rule):
    """An owner orders its own units of one weight. Between armies, the loser of a roll-off goes first and they alternate."""


@rule("disembark-order", needs=("shared-round", "disembark"))
class DisembarkOrder(Rule):
    """Passengers may get out, heaviest first, just before their transport moves. They then move at their own weight."""

    def before_moving(self, game: Battle, unit: Unit) -> Step[None]:
        waiting = [
            rider.id for rider in unit.passengers if rider.statuses.keys().isdisjoint((st.STAYED_ABOARD, st.BOARDED))
        ]
        held = weights(game)
        while waiting:
            most = max([held.of_units[each] for each in waiting])
            rider = yield from owner_picks(
                game, self.id, waiting, [each for each in waiting if held.of_units[each] == most]
            )
            if rider:
                game.note(self.id)
                yield from game.ask.offer_exit(rider)


@rule("charge-order", needs="shared-round")
class ChargeOrder(Rule):
    """Units of both armies declare their charges, and then characters intervene, from the heaviest."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return ordered(usual, self.id, "charge", "interventions")
