"""How a battle stands in a mission that a user wrote."""

from houserule.engine.adding import sum
from houserule.rules.common.mission_scores import Position
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.hooks import Battle


def position(game: Battle) -> Position:
    """A unit's points are lost model by model. Aircraft are in nobody's zone."""
    state, intruders = game.state, [0, 0]
    if written := state.space.written:
        for side in (0, 1):
            grounded = [unit for unit in state.fielded(side) if q.AIRCRAFT not in unit.keywords]
            intruders[side] = sum([written.is_in_enemy_zone(side, unit.ids) for unit in grounded])
    units_lost = [sum([unit.where == "gone" for unit in army]) for army in state.armies]
    points_lost = [
        sum([unit.profile.points * (1 - len(unit.models) / len(unit.roster)) for unit in army]) for army in state.armies
    ]
    return Position(state.space.holders(), units_lost, points_lost, intruders)
