"""Rules of thumb for who guards which objective, and who goes for the enemy's."""

from math import ceil
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.rules.common.mission_field import Marcher
from houserule.rules.common.mission_scores import sure_turns
from houserule.rules.firefight.ground import allowance, toll_of
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.scenarios import Scenarios
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.subjects import Journey
from houserule.table.terrain import Point

GAME_WORTH = 0.5
"""Winning or losing the game outright, as a share of an army's points."""
DRIVE = 0.1
"""What a turn's advance is worth to the attacker in Assault, as a share of a unit's points."""
PATIENCE = 0.06
"""How far behind on losses a defender falls, as a share of an army's points, before he sallies out."""
LEASH = 4.0
"""How far outside its objective's range a defender strays. Any further, and it would meet the enemy's army alone."""


class Errand(NamedTuple):
    """Within `near` of the objective a unit earns `holding`, and further off it loses `pull` for each inch."""

    objective: Point
    near: float
    holding: float
    pull: float
    caution: float = 1.0
    is_assault: bool = False
    """Whether the enemy's guard must be beaten first."""


def turns_left(game: Battle) -> int:
    return max(0, sure_turns(game, game.rules[Scenarios].turns) - game.state.turn)


def waits(game: Battle, side: int) -> bool:
    """A defender lets the attacker come to him, unless he is being shot to pieces meanwhile."""
    state = game.state
    bled = state.lost[side] - state.lost[1 - side]
    return state.attacker == 1 - side and bled <= PATIENCE * state.ground.points


def _turns_to(game: Battle, unit: Unit, objective: Point, pace: float) -> float:
    gap = game.state.ground.table.gap_to(unit.ids, *objective)
    return max(0.0, gap - game.rules[Scenarios].holding_range) / pace


def _pace(game: Battle, unit: Unit) -> float:
    return max(0.5, allowance(game, Journey(unit, "move")))


def _is_open(game: Battle, unit: Unit, objective: Point, needed: float) -> bool:
    """Whether a unit that is `needed` turns from an objective would start a turn there before any enemy came."""
    moves, enemies = max(1, ceil(needed)), game.state.fielded(1 - unit.side)
    table, reach = game.state.ground.table, game.rules[Scenarios].holding_range
    # The nearest comes first, as it usually settles the matter.
    gaps = sorted([(table.gap_to(enemy.ids, *objective) - reach, enemy.id) for enemy in enemies])
    return all(gap > 0 and gap / _pace(game, game.state.units[enemy]) > moves for gap, enemy in gaps)


def _unguarded_objective(game: Battle, unit: Unit, pace: float) -> int | None:
    """One of the enemy's that a unit could snatch in two moves."""
    ground = game.state.ground
    for at in ground.objectives_of(1 - unit.side):
        needed = _turns_to(game, unit, ground.objectives[at], pace)
        if needed <= 2 and _is_open(game, unit, ground.objectives[at], needed):
            return at
    return None


def strength_near(game: Battle, side: int, objective: Point) -> float:
    """The points of a side's units, counted for less the further off they are."""
    table = game.state.ground.table
    gaps = [(unit.worth, table.gap_to(unit.ids, *objective)) for unit in game.state.fielded(side)]
    return sum([worth / (1 + gap * gap / 300) for worth, gap in gaps])


def softest_objective(game: Battle, side: int) -> int:
    """The enemy's objective at which a side has the best odds."""
    ground = game.state.ground

    def odds(at: int) -> float:
        return 2 * strength_near(game, side, ground.objectives[at]) - strength_near(
            game, 1 - side, ground.objectives[at]
        )

    return max(ground.objectives_of(1 - side), key=odds)


def stake_claims(game: Battle, side: int) -> None:
    """Each objective that the enemy could soon take gets the unit that can be there first.

    The rest all go for one of the enemy's or, if they may take none, to the one of their own that is harder pressed.
    A unit that could snatch an unguarded objective goes for that instead.
    """
    state, ground = game.state, game.state.ground
    free, enemies = list(state.fielded(side)), state.fielded(1 - side)
    if not enemies:
        return
    if ground.written:
        marchers = [Marcher(unit, unit.worth, True, _pace(game, unit)) for unit in free]
        ground.written.stake_claims(side, marchers, [body for enemy in enemies for body in enemy.ids])
        return
    attacks = game.ask.may_take_objectives(side, False)
    own = ground.objectives_of(side) if game.ask.may_take_objectives(1 - side, False) else ()
    paces = {unit: _pace(game, unit) for unit in (*free, *enemies) if own}
    gap_to, reach = ground.table.gap_to, game.rules[Scenarios].holding_range
    times = {
        at: {unit: max(0.0, gap_to(unit.ids, *ground.objectives[at]) - reach) / pace for unit, pace in paces.items()}
        for at in own
    }
    for danger, at in sorted((min([times[at][enemy] for enemy in enemies]), at) for at in own):
        keeper = min(free, key=lambda unit: times[at][unit] + unit.worth / 400 + 3 * bool(unit.foes), default=None)
        if keeper and danger <= times[at][keeper] + (2.0 if attacks else 4.0):
            ground.claims[keeper.id] = at
            free.remove(keeper)
    claim = -1
    if attacks:
        claim = softest_objective(game, side)
    elif own:
        claim = max(own, key=lambda at: strength_near(game, 1 - side, ground.objectives[at]))
    for unit in free:
        unguarded = _unguarded_objective(game, unit, paces.get(unit) or _pace(game, unit)) if attacks else None
        ground.claims[unit.id] = claim if unguarded is None else unguarded


def errand(game: Battle, unit: Unit, pace: float) -> Errand | None:
    """How hard the objective that a unit has claimed draws it, as things stand."""
    state, ground = game.state, game.state.ground
    claim = ground.claims[unit.id]
    if claim < 0 or not state.fielded(1 - unit.side):
        return None
    objective, reach = ground.objectives[claim], game.rules[Scenarios].holding_range
    table, prize = ground.table, GAME_WORTH * ground.points
    if claim in ground.objectives_of(unit.side):
        others = [each for each in state.fielded(unit.side) if each is not unit]
        if any(table.gap_to(each.ids, *objective) <= reach for each in others):
            if state.attacker is not None and not waits(game, unit.side):
                return None
            return Errand(objective, reach + LEASH, 0.0, 0.14 * unit.worth / pace)
        enemy_gap = min([table.gap_to(enemy.ids, *objective) for enemy in state.fielded(1 - unit.side)]) - reach
        urgency = 1.0 if enemy_gap <= 0 else 0.3 if enemy_gap < 10 else 0.08
        return Errand(objective, reach - 0.5, urgency * prize, 0.3 * urgency * prize / pace)
    needed = _turns_to(game, unit, objective, pace)
    if needed > turns_left(game):
        # An attacker who is too late can win only by breaking the enemy, who is there, and has nothing left to save.
        is_attacker = unit.side == state.attacker
        return Errand(objective, reach, 0.0, DRIVE * unit.worth / pace, 0.1, True) if is_attacker else None
    if _is_open(game, unit, objective, needed):
        return Errand(objective, reach - 0.5, 0.3 * prize, 0.15 * prize / pace)
    must = unit.side == state.attacker or state.lost[unit.side] >= state.lost[1 - unit.side]
    if unit.side == state.attacker:
        needed += 0.5 * ground.delays(unit, [table.centre(unit.ids)], objective, reach, toll_of(game, unit))[0] / pace
    haste = max(0.0, min(1.0, (1.3 * needed + 4 - turns_left(game)) / 3)) * must
    drive = max(DRIVE * (unit.side == state.attacker), 0.03 + 0.25 * haste)
    return Errand(objective, reach - 0.5, 0.1 * unit.worth, drive * unit.worth / pace, 1 - 0.5 * haste, True)
