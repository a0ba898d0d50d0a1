"""The sequence of play: the set-up, then five rounds of turns."""

from typing import Annotated

from houserule.engine.decisions import Choose, Step
from houserule.engine.events import Standing
from houserule.engine.rules import Between, Rule, rule
from houserule.rules.common.phases import Phase, Programme, in_order
from houserule.rules.ninth.casualties import settle_fallen
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Unit


def step(game: Battle) -> Step[None]:
    state = game.state
    if (yield from state.agenda.advance(game, _programme(game, in_setup=not state.tick))):
        yield from _end_turn(game)


def _programme(game: Battle, in_setup: bool) -> Programme:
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
    return first, second


def _end_turn(game: Battle) -> Step[None]:
    state = game.state
    yield from settle_fallen(game)
    sides = acting_sides(game) if state.tick else ()
    for side in sides:
        yield from game.ask.after_turn(side)
    for unit in state.units:
        unit.losses = unit.denials = 0
        unit.statuses.expire(state.tick)
        if unit.charged or unit.casts:
            unit.charged, unit.casts = [], []
    state.turns_this_round += len(sides)
    if len(sides) == 1:
        state.active = 1 - state.active
    if state.turns_this_round == 2:
        yield from game.ask.after_round(state.turn)
        game.emit(Standing(Turns.id, state.turn, (first_and_second := scores(game))))
        for player in state.players:
            player.powers, player.units_killed = [], 0
        if state.turn >= game.rules[Turns].rounds:
            first, second = first_and_second
            game.end(Turns.id, None if first == second else int(second > first), first_and_second)
            return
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
