"""The sequence of play."""

from collections.abc import Callable
from functools import partial
from types import GeneratorType
from typing import Any

from houserule.engine.decisions import Choose, Step
from houserule.engine.events import Standing
from houserule.engine.rules import Rule, rule
from houserule.rules.common.mission_scores import bank
from houserule.rules.common.phases import Phase, Programme, in_order
from houserule.rules.firefight import written_missions
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.state import Unit


@rule("turn-sequence", essential=True)
class TurnSequence(Rule):
    """Players take turns of Movement, Shooting, Firefight, Melee and Recovery. Both armies fight in each turn."""


def step(game: Battle, phases: Programme | None = None) -> Step[None]:
    state = game.state
    if (yield from state.agenda.advance(game, phases or programme(game, not state.tick))) and not state.is_over:
        yield from _end_turn(game)


def scores(game: Battle) -> tuple[float, float]:
    """The points of the enemy's that each side has destroyed, or what a user's mission scores, with any awards."""
    lost, awards, written = game.state.lost, game.state.awards, game.setup.written
    first, second = written_missions.standing(game, written) if written else (round(lost[1], 1), round(lost[0], 1))
    return first + awards[0], second + awards[1]


def next_unit(game: Battle, rule_id: str, queue: list[int]) -> Step[Unit]:
    """The owner of the first unit in the queue takes one of his own out of it."""
    waiting = [game.state.units[each] for each in queue]
    side = waiting[0].side
    options = [unit.option for unit in waiting if unit.side == side]
    unit = yield from Choose(rule_id, side, "next-unit", options, routine=True)
    queue.remove(unit.id)
    return unit


def programme(game: Battle, is_setup: bool) -> Programme:
    key = (TurnSequence, is_setup)
    if key not in game.rules.cache:
        with game.supposing:
            if is_setup:
                phases = list(game.ask.setup_phases(None, ()))
            else:
                phases = [Phase(0, "start", _begin_turn), *map(_fought, game.ask.turn_phases(None, ()))]
        game.rules.cache[key] = in_order(phases)
    ordered: Programme = game.rules.cache[key]
    return ordered


def _fought(phase: Phase) -> Phase:
    activate = phase.activate and partial(_activate, phase.activate)
    return phase._replace(activate=activate, end=partial(_close, phase.end))


def _activate(activate: Callable[[Battle, list[int]], Step[None]], game: Battle, queue: list[int]) -> Step[None]:
    """A patch's rule may have destroyed a unit that was waiting to act."""
    units = game.state.units
    queue[:] = [each for each in queue if units[each].models]
    if queue:
        yield from activate(game, queue)


def _close(end: Callable[[Battle], Any] | None, game: Battle) -> Step[None]:
    if end and type(ending := end(game)) is GeneratorType:
        yield from ending
    yield from game.react()
    yield from game.ask.try_nerves(None)
    for unit in game.state.units:
        unit.hits = unit.casualties = 0
    yield from game.ask.judge(None)


def _begin_turn(game: Battle) -> Step[None]:
    game.begin_turn(TurnSequence.id, game.state.active)
    yield from game.ask.judge_objectives(game.state.active)


def _end_turn(game: Battle) -> Step[None]:
    state = game.state
    if state.tick:
        for unit in state.units:
            unit.expire(state.tick)
        if state.active != state.first:
            if game.setup.written:
                bank(game, game.setup.written, written_missions.position(game))
            game.emit(Standing(TurnSequence.id, state.turn, scores(game)))
            yield from game.ask.after_round(state.turn)
        if state.is_over:
            return
        state.active = 1 - state.active
    else:
        state.active = state.first or 0
    state.turn += state.active == state.first
    state.tick += 1
