"""The sequence of play: the set-up, then five rounds of turns."""

from typing import Annotated

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Step
from houserule.engine.events import Standing
from houserule.engine.missions import Mission
from houserule.engine.rules import Between, Rule, rule
from houserule.rules.common import mission_scores
from houserule.rules.common.phases import Phase, Programme, in_order
from houserule.rules.ninth.casualties import settle_fallen
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.statuses import THIS_PHASE
from houserule.rules.ninth.written_missions import position


def step(game: Battle) -> Step[None]:
    state = game.state
    if (yield from state.agenda.advance(game, programme_of(game, in_setup=not state.tick))):
        yield from _end_turn(game)


def programme_of(game: Battle, in_setup: bool) -> Programme:
    key = (Phase, in_setup)
    if key not in game.rules.cache:
        with game.supposing:
            if in_setup:
                phases = game.ask.setup_phases(None, (Phase(100, "ready", _ready),))
            else:
                phases = game.ask.turn_phases(None, (Phase(10, "command", _command),))
        game.rules.cache[key] = in_order(phases)
    programme: Programme = game.rules.cache[key]
    return programme


def acting_sides(game: Battle) -> tuple[int, ...]:
    with game.supposing:
        return game.ask.acting_sides(None, (game.state.active,))


def acting_units(game: Battle) -> list[Unit]:
    """Those on the field whose turn it is."""
    return [unit for side in acting_sides(game) for unit in game.state.fielded(side)]


def begin_phase(game: Battle) -> None:
    """Stratagems may be used again, and no model has been picked to take wounds."""
    for player in game.state.players:
        if player.stratagems:
            player.stratagems = []
    for unit in game.state.units:
        unit.picked = -1
        if unit.statuses and game.state.amended:
            unit.statuses.expire(THIS_PHASE)


def _ready(game: Battle) -> Step[None]:
    for rule_id in ("profiles", "keywords", "measure", "re-rolls", "pieces"):
        if game.rules.entries[rule_id].in_force:
            game.note(rule_id)
    yield from game.ask.before_battle(None)


def _command(game: Battle) -> Step[None]:
    sides = game.ask.acting_sides(None, (game.state.active,))
    game.begin_turn(Turns.id, sides[0] if len(sides) == 1 else None)
    begin_phase(game)
    for side in sides:
        yield from game.ask.in_command_phase(side)


def scores(game: Battle) -> tuple[float, float]:
    first, second = (float(sum(player.points.values())) for player in game.state.players)
    if mission := game.setup.written:
        earned = mission_scores.standing(game, mission, position(game))
        return first + earned[0], second + earned[1]
    return first, second


def is_last_round(game: Battle) -> bool:
    """Of a round that has been played."""
    if game.setup.written:
        return game.memory(mission_scores.MissionLog).is_last_turn
    return game.state.turn >= game.rules[Turns].rounds


def _end_written_round(game: Battle, mission: Mission) -> Step[None]:
    is_last = mission_scores.settle_length(game, Turns.id, mission, game.rules[Turns].rounds)
    yield from game.ask.after_round(game.state.turn)
    mission_scores.bank(game, mission, stands := position(game))
    game.emit(Standing(Turns.id, game.state.turn, standing := scores(game)))
    if mission_scores.is_won_at_once(game, Turns.id, mission, stands, standing) or is_last:
        game.end(Turns.id, mission_scores.winner(game, mission, standing), standing)


def _end_round(game: Battle) -> Step[None]:
    yield from game.ask.after_round(game.state.turn)
    first, second = standing = scores(game)
    game.emit(Standing(Turns.id, game.state.turn, standing))
    if is_last_round(game):
        game.end(Turns.id, None if first == second else int(second > first), standing)


def close_turn(game: Battle, sides: tuple[int, ...]) -> bool:
    """Forgets what lasted only for the turn of these sides, and says whether it ends a round."""
    state = game.state
    for unit in state.units:
        unit.losses = unit.denials = 0
        if sides == (unit.side,):
            unit.earlier = list(unit.statuses)
        else:
            unit.earlier, unit.inches = [], 0.0
        unit.statuses.expire(state.tick)
        if unit.charged or unit.casts:
            unit.charged, unit.casts = [], []
    state.turns_this_round += len(sides)
    if len(sides) == 1:
        state.active = 1 - state.active
    return state.turns_this_round == 2


def _end_turn(game: Battle) -> Step[None]:
    state = game.state
    yield from settle_fallen(game)
    sides = acting_sides(game) if state.tick else ()
    for side in sides:
        yield from game.ask.after_turn(side)
    if close_turn(game, sides):
        yield from _end_written_round(game, game.setup.written) if game.setup.written else _end_round(game)
        for player in state.players:
            player.powers, player.units_killed = [], 0
        if state.is_over:
            return
    open_turn(game)


def open_turn(game: Battle) -> None:
    state = game.state
    if state.turns_this_round != 1:
        state.turn, state.turns_this_round = state.turn + 1, 0
    state.tick += 1


@rule("turns", essential=True)
class Turns(Rule):
    """Five rounds of a turn each: command, move, psychic, shoot, charge, fight, morale. Both armies fight in each."""

    rounds: Annotated[int, Between(1, 20)] = 5

    def next_unit(self, game: Battle, rule_id: str, queue: list[int]) -> Step[Unit | None]:
        return owner_picks(game, rule_id, queue)


def owner_picks(game: Battle, rule_id: str, queue: list[int], among: list[int] | None = None) -> Step[Unit | None]:
    """The owner of the first unit that waits picks one of its own, from the whole queue or `among` a part of it."""
    units = game.state.units
    queue[:] = [each for each in queue if units[each].where != "gone"]
    if not queue:
        return None
    side = units[(among or queue)[0]].side
    options = [units[each].option for each in among or queue if units[each].side == side]
    unit = yield from Choose(rule_id, side, "next-unit", options, routine=True)
    queue.remove(unit.id)
    return unit


@rule("roll-off", essential=True)
class RollOff(Rule):
    """Each player rolls a die, with no modifier or re-roll, and ties are rolled again."""
