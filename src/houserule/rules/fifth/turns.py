"""The sequence of play: the set-up, then alternating player turns until the game ends."""

from typing import Annotated, Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Step
from houserule.engine.events import Standing
from houserule.engine.missions import Mission
from houserule.engine.rules import Between, Rule, Target, rule
from houserule.rules.common import mission_scores
from houserule.rules.common.phases import Phase, Programme, in_order
from houserule.rules.fifth import cues, rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import destroy
from houserule.rules.fifth.hooks import Battle, Scores
from houserule.rules.fifth.muster import note_use
from houserule.rules.fifth.state import STATIONARY, Unit
from houserule.rules.fifth.written_missions import position

Turn = Annotated[int, Between(1, 20)]
_MOVES = frozenset((st.MOVED, st.RAN))
_STOPS_RUNNING = frozenset((st.CANNOT_RUN, st.GONE_TO_GROUND, st.SHOT))


def step(game: Battle) -> Step[Any]:
    state = game.state
    return state.agenda.advance(game, programme(game, in_setup=not state.tick), _end_player_turn)


def programme(game: Battle, in_setup: bool) -> Programme:
    key = (Phase, in_setup)
    if key not in game.rules.cache:
        with game.supposing:
            if in_setup:
                phases = game.ask.setup_phases(None, (Phase(0, "muster", _muster), Phase(100, "ready", _ready)))
            else:
                phases = game.ask.turn_phases(None, (Phase(0, "start", _begin_player_turn),))
        game.rules.cache[key] = in_order(phases)
    ordered: Programme = game.rules.cache[key]
    return ordered


def next_squad(game: Battle, rule_id: str, queue: list[int]) -> Step[Unit | None]:
    """The squad in the queue that its owner wants to act next. Those that have gone or joined another drop out."""
    units = game.state.units
    waiting, options = [], []
    for each in queue:
        unit = units[each]
        if unit.host_id < 0 and unit.where != "gone":
            waiting.append(each)
            options.append(unit.option)
    if not waiting:
        queue.clear()
        return None
    unit = units[waiting[0]]
    if len(waiting) > 1:
        unit = yield from Choose(rule_id, unit.side, "next-unit", options, routine=True)
    while unit.id in waiting:
        waiting.remove(unit.id)
    queue[:] = waiting
    return unit


def may_move(game: Battle, unit: Unit) -> bool:
    statuses = unit.statuses
    return (
        st.CANNOT_MOVE not in statuses
        and st.GONE_TO_GROUND not in statuses
        and not unit.is_locked
        and game.ask.may_move(unit, True)
    )


def is_let_move(game: Battle, unit: Unit) -> Step[bool]:
    """Whether a squad may move, once the rules that wait for that have had their say."""
    if not may_move(game, unit):
        return False
    if not game.rules.takes_cues:
        return True
    is_called_off = yield from game.cue(cues.MOVES, unit)
    return not is_called_off and is_steady(unit) and may_move(game, unit)


def is_let_run(game: Battle, unit: Unit) -> Step[bool]:
    is_called_off = yield from game.cue(cues.RUNS, unit)
    return not is_called_off and unit.where == "field" and may_run(game, unit)


def is_steady(unit: Unit) -> bool:
    """Whether a squad is still on the field and not fleeing, after whatever the rules have done to it."""
    return unit.where == "field" and st.FALLING_BACK not in unit.statuses


def may_run(game: Battle, unit: Unit) -> bool:
    is_free = not unit.is_hull and not unit.is_locked and _STOPS_RUNNING.isdisjoint(unit.statuses)
    return is_free and game.ask.may_run(unit, True)


def _muster(game: Battle) -> None:
    game.note("profiles")
    if mission := game.setup.written:
        mission_scores.announce(game, GameLength.id, mission)
    for unit in game.state.units:
        for profile in unit.groups:
            note_use(game, unit.side, profile)


def _ready(game: Battle) -> Step[None]:
    yield from game.ask.before_battle(None)


def _begin_player_turn(game: Battle) -> Step[None]:
    state = game.state
    game.begin_turn("game-length", state.active)
    for unit in state.armies[state.active]:
        unit.band, unit.speed, unit.stride = STATIONARY, 0.0, 0.0
        if unit.shot_at:
            unit.shot_at = []
        if unit.foes and not unit.is_hull:
            # A vehicle locks nobody, so to fight it again in its own turn a squad must charge again.
            state.unlock(unit, [foe for foe in unit.foes if foe.is_hull])
    yield from game.ask.turn_began(state.active)


def expire_statuses(game: Battle) -> None:
    state = game.state
    for unit in state.units:
        unit.losses = 0
        if unit.statuses:
            if not unit.stride and unit.side == state.active and not _MOVES.isdisjoint(unit.statuses):
                unit.stride = 0.01
            unit.statuses.expire(state.tick)
        for model in unit.models:
            if model.statuses:
                model.statuses.expire(state.tick)


def _end_player_turn(game: Battle) -> None:
    state = game.state
    expire_statuses(game)
    assert state.first is not None
    ends_game_turn = not state.tick or state.active != state.first
    wiped_out = any(all(unit.where == "gone" for unit in army) for army in state.armies)
    is_won = state.tick and ends_game_turn and game.setup.written and _score_turn(game, game.setup.written)
    if wiped_out or is_won or (state.tick and ends_game_turn and is_last_turn(game)):
        _end_game(game)
        return
    if state.tick and ends_game_turn:
        game.emit(Standing(state.mission, state.turn, scores_now(game)))
    pass_turn(game)


def pass_turn(game: Battle) -> None:
    state = game.state
    assert state.first is not None
    ends_game_turn = not state.tick or state.active != state.first
    state.turn += ends_game_turn
    state.active = state.first if ends_game_turn else 1 - state.first
    state.tick += 1
    if game.rules.has_circumstances:
        _note_circumstances(game)


def _note_circumstances(game: Battle) -> None:
    """Bots judge what the waiting side may do in its next turn, so that is the turn which the rules are asked about."""
    state = game.state
    turn, state.turn = state.turn, state.turn + (state.active != state.first)
    with game.supposing:
        for unit in state.armies[1 - state.active]:
            if unit.where != "gone":
                unit.circumstances = sorted(game.ask.circumstances(unit.id, frozenset()))
                if unit.sketch and unit.sketched_from.circumstances != frozenset(unit.circumstances):
                    unit.sketch = None
    state.turn = turn


def _score_turn(game: Battle, mission: Mission) -> bool:
    """Whether that wins the game."""
    stands = position(game)
    mission_scores.bank(game, mission, stands)
    return mission_scores.is_won_at_once(game, GameLength.id, mission, stands, scores_now(game))


def sure_turns(game: Battle) -> int:
    return mission_scores.sure_turns(game, game.rules[GameLength].least_turns)


def is_last_turn(game: Battle) -> bool:
    length, mission = game.rules[GameLength], game.setup.written
    if mission and mission.turns:
        return mission_scores.settle_length(game, GameLength.id, mission, mission.turns)
    extra = game.state.turn - length.least_turns
    if game.state.turn >= length.most_turns:
        return True
    return extra >= 0 and not game.roll(rolls.GAME_LENGTH.needing(length.goes_on + extra), None).passed


def scores_now(game: Battle) -> Scores:
    mission = game.setup.written
    usual = mission_scores.standing(game, mission, position(game)) if mission else (0.0, 0.0)
    (first, second), awards = game.ask.scores(game.state.mission, usual), game.state.awards
    return first + awards[0], second + awards[1]


def _end_game(game: Battle) -> None:
    state = game.state
    has_anyone = [any(unit.where != "gone" for unit in army) for army in state.armies]
    if all(has_anyone):
        for side in (0, 1):
            fleeing = [unit for unit in state.squads(side) if st.FALLING_BACK in unit.statuses]
            for unit in fleeing + state.squads(side, "reserve"):
                destroy(game, "game-length", unit)
        has_anyone = [bool(state.squads(side)) for side in (0, 1)]
    scores = scores_now(game)
    game.emit(Standing(state.mission, state.turn, scores))
    winner = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    if mission := game.setup.written:
        winner = mission_scores.winner(game, mission, scores)
    game.end("game-length", has_anyone.index(True) if sum(has_anyone) == 1 else game.ask.winner(scores, winner), scores)


@rule("profiles", essential=True)
class Profiles(Rule):
    """A unit uses its best Leadership, and the Toughness, Weapon Skill and Initiative that most of its models have."""


@rule("game-length", essential=True)
class GameLength(Rule):
    """After turn 5 the game goes on with a 3+, and after turn 6 with a 4+. Turn 7 is the last.
    A wiped-out side loses.
    """

    least_turns: Turn = 5
    most_turns: Turn = 7
    goes_on: Target = 3
    """After the least number of turns. It is one harder after each further turn."""
