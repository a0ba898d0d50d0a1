"""Charges and pile-ins on the table."""

from collections.abc import Sequence
from math import ceil

from houserule.engine.decisions import Pose, Step
from houserule.rules.common.field import distance, towards
from houserule.rules.common.leeway import Stride
from houserule.rules.common.placing import confirm, in_words
from houserule.rules.ninth.fights import Melee, PileIn
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import MOVING, Ground
from houserule.table.table import Move
from houserule.table.terrain import DIFFICULT

OUT_OF_REACH = 99.0


def terrain_cost(ground: Ground, unit: Unit, target: Unit) -> float:
    """What difficult ground takes off a charge or, for those that fly over models, the cost of going round solids."""
    table, game = ground.table, ground.game
    own, theirs = table.nearest_pair(unit.ids, target.ids)
    start, end = table.pose(own)[:2], table.pose(theirs)[:2]
    gap = table.gap([own], [theirs])
    if game.ask.flies(unit, False):
        return max(0.0, table.route_length(*start, *end) - distance(start, end))
    stop = (*towards(start, end, max(0.0, gap - ground.reach_to(unit, target))), 0.0, 0)
    return game.ask.terrain_loss(unit, 0.0) if table.make_move([own], [[stop]]).crossed & DIFFICULT else 0.0


def charge_needs(ground: Ground, unit: Unit, targets: list[Unit]) -> float:
    """For the furthest of the targets. The way to one may pass hard by the others."""
    gait = ground.gait(unit)
    gait = gait._replace(keep_off=0.0) if len(targets) > 1 else gait
    lengths = [
        ground.table.engage_length(unit.ids, each.ids, gait, ground.reach_to(unit, each))
        + terrain_cost(ground, unit, each)
        for each in targets
    ]
    return min(OUT_OF_REACH, max(lengths))


def planned_charge(ground: Ground, unit: Unit, targets: list[Unit]) -> float:
    """There may be a way to each of several targets, and none that engages them all at once."""
    needs = charge_needs(ground, unit, targets)
    if len(targets) == 1 or needs == OUT_OF_REACH:
        return needs
    gait, groups = ground.gait(unit), [target.ids for target in targets]
    reach = max([ground.reach_to(unit, target) for target in targets])
    cost = max([terrain_cost(ground, unit, target) for target in targets])
    rolls = [ceil(needs) + more for more in (0, 2, 5)]
    return next(
        (roll for roll in rolls if ground.table.plan_engage(unit.ids, groups, roll - cost, gait, reach)), OUT_OF_REACH
    )


def _staying(ground: Ground, unit: Unit) -> Move:
    return ground.table.make_move(unit.ids, [[ground.table.pose(body)] for body in unit.ids])


def charge(ground: Ground, unit: Unit, targets: list[Unit], inches: float) -> Step[bool]:
    """Where no way is found for a roll that is long enough, the unit stays unless its player draws one."""
    table, gait, groups = ground.table, ground.gait(unit), [target.ids for target in targets]
    reach = max([ground.reach_to(unit, target) for target in targets])
    with ground.game.supposing:
        inches -= max([terrain_cost(ground, unit, target) for target in targets])
    stay = _staying(ground, unit)
    move = table.plan_engage(unit.ids, groups, inches, gait, reach) or stay

    def objection(paths: list[list[Pose]]) -> str | None:
        return in_words(table.check_engage(unit.ids, paths, groups, inches, gait, reach), "charge", MOVING, inches)

    move = yield from confirm(ground, "charge", unit, move, objection, Stride("charge", inches, gait), targets)
    if move is stay:
        return False
    ground.settle("charge", unit, move, "rushes")
    ground.reckon(unit, targets)
    ground.game.note("engagement")
    return True


def pile_in(ground: Ground, rule: str, unit: Unit, inches: float) -> Step[None]:
    """By default a unit that is free, and on an objective, stays there. One that has chosen to intervene does not."""
    table, gait = ground.table, ground.gait(unit)._replace(flies=False)
    move = table.plan_pile_in(unit.ids, inches, gait)
    if move.longest < 0.05:
        return

    def objection(paths: list[list[Pose]]) -> str | None:
        return in_words(table.check_pile_in(unit.ids, paths, inches, gait), rule, MOVING, inches)

    if rule == PileIn.id and not unit.foes and ground.importance(unit):
        move = _staying(ground, unit)
    enemies = ground.game.state.fielded(1 - unit.side)
    move = yield from confirm(ground, rule, unit, move, objection, Stride(rule, inches, gait), enemies)
    if move.longest:
        ground.settle(rule, unit, move, "closes in")
        ground.reckon(unit)


def fighters(ground: Ground, unit: Unit, target: Unit) -> Sequence[bool]:
    is_near = ground.table.gap(unit.ids, target.ids) <= ground.keep_off
    reach = ground.keep_off if is_near else max(ground.reach_to(unit, target), ground.reach_to(target, unit))
    return ground.table.fighters(unit.ids, target.ids, reach + 1e-6, ground.game.rules[Melee].support)
