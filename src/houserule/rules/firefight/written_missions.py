"""How a battle stands in a mission that a user wrote."""

from houserule.engine.adding import sum
from houserule.engine.missions import Mission
from houserule.rules.common import mission_scores
from houserule.rules.common.mission_scores import Position, Scores
from houserule.rules.firefight.attack import HAIR
from houserule.rules.firefight.hooks import Battle


def holders(game: Battle) -> list[int | None]:
    """A side holds an objective if it has a model within its radius, and the enemy has none."""
    ground = game.state.table
    if not ground or not ground.written:
        return []
    held: list[int | None] = []
    for point, radius in zip(ground.objectives, ground.written.radii, strict=True):
        sides = {
            side
            for side in (0, 1)
            for unit in game.state.fielded(side)
            if ground.table.gap_to(unit.ids, *point) <= radius + HAIR
        }
        held.append(sides.pop() if len(sides) == 1 else None)
    return held


def position(game: Battle) -> Position:
    state, intruders = game.state, [0, 0]
    if state.table and (written := state.table.written):
        intruders = [sum([written.is_in_enemy_zone(side, unit.ids) for unit in state.fielded(side)]) for side in (0, 1)]
    units_lost = [sum([unit.side == side and not unit.models for unit in state.units]) for side in (0, 1)]
    return Position(holders(game), units_lost, state.lost, intruders)


def standing(game: Battle, mission: Mission) -> Scores:
    return mission_scores.standing(game, mission, position(game))
