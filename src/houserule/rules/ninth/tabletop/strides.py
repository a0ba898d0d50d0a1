"""How far a unit gets over difficult ground, whether its move is planned for it or drawn by a player."""

from houserule.engine.decisions import Pose
from houserule.rules.common.leeway import Stride
from houserule.rules.common.placing import in_words, why_aloft
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import HAIR, MOVING, Ground
from houserule.rules.ninth.tabletop.terrain import Difficult
from houserule.table.table import Move, Table
from houserule.table.terrain import DIFFICULT, Gait, Point

Plans = dict[tuple[Point, float, Gait], Move]
"""Moves that have been planned for one unit, on the table as it now stands."""


def plan_walk(
    ground: Ground,
    unit: Unit,
    goal: Point,
    inches: float,
    gait: Gait,
    table: Table | None = None,
    plans: Plans | None = None,
) -> Move:
    """The furthest that a unit gets towards a point, less what difficult ground costs if it crosses any."""
    board, known = table or ground.table, {} if plans is None else plans

    def plan(allowance: float) -> Move:
        if (key := (goal, allowance, gait)) not in known:
            known[key] = board.plan_move(unit.ids, *goal, allowance, gait)
        return known[key]

    move = plan(inches)
    if move.crossed & DIFFICULT and move.longest > 0:
        slowed = max(0.0, inches - ground.game.ask.terrain_loss(unit, 0.0))
        if move.longest > slowed:
            return plan(slowed)
    return move


def why_not(
    ground: Ground,
    rule_id: str,
    unit: Unit,
    paths: list[list[Pose]],
    inches: float,
    gait: Gait,
    table: Table | None = None,
) -> str | None:
    """Why a player's own paths are illegal."""
    move, whole = ground.table.make_move(unit.ids, paths), inches
    if move.crossed & DIFFICULT:
        inches = max(0.0, inches - ground.game.ask.terrain_loss(unit, 0.0))
    gait = gait._replace(keep_off=gait.keep_off + HAIR)
    fault = (table or ground.table).check_move(unit.ids, paths, inches, gait)
    if fault == "too-far" and move.longest <= whole and Difficult in ground.game.rules:
        rule_id = Difficult.id
    return why_aloft(paths) or in_words(fault, rule_id, MOVING, inches)


def strides_of(ground: Ground, unit: Unit, label: str, inches: float, gait: Gait) -> list[Stride]:
    """A move, after the shorter one that difficult ground would leave of it."""
    with ground.game.supposing:
        slowed = max(0.0, inches - ground.game.ask.terrain_loss(unit, 0.0))
    return [Stride("through difficult ground", slowed, gait)] * (slowed < inches) + [Stride(label, inches, gait)]
