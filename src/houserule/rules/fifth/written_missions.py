"""How a battle stands in a mission that a user wrote."""

from houserule.engine.adding import sum
from houserule.rules.common.mission_scores import Position
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.victory import victory_points


def position(game: Battle) -> Position:
    """Units count as they do for kill points, and points as for victory points. Those who flee are in nobody's zone."""
    state, (first, second) = game.state, victory_points(game)
    intruders = [0, 0]
    if written := state.space.written:
        for side in (0, 1):
            steady = [unit for unit in state.squads(side) if st.FALLING_BACK not in unit.statuses]
            intruders[side] = sum([written.is_in_enemy_zone(side, unit.ids) for unit in steady])
    units_lost = [sum([unit.where == "gone" for unit in army]) for army in state.armies]
    return Position(state.space.holders(), units_lost, (second, first), intruders)
