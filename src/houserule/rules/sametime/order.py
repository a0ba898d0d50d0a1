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
from houserule.rules.ninth.charges import able_to_charge, consider_charge
from houserule.rules.ninth.fights import begin_fights, next_fight
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.boarding import may_get_out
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
            for status in (st.FOUGHT, st.FOUGHT_TWICE, st.CHARGED, st.INTERVENED, st.SET_TO_DEFEND):
                unit.statuses.pop(status, None)
        return begin_fights(game)


@dataclass(slots=True, eq=False)
class Weights(State):
    """Those of the phase in hand, which are fixed at its start, and whose go it is among units that tie."""

    phase: str = ""
    of_units: list[int] = field(default_factory=list)
    tied: int | None = None
    next_side: int = 0
    called: list[int] = field(default_factory=list)
    """The units that have had their go."""


def weights(game: Battle) -> Weights:
    held, state = game.memory(Weights), game.state
    phase = f"{state.tick} {state.agenda.phase}"
    if held.phase != phase:
        held.phase, held.tied, held.called = phase, None, []
        held.of_units = weigh(game)
    return held


def weigh(game: Battle) -> list[int]:
    """Every unit, as it now stands."""
    less_leadership = game.rules[WeightOrder].weight == "wounds-minus-leadership"
    return [unit.weight - less_leadership * unit.leadership for unit in game.state.units]


def _weightiest(held: Weights, queue: list[int]) -> list[int]:
    most = max([held.of_units[each] for each in queue])
    return [each for each in queue if held.of_units[each] == most]


def heaviest(game: Battle, rule_id: str, queue: list[int]) -> Step[Unit | None]:
    """Takes the heaviest unit of either army out of a queue."""
    units, held = game.state.units, weights(game)
    queue[:] = [each for each in queue if units[each].where != "gone"]
    if not queue:
        return None
    return (yield from owner_picks(game, rule_id, queue, next_by_weight(game, rule_id, held, queue)))


def next_by_weight(game: Battle, rule_id: str, held: Weights, queue: list[int]) -> list[int]:
    """The heaviest of a queue, and of those only the ones of the side whose go it is. That may take a roll-off."""
    units, tied = game.state.units, _weightiest(held, queue)
    most = held.of_units[tied[0]]
    if len(tied) < len(queue):
        game.note(rule_id)
    if len({units[each].side for each in tied}) > 1 and WeightTies in game.rules:
        if held.tied != most:
            held.tied, held.next_side = most, 1 - game.roll_off(rolls.ROLL_OFF.but(rule=WeightTies.id))
        tied = [each for each in tied if units[each].side == held.next_side]
        held.next_side = 1 - held.next_side
    return tied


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


def has_a_move(unit: Unit) -> bool:
    """One that can neither move nor get out takes no turn, or its side could spend it to pass in a tie."""
    if unit.transport:
        return may_get_out(unit, unit.transport)
    return unit.where == "field" and st.STAYED_PUT not in unit.statuses


def _by_weight(rule_id: str, phase: Phase) -> Callable[[Battle, list[int]], Step[None]]:
    def activate(game: Battle, queue: list[int]) -> Step[None]:
        assert phase.activate
        if phase.name == "movement":
            queue[:] = [each for each in queue if has_a_move(game.state.units[each])]
        if unit := (yield from heaviest(game, rule_id, queue)):
            yield from phase.activate(game, [unit.id])

    return activate


@rule("weight-ties", needs="shared-round")
class WeightTies(Rule):
    """An owner orders its own units of one weight. Between armies they alternate, from the loser of a roll-off."""


def undecided_riders(transport: Unit) -> list[int]:
    decided = (st.STAYED_ABOARD, st.BOARDED)
    return [rider.id for rider in transport.passengers if rider.statuses.keys().isdisjoint(decided)]


@rule("disembark-order", needs=("shared-round", "disembark"))
class DisembarkOrder(Rule):
    """Passengers may get out, heaviest first, just before their transport moves. They then move at their own weight."""

    def before_moving(self, game: Battle, unit: Unit) -> Step[None]:
        waiting = undecided_riders(unit)
        while waiting:
            if rider := (yield from owner_picks(game, self.id, waiting, _weightiest(weights(game), waiting))):
                yield from game.ask.offer_exit(rider)
                if rider.where == "field":
                    game.note(self.id)


@rule("charge-order", needs="shared-round")
class ChargeOrder(Rule):
    """Units of both armies declare their charges, and then characters intervene, from the heaviest."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        phases = tuple(phase._replace(activate=self._declare) if phase.name == "charge" else phase for phase in usual)
        return ordered(phases, self.id, "interventions")

    def _declare(self, game: Battle, queue: list[int]) -> Step[None]:
        """A charge changes who is free and in range, for the units whose weight has not gone by."""
        if not (unit := (yield from heaviest(game, self.id, queue))):
            return
        held = weights(game)
        held.called.append(unit.id)
        yield from consider_charge(game, unit)
        if st.TRIED_TO_CHARGE in unit.statuses:
            able = [each for each in able_to_charge(game) if each not in held.called]
            queue[:] = [each for each in able if held.of_units[each] <= held.of_units[unit.id]]
